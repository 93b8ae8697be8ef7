"""The part of the game interface that is the same in both versions."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cardhack.cardfile import packaged
from engine.cardhack.events import Ended, Left, Resigned
from engine.cardhack.heroes import P
from engine.game import Game, Prompt
from engine.moves import Card, Move
from engine.needs import Choose
from engine.options import Setup, Value
from engine.piles import distinct
from engine.words import fold


class Difficulty(NamedTuple):
    option: str
    values: Sequence[Value]
    up: str
    down: str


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
    def after_resignation(self, table: P, resigned: Resigned) -> None:
        """Record what a resignation changes for the others."""

    @abstractmethod
    def parse_short(self, typed: str, prompt: Prompt[P]) -> Move:
        """The move meant by folded text that is not a legal move written out in full."""

    @abstractmethod
    def difficulty(self, setup: Setup) -> Difficulty:
        """The option that makes the next adventure harder or easier."""

    def standard_cards(self) -> str:
        return packaged(type(self).__module__.rpartition(".")[0])

    def sequels(self, setup: Setup) -> dict[str, dict[str, Value]]:
        option, values, up, down = self.difficulty(setup)
        now = values.index(setup.options[option])
        sequels: dict[str, dict[str, Value]] = {"next adventure": {}}
        for word, place in ((up, now + 1), (down, now - 1)):
            if place in range(len(values)):
                sequels[f"{word} adventure"] = {option: values[place]}
        return sequels

    def parse(self, text: str, prompt: Prompt[P]) -> Move:
        """In full, a move is clear whatever words its cards' names hold."""
        typed = fold(text)
        alike = (move for move in prompt.moves if typed.startswith(move.verb))
        whole = next((move for move in alike if fold(self.spell(move)) == typed), None)
        return whole or self.parse_short(typed, prompt)

    def moves(self, table: P, need: Choose, hand: Sequence[Card]) -> list[Move]:
        candidates = distinct(self.candidates(table, need, hand))
        return [move for move in candidates if self.objection(table, need, move) is None]

    def losers(self, table: P, setup: Setup) -> tuple[int, ...]:
        """A party can lose with no winner, but not by having its dealer removed."""
        if table.winners or len(table.heroes) < setup.seats:
            return super().losers(table, setup)
        return tuple(table.heroes)

    def conclude(self, table: P) -> None:
        if self.has_won(table) and table.staying:
            table.record(
                Ended(tuple(table.staying), "The party wins, but its loot is left behind.")
            )

    def has_won(self, table: P) -> bool:
        return table.won

    def resign(self, table: P, seat: int) -> None:
        self._leave(table, Resigned(seat, removed=False))

    def remove(self, table: P, seat: int) -> None:
        """This differs from resigning only for a player who deals."""
        self._leave(table, Resigned(seat, removed=True))

    def _leave(self, table: P, resigned: Resigned) -> None:
        if resigned.seat in table.gone:
            return
        table.record(resigned)
        self.after_resignation(table, resigned)
        if not table.over:
            table.record(self.ending(table) or Left(resigned.seat))
