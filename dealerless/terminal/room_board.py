"""The room as lines of text: the next match, who has which seat, and the score."""

from collections.abc import Iterable, Iterator

from dealerless.games.display import display_for
from dealerless.games.lines import Line, Part, heading, joined, row
from dealerless.output import printable
from dealerless.screens.base import RoomView
from dealerless.screens.wording import describe_cards, describe_score
from engine.options import spelled
from engine.words import counted, listed
from p2p.room.state import MAX_PEOPLE, Person, Phase, Presence

_NAMED_SPECTATORS = 5
_PRESENCE = {Presence.AWAY: "cut off", Presence.LEFT: "has left"}


def room_board(view: RoomView) -> list[Line]:
    state, terms = view.state, view.state.terms
    game, setup = terms.set_up()
    if view.is_local:
        lines = [heading("Your table")]
    else:
        lines = [
            heading(f"{view.name_of(state.host)}'s room", f"{len(state.people)} of {MAX_PEOPLE}")
        ]
    replaced = "deck" if terms.cards else ""
    facts = [f"{name}={spelled(it)}" for name, it in terms.options.items() if name != replaced]
    facts += describe_cards(terms)
    facts += [f"{counted(terms.clock, 'second')} a move"] if terms.clock else []
    lines.append(row("Next", *joined([[("strong", game.title)], *([each] for each in facts)])))
    for seat in range(1, terms.seats + 1):
        person = next((each for each in state.people if each.seat == seat), None)
        role = [[role] for role in [display_for(game).role(setup, seat)] if role]
        about = [*_describe(view, person)] if person else [[("dim", "free")]]
        lines.append(row(f"Seat {seat}", *joined([*about, *role])))
    if standing := [each for each in state.people if not each.seat]:
        described = (joined(_describe(view, each), ", ") for each in standing)
        lines.append(row("No seat", *joined(described)))
    if names := [printable(each.name) for each in state.spectators]:
        if len(names) > _NAMED_SPECTATORS:
            names[_NAMED_SPECTATORS:] = [f"{len(names) - _NAMED_SPECTATORS} more"]
        lines.append(row("Watching", listed(names)))
    if state.scores:
        lines.append(row("Score", describe_score(view)))
    return lines


def _describe(view: RoomView, person: Person) -> Iterator[Iterable[Part]]:
    yield [("strong", view.name_of(person.key)), " (you)" * (person.key == view.key)]
    if person.bot:
        yield ["a bot" if person.held_by else f"played by the bot {printable(person.bot)}"]
    if person.held_by and not view.is_local:
        yield [f"held by {view.name_of(person.held_by)}'s program"]
    if person.is_muted:
        yield ["muted"]
    if person.presence in _PRESENCE:
        yield [("blow", _PRESENCE[person.presence])]
    elif not person.seat:
        yield ["waiting" if person.wants_seat else "sitting out"]
    elif person.key == view.state.host:
        yield ["host"]
    elif view.state.phase is not Phase.PLAYING:
        yield [("ready", "ready") if person.is_ready else ("dim", "not ready")]
