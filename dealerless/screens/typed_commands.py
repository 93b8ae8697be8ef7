"""The commands that a player or a script can type at any time, besides a move."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from dealerless.decks.formats import read_deck
from dealerless.screens.base import LinkCommand, RevokeLink, RoomView, ShareLink
from dealerless.store.home import read_text
from engine.bots import find_bot
from engine.free.cards import pack_deck
from engine.game import Game
from engine.moves import RESIGN
from engine.options import Setup, SetupError
from engine.registry import find_game
from engine.words import fold, listed
from p2p.advice import Problem
from p2p.identity import fingerprint
from p2p.room.commands import (
    AbandonMatch,
    AddBot,
    ChooseGame,
    CloseRoom,
    Command,
    Leave,
    MovePerson,
    Mute,
    ResignMatch,
    Say,
    SetReady,
    SetSeated,
    StartMatch,
    TurnOut,
    VoteRemoval,
)
from p2p.room.context import NotAllowed
from p2p.room.state import MatchTerms
from p2p.wire import MAX_CLOCK, MAX_SEATS

_WITHOUT_ARGUMENTS: dict[str, Command | LinkCommand] = {
    RESIGN: ResignMatch(),
    "abandon": AbandonMatch(),
    "remove": VoteRemoval(),
    "unready": SetReady(None),
    "sit": SetSeated(True),
    "stand": SetSeated(False),
    "leave": Leave(),
    "start": StartMatch(),
    "close": CloseRoom(),
    "link": ShareLink(),
    "unlink": RevokeLink(),
}


def read_command(
    line: str, view: RoomView | None, is_playing: bool
) -> Command | LinkCommand | None:
    """Nothing if the line is no command. Raises `NotAllowed` for one that is mistyped.

    For someone who is playing, "ready" is left to be a move, as it is in CardHack. There is no
    view for someone who has resumed a match and has yet to reach its host.
    """
    typed, _, rest = " ".join(line.split()).partition(" ")
    word = fold(typed)
    try:
        match word:
            case _ if word in _WITHOUT_ARGUMENTS and not rest:
                return _WITHOUT_ARGUMENTS[word]
            case "say":
                return Say(rest)
            case _ if view is None:
                return None
            case "ready" if not (rest or is_playing):
                return SetReady(view.state.revision)
            case "game":
                return ChooseGame(read_terms(rest, view))
            case "bot":
                find_bot(bot := rest or "normal")  # a typed line never names code to load
                return AddBot(bot)
            case "mute" | "unmute":
                return Mute(_find_person(rest, view), word == "mute")
            case "refuse":
                return TurnOut(_find_person(rest, view))
            case "unseat":
                return MovePerson(_find_person(rest, view), None)
            case "seat":
                who, _, seat = rest.rpartition(" ")
                if not (who and seat.isdecimal()):
                    raise NotAllowed('Say who takes which seat, as in "seat NAME 3".')
                return MovePerson(_find_person(who, view), int(seat))
    except SetupError as error:
        raise NotAllowed(str(error)) from error
    return None


def _find_person(typed: str, view: RoomView) -> bytes:
    """By name, or by the start of a fingerprint."""
    who, names = fold(typed), view.state.names
    named = [key for key, name in names.items() if who in (fold(name), fold(view.name_of(key)))]
    keyed = [key for key in names if len(who) > 4 and fingerprint(key).startswith(who)]
    found = named or keyed or [view.key] * (who == "me")
    if not found:
        raise NotAllowed(f'Nobody here has the name or key "{typed}".')
    if len(found) > 1:
        keys = listed(map(fingerprint, found), "or")
        raise NotAllowed(f'More than one is called "{typed}". Give the key instead: {keys}.')
    return found[0]


def read_terms(typed: str, view: RoomView) -> MatchTerms:
    """The clock stays unless it is given, and so do the host's own cards for the same game."""
    typed, has_file, file = typed.partition(" cards=")  # last, since a path may have spaces
    name, *settings = typed.split() or [""]
    game, old, options = find_game(name), view.state.terms, {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise NotAllowed(f'An option is KEY=VALUE, such as seats=3, not "{setting}".')
        options[fold(key)] = value
    clock, cards = old.clock, old.cards if game.name == old.game and "deck" not in options else None
    if has_file:
        cards = _read_cards(game, file.strip("'\""))
    if (seconds := options.pop("clock", None)) is not None:
        clock = _read_number("clock", seconds, range(MAX_CLOCK + 1)) or None
    if (seats := options.pop("seats", None)) is not None:
        setup = game.set_up(
            _read_number("seats", seats, range(MAX_SEATS + 1)), options, cards=cards
        )
    else:
        setup = seat_most(game, options, cards, view)
    return MatchTerms.of(game, setup, clock)


def _read_cards(game: Game[Any], file: str) -> str:
    try:
        text = read_text(file)
        return pack_deck(read_deck(text).deck) if game.is_free else text
    except Problem as problem:
        raise NotAllowed(problem.advice.sentences) from problem


def seat_most(
    game: Game[Any], options: Mapping[str, object], cards: str | None, view: RoomView
) -> Setup:
    """A match with seats for as many of those who want one as can play. Raises `SetupError`."""
    people = [
        each for each in view.state.people if each.wants_seat and not (each.bot and each.held_by)
    ]
    wanted = max(len(people), 1 if view.is_local else 2)
    for seats in sorted(game.seats, key=lambda seats: (seats > wanted, abs(seats - wanted))):
        with suppress(SetupError):
            return game.set_up(seats, options, cards=cards)
    return game.set_up(game.usual_seats(options), options, cards=cards)


def _read_number(name: str, typed: str, allowed: range) -> int:
    if not (typed.isdecimal() and int(typed) in allowed):
        raise SetupError(f'{name} takes a number up to {allowed[-1]}, not "{typed}".')
    return int(typed)
