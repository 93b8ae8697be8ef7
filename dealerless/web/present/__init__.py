"""A match as the browser's tables draw it. The page is told everything, and works out nothing."""

from collections.abc import Sequence
from typing import Any, Protocol

from dealerless.web.present import cardhack1, cardhack2, cardrpg, fps
from dealerless.web.present.cues import Cue
from dealerless.web.present.offers import Offers
from engine.game import Game, Names, Prompt
from engine.options import Setup
from engine.table import Event, Knowledge, Table

__all__ = ["catalogue", "is_highlight", "present", "present_event", "vitals"]


class Presenter(Protocol):
    """What a game provides so that it can be played in a browser."""

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        """What is printed on the cards, and as `vital` the name of what `vitals` counts."""

    def embellish(self, view: dict[str, Any], table: Any) -> None:
        """Add to the game's own view what the page would need the rules to work out."""

    def offer(self, offers: Offers[Any], names: Names) -> None:
        """Ask the question, and say which clicks lead to each move that a player might try."""

    def cue(self, event: Event, names: Names) -> Cue | None: ...

    def is_highlight(self, event: Event) -> bool: ...

    def vitals(self, table: Any) -> dict[int, int]: ...


_PRESENTERS: dict[str, Presenter] = {
    "fps": fps,
    "cardrpg": cardrpg,
    "cardhack1": cardhack1,
    "cardhack2": cardhack2,
}


def catalogue(game: Game[Any], setup: Setup) -> dict[str, Any]:
    """The part of a table that stays the same for a whole match."""
    return _PRESENTERS[game.name].catalogue(setup)


def present(
    game: Game[Any],
    table: Table,
    known: Knowledge,
    seats: Sequence[int],
    names: Names,
    prompt: Prompt[Any] | None = None,
) -> dict[str, Any]:
    """The table with the hands of the given seats, and the decision that the viewer has to make."""
    presenter = _PRESENTERS[game.name]
    view = game.view(table, known, seats) | {"over": table.over, "prompt": None}
    presenter.embellish(view, table)
    if prompt:
        offers = Offers(game, prompt)
        presenter.offer(offers, names)
        view["prompt"] = offers.as_data()
    return view


def present_event(
    game: Game[Any], event: Event, names: Names, known: Knowledge
) -> dict[str, Any] | None:
    """An event's sentence, and how to act it out. One that is not worth a sentence gives None."""
    text = game.narrate(event, names, known)
    if not text:
        return None
    cue = _PRESENTERS[game.name].cue(event, names)
    return {"text": text, "tone": event.tone} | ({"cue": cue} if cue else {})


def vitals(game: Game[Any], table: Table) -> dict[int, int]:
    """How far each seat is from falling. A player who deals has no entry."""
    return _PRESENTERS[game.name].vitals(table)


def is_highlight(event: Event) -> bool:
    """Whether this is a kill, or what stands for one in its game."""
    return any(each.is_highlight(event) for each in _PRESENTERS.values())
