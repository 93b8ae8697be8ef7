"""Packing for CardHack: all at once, with choices that can be taken back until confirmed.

The rules ask one seat after another, but no hero's packing depends on another's. So each player
chooses on a copy of the table, and their moves are made when the rules come round to them.
"""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any

from dealerless.games.pace import Extra, ScreenPrompt
from engine.cardhack.party import Adventurer, Party
from engine.game import Game, Prompt
from engine.match import Match
from engine.moves import Move
from engine.plain import PlainDealer
from engine.table import Table
from engine.words import listed

UNDO, READY = Move("undo"), Move("ready")
_FINAL_VERBS = ("kit", "ready")


def is_packing(table: Table, seat: int | None) -> bool:
    """Whether this seat has packing yet to do."""
    if not isinstance(table, Party) or table.phase != "packing" or table.over:
        return False
    return seat in table.staying and not table.heroes[seat].packed


class Packing:
    """One hero's choices so far. `prompt` is the next, or None once they are confirmed."""

    def __init__(
        self, game: Game[Any], table: Party[Any], seat: int, numbers: Iterator[int]
    ) -> None:
        self._game, self._seat, self._numbers = game, seat, numbers
        self._moves: list[Move] = []
        start = table.copy()
        for other, hero in start.heroes.items():
            hero.packed |= other < seat
        self._matches = [Match(game, start)]
        """Before each move, and after the last."""
        self.prompt = None if self._hero().packed else self._next_prompt()

    def choose(self, move: Move) -> None:
        if move == UNDO:
            del self._moves[-1], self._matches[-1]
        elif not self._hero().packed:
            match = self._matches[-1].copy()
            PlainDealer(Random()).make(match, move)
            self._moves.append(move)
            self._matches.append(match)
        self.prompt = None if move.verb in _FINAL_VERBS else self._next_prompt()

    def answer(self, asked: Prompt[Party[Any]]) -> Move | None:
        """The confirmed move for a prompt of the real match."""
        owns = asked.table.heroes[self._seat].owns
        fitting = (move for at, move in enumerate(self._moves) if self._hero(at).owns == owns)
        return None if self.prompt else next(fitting, None)

    def preview(self, table: Party[Any]) -> Party[Any]:
        """The real table, with this hero as their player has chosen."""
        shown = table.copy()
        hero = shown.heroes[self._seat] = copy(self._hero())
        hero.packed = not self.prompt
        return shown

    def _hero(self, at: int = -1) -> Adventurer:
        hero: Adventurer = self._matches[at].table.heroes[self._seat]
        return hero

    def _next_prompt(self) -> ScreenPrompt[Any] | None:
        is_whole = self._hero().packed
        asked = self._matches[-2 if is_whole else -1].quick_prompt({})
        undo = (Extra(UNDO, f"Take back: {self._game.spell(it)}") for it in self._moves[-1:])
        return ScreenPrompt(
            next(self._numbers),
            asked.need,
            asked.table,
            asked.hand,
            [READY] if is_whole else asked.moves,
            asked.action,
            tuple(undo),
            f"Set out with {listed(self._hero().owns)}?" if is_whole else "",
        )
