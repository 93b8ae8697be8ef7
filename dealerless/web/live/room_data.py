"""A room's state as the data that the page draws."""

from collections.abc import Collection, Mapping
from typing import Any

from dealerless.games.display import display_for
from dealerless.screens.base import RoomView
from dealerless.screens.wording import describe_cards
from engine.bots import LEVELS
from engine.options import SetupError
from p2p.identity import fingerprint
from p2p.room.state import MatchTerms, Person


def room_data(
    view: RoomView, sequels: Mapping[str, MatchTerms], playing: Collection[bytes]
) -> dict[str, Any]:
    """`playing` has the keys of those who are still in the latest match."""
    state = view.state
    scores = sorted(state.scores, key=lambda score: (-score.won, score.played))
    return {
        "host": view.name_of(state.host),
        "isHost": view.is_host,
        "isConnected": view.is_connected,
        "isLocal": view.is_local,
        "phase": state.phase,
        "revision": state.revision,
        "isStarting": state.is_starting,
        "next": _next_match(view)
        | {"sequel": next((name for name in sequels if sequels[name] == state.terms), None)},
        "sequels": list(sequels),
        "levels": list(LEVELS) if state.terms.takes_bots else [],
        "people": [_person(view, it) | {"isPlaying": it.key in playing} for it in state.people],
        "spectators": [_named(view, each.key) for each in state.spectators],
        "scores": [_named(view, it.key) | {"played": it.played, "won": it.won} for it in scores],
    }


def _next_match(view: RoomView) -> dict[str, Any]:
    terms = view.state.terms
    game, setup = terms.set_up()
    display, values = display_for(game), dict(terms.options)
    if game.is_free and terms.cards is not None:
        (values["deck"],) = describe_cards(terms)
    return {
        "game": game.name,
        "title": game.title,
        "roles": [display.role(setup, seat) for seat in range(1, terms.seats + 1)],
        "options": [
            {
                "name": option.name,
                "meaning": option.meaning,
                "value": option.labels.get(value := values.get(option.name, option.default), value),
                "isUsual": terms.options.get(option.name, option.default) == option.default,
            }
            for option in game.options
        ],
        "hasOwnCards": terms.cards is not None and not game.is_free,
        "clock": terms.clock,
        "canStart": _suits(terms, len(view.state.seated)),
    }


def _suits(terms: MatchTerms, seats: int) -> bool:
    try:
        terms.set_up(seats)
    except SetupError:
        return False
    return True


def _named(view: RoomView, key: bytes) -> dict[str, Any]:
    return {"key": key.hex(), "name": view.name_of(key), "fingerprint": fingerprint(key)}


def _person(view: RoomView, person: Person) -> dict[str, Any]:
    return _named(view, person.key) | {
        "isMe": person.key == view.key,
        "isHost": person.key == view.state.host,
        "seat": person.seat,
        "wantsSeat": person.wants_seat,
        "isReady": person.is_ready,
        "presence": person.presence,
        "isMuted": person.is_muted,
        "bot": person.bot,
        "heldBy": person.held_by and view.name_of(person.held_by),
        "isHeldByMe": person.held_by == view.key,
    }
