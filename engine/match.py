"""A match in progress: answers go in, and events and the next need come out."""

from collections.abc import Mapping
from typing import Any, Generic

from msgspec.structs import replace

from engine.game import Action, Game, Prompt, T
from engine.moves import PASS, Card
from engine.needs import Choose, Handle, Need, Played
from engine.table import Knowledge


class Match(Generic[T]):
    """Runs a game's rules on a table. `need` is what they wait for, or None once it is over."""

    need: Need | None

    def __init__(self, game: Game[T], table: T) -> None:
        self.game = game
        self.table = table
        self.decisions = 0
        self._begin_action()

    @staticmethod
    def resumed(game: Game[T], action: Action[T], decisions: int) -> "Match[T]":
        """A match of its own. A generator cannot be copied, so the action is run again."""
        match = Match(game, action.table.copy())
        for answer in action.answers:
            match.answer(answer)
        match.decisions = decisions
        match.table.news.clear()
        return match

    def answer(self, answer: Any) -> None:
        """Go on with a dealer's answer to `need`. The dealer has already checked it."""
        if type(self.need) is Choose:  # a failing `isinstance` is slow on a Struct
            self.decisions += 1
        try:
            self.need = self._steps.send(answer)
        except StopIteration:
            self._begin_action()
        else:
            self._answers += (answer,)

    def resign(self, seat: int, removed: bool = False) -> None:
        assert not self.table.over
        self.decisions += 1
        (self.game.remove if removed else self.game.resign)(self.table, seat)
        self._begin_action()

    def conclude(self) -> bool:
        """End the match if its result is certain, with nothing more asked of anyone.

        Says whether it is over. It may pass for a seat either way, so try it on a copy first.
        """
        while isinstance(self.need, Choose) and self.need.idle:
            self.answer(Played(PASS, (), None))
        if self.need is not None and not isinstance(self.need, Choose):
            self.game.conclude(self.table)
            if self.table.over:
                self._begin_action()
        return self.need is None

    @property
    def action(self) -> Action[T]:
        """The action in progress, from which `resumed` rebuilds the match as it now stands."""
        return Action(self._before_action, self._answers)

    def prompt(self, known: Knowledge) -> Prompt[T]:
        """The decision that is due, for the seat that has this knowledge."""
        return replace(self.quick_prompt(known.faces), table=self.table.copy())

    def quick_prompt(self, faces: Mapping[Handle, Card]) -> Prompt[T]:
        """A prompt that shares the live table, and so is good only until the move."""
        need, table = self.need, self.table
        assert isinstance(need, Choose)
        hand: tuple[Card, ...] = ()
        for handle in table.hand(need.seat):  # quicker than a comprehension, for so few
            hand += (faces[handle],)
        moves = self.game.moves(table, need, hand)
        action = Action(self._before_action, self._answers)
        return Prompt(self.decisions, need, table, hand, moves, action)

    def free_prompt(self, table: T, seat: int, known: Knowledge) -> Prompt[T]:
        """At a free table: any seat's standing chance to act, on a recent copy of the table."""
        need, hand = Choose(seat, "any action"), tuple(known.faces[h] for h in table.hand(seat))
        moves = self.game.moves(table, need, hand)
        return Prompt(self.decisions, need, table, hand, moves, self.action)

    def copy(self) -> "Match[T]":
        return self.resumed(self.game, self.action, self.decisions)

    def _begin_action(self) -> None:
        self._answers: tuple[Any, ...] = ()
        self.need = None
        while self.need is None:
            self._before_action = self.table.copy()
            if self.table.over:
                return
            self._steps = self.game.next_action(self.table)
            self.need = next(self._steps, None)
