"""What the search bot needs to know of a game, beyond its rules."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from engine.moves import Card
from engine.needs import Handle
from engine.table import Table

if TYPE_CHECKING:
    from engine.game import Prompt

T = TypeVar("T", bound=Table)
Faces = Mapping[Handle, Card]


class Guess(NamedTuple):
    """One way in which the hidden cards could lie."""

    faces: dict[Handle, Card]
    """Of every handle that is in a hand, or may come back to one."""
    piles: dict[str, list[Card]]
    """The hidden cards of each pile, top last."""


class Outlook(Generic[T]):
    """As it stands, this suits a short game with no hidden cards: play to the end, and win."""

    playouts = 100
    """For one decision. Each game sets as many as take about a fifth of a second."""
    caution = 2.0
    """The standard errors by which a move must beat the greedy one to be made instead."""

    def guess(self, prompt: Prompt[T], chance: Random) -> Guess:
        """Deal at random the cards that the prompted seat cannot see."""
        return Guess({}, {})

    def far_enough(self, start: T, now: T) -> bool:
        """Whether a playout can stop at this decision, and be judged."""
        return False

    def worth(self, table: T, seat: int, faces: Faces) -> float:
        """How good the end of a playout is for a seat. Only comparisons matter."""
        return seat in table.winners
