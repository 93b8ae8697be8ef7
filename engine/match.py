"""A match in progress: answers go in, and events and the next need come out."""

from copy import copy
from typing import Any, Generic

from engine.game import Game, Prompt, T
from engine.needs import Choose, Need
from engine.table import Knowledge


class Match(Generic[T]):
    """Runs a game's rules on a table. `need` is what they wait for, or None once it is over."""

    need: Need | None

    def __init__(self, game: Game[T], table: T) -> None:
        self.game = game
        self.table = table
        self.decisions = 0
        self._begin_action()

    def answer(self, answer: Any) -> None:
        """Go on with a dealer's answer to `need`. The dealer has already checked it."""
        self.decisions += isinstance(self.need, Choose)
        self._answers.append(answer)
        try:
            self.need = self._steps.send(answer)
        except StopIteration:
            self._begin_action()

    def resign(self, seat: int, removed: bool = False) -> None:
        assert not self.table.over
        self.decisions += 1
        (self.game.remove if removed else self.game.resign)(self.table, seat)
        self._begin_action()

    def prompt(self, known: Knowledge) -> Prompt[T]:
        """The decision that is due, for the seat that has this knowledge."""
        need = self.need
        assert isinstance(need, Choose)
        hand = tuple([known.faces[handle] for handle in self.table.hand(need.seat)])
        moves = self.game.moves(self.table, need, hand)
        return Prompt(self.decisions, need, self.table.copy(), hand, moves)

    def copy(self) -> "Match[T]":
        """An independent twin. A generator cannot be copied, so its action is run again."""
        twin = copy(self)
        twin.table = self._before_action.copy()
        twin._begin_action()
        for answer in self._answers:
            twin.answer(answer)
        twin.decisions = self.decisions
        twin.table.take_news()
        return twin

    def _begin_action(self) -> None:
        self._answers: list[Any] = []
        self.need = None
        while self.need is None:
            self._before_action = self.table.copy()
            if self.table.over:
                return
            self._steps = self.game.next_action(self.table)
            self.need = next(self._steps, None)
