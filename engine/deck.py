"""The cards and dice that the plain dealer holds, which a scenario can stack."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from engine.moves import Card
from engine.needs import Handle
from engine.table import Knowledge


class Guess(NamedTuple):
    """One way in which the hidden cards could lie."""

    faces: dict[Handle, Card]
    """Of every handle that is in a hand, or may come back to one."""
    piles: dict[str, list[Card]]
    """The hidden cards of each pile, top last."""


class PlainDeck:
    def __init__(self, chance: Random, guess: Guess | None = None) -> None:
        """With a guess, it takes over a match in progress."""
        faces, piles = guess or Guess({}, {})
        self.chance = chance
        self._hidden = {pile: cards.copy() for pile, cards in piles.items()}
        self.faces = faces.copy()
        self._all = Knowledge(self.faces)
        self._last_handle = max(faces, default=0)
        self.known: defaultdict[int, Knowledge] = defaultdict(Knowledge)
        self.stacked: dict[str, list[Card]] = {}
        """Cards that a scenario puts on top of each pile, top first."""
        self.dice: list[int] = []
        """Rolls that a scenario fixes, in order."""

    def deal(self, seat: int, card: Card) -> Handle:
        handle = self._last_handle = self._last_handle + 1
        self.faces[handle] = self.known[seat].faces[handle] = card
        return handle

    def shuffle(self, pile: str, cards: Iterable[Card]) -> None:
        self.stacked.pop(pile, None)
        self._hidden[pile] = list(cards)
        self.chance.shuffle(self._hidden[pile])
