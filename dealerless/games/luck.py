"""The draws and rolls of a match that can be counted as luck. More is always luckier."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.piles import without
from engine.table import Knowledge


class Chance(NamedTuple):
    side: int | str
    """A seat, or the name of what the seats play against."""
    measure: str
    value: int | None
    """None for a card that the log never shows."""
    pool: Sequence[int]
    """What it could have been, each as likely as the next."""


class HiddenPiles:
    """Follows the hidden cards through a replay, to tell what each draw could have been."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.unseen: dict[int, tuple[str, ...]] = {}
        """The cards not yet seen to be drawn, by their pile's owner, or 0."""

    def draw(self, owner: int, handle: int) -> tuple[str | None, tuple[str, ...]]:
        """A hidden card's face, if it is known, and the pile that it came from."""
        card, pile = self.known.faces.get(handle), self.unseen[owner]
        if not card or card not in pile:  # one that a removal cut off is dealt from the next pile
            return None, pile
        self.unseen[owner] = without(pile, card)
        return card, pile


def dice(
    side: int | str, measure: str, rolled: Iterable[int], lowest: int, highest: int
) -> Iterator[Chance]:
    return (Chance(side, measure, die, range(lowest, highest + 1)) for die in rolled)
