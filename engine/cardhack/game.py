"""The part of the game interface that is the same in both versions."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from engine.cardhack.events import Ended, Left, Resigned
from engine.cardhack.heroes import P
from engine.game import Game
from engine.moves import Card, Move
from engine.needs import Choose


class CardHack(Game[P]):
    designer = "Cramulus (2010), whose notes we have finished"
    version = 1
    seats = range(1, 7)

    @abstractmethod
    def candidates(self, table: P, need: Choose, hand: Sequence[Card]) -> Iterable[Move]:
        """Moves that include every legal one."""

    @abstractmethod
    def ending(self, table: P) -> Ended | None:
        """How the match ends, if nothing is left to play for."""

    @abstractmethod
    def close_ranks(self, table: P, resigned: Resigned) -> None:
        """Record what a resignation changes for the others."""

    def moves(self, table: P, need: Choose, hand: Sequence[Card]) -> list[Move]:
        candidates = dict.fromkeys(self.candidates(table, need, hand))
        return [move for move in candidates if self.objection(table, need, move) is None]

    def resign(self, table: P, seat: int) -> None:
        self._leave(table, Resigned(seat, removed=False))

    def remove(self, table: P, seat: int) -> None:
        """This differs from resigning only for a player who deals."""
        self._leave(table, Resigned(seat, removed=True))

    def _leave(self, table: P, resigned: Resigned) -> None:
        if resigned.seat in table.gone:
            return
        table.record(resigned)
        self.close_ranks(table, resigned)
        if not table.over:
            table.record(self.ending(table) or Left(resigned.seat))
