"""The moves that the page has sent to a free table, which it shows as pending until settled."""

from typing import Any

from engine.moves import Move
from p2p.match.replica import Update


class SentMoves:
    """The page numbers them in rising order, which is the order in which they are settled."""

    def __init__(self) -> None:
        self._open: list[tuple[Move, int]] = []
        self._settled = 0

    def add(self, move: Move, number: int) -> None:
        self._open.append((move, number))

    def drop(self, move: Move, number: int) -> None:
        self._open = [each for each in self._open if each != (move, number)]

    def give_up(self) -> None:
        """For a new copy of a match, which knows nothing of them."""
        self._settled = max([self._settled, *(number for _, number in self._open)])
        self._open = []

    def view_fields(self, update: Update) -> dict[str, Any]:
        for settled, _ in update.settled:
            if sent := next((each for each in self._open if each[0] == settled), None):
                self._open.remove(sent)
                self._settled = max(self._settled, sent[1])
        return {"settled": self._settled, "shuffling": update.shuffling}
