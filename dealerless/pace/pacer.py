"""The step between a match and a person's screen, which gives the answers that need no asking."""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec.structs import astuple
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from dealerless.games.display import display_for
from dealerless.games.pace import Extra, ScreenPrompt, StandingAnswer
from dealerless.pace.packing import Packing, is_packing
from dealerless.screens.base import AutoSwitch, Screen, SetAuto
from engine.cardhack.party import Party
from engine.game import Game, Prompt
from engine.moves import Move
from engine.options import Setup
from p2p.match.replica import Update
from p2p.room.commands import PlayMove

PAUSE_SECONDS = 0.7
"""Before a move that is made for a player, so that they can follow it."""
SKIP = "skip"
_AUTO = "auto"


class Pacer:
    """It lasts as long as a room. For a script or a bot, it only hands each update on."""

    def __init__(
        self, screen: Screen, clock: IReactorTime, play: Callable[[PlayMove], object]
    ) -> None:
        self._screen, self._clock, self._play = screen, clock, play
        self._switched_on = {SKIP}
        self._answers: list[StandingAnswer] = []
        self._numbers = count(-1, -1)
        """For prompts of our own, so that none is taken for one of the match's."""
        self._update: Update | None = None
        self._packing: Packing | None = None
        self._timer: IDelayedCall | None = None

    def start(self, game: Game[Any], setup: Setup, seat: int | None, is_alone: bool) -> None:
        """`seat` is None unless a person plays. `is_alone` says that no other person can see."""
        self.stop()
        self._switched_on -= {each.name for each in self._answers if not each.lasts}
        self._game, self._seat, self._is_alone = game, None if game.is_free else seat, is_alone
        self._display, self._answers = display_for(game), []
        if self._seat:
            skip = StandingAnswer(SKIP, "Skip questions with only one answer", self._obvious_move)
            self._answers = [skip, *self._display.standing_answers(setup, self._seat, is_alone)]
        self._show_switches()

    def stop(self) -> None:
        self._cancel()
        self._update = self._packing = None

    def show(self, update: Update) -> None:
        self._cancel()
        self._update, table = update, update.table
        if self._seat and isinstance(table, Party) and is_packing(table, self._seat):
            self._packing = self._packing or Packing(self._game, table, self._seat, self._numbers)
            if update.prompt and (move := self._packing.answer(update.prompt)):
                self._answer(update.prompt, move)
            update = update._replace(
                table=self._packing.preview(table), prompt=self._packing.prompt
            )
        elif update.prompt:
            update = update._replace(prompt=self._answer_or_ask(update.prompt))
        self._screen.show(update)

    def takes(self, command: object) -> bool:
        """Carry out a command from the screen, unless it is one for the room."""
        match command:
            case SetAuto(name, is_on):
                self._switch(name, is_on)
            case PlayMove(_, Move(verb, (name,))) if verb == _AUTO and self._answers:
                self._switch(name, True)
            case PlayMove(number, move) if number < 0:
                if (
                    (packing := self._packing)
                    and packing.prompt
                    and packing.prompt.number == number
                ):
                    packing.choose(move)
                    self._show_again()
            case PlayMove():
                self._update = None  # it has its answer, whatever is switched on next
                return False
            case _:
                return False
        return True

    def _obvious_move(self, prompt: Prompt[Any]) -> Move | None:
        """With a hidden hand, not being asked would tell others what it holds."""
        is_public = not prompt.hand or prompt.need.idle
        return self._display.obvious_move(prompt) if self._is_alone or is_public else None

    def _answer_or_ask(self, prompt: Prompt[Any]) -> Prompt[Any] | None:
        # The time is fixed before the hand is looked at.
        due = self._clock.seconds() + PAUSE_SECONDS * (not prompt.need.response)
        offers = []
        for each in self._answers:
            if not (move := each.answer(prompt)):
                continue
            if each.name in self._switched_on:
                delay = max(due - self._clock.seconds(), 0)
                self._timer = self._clock.callLater(delay, self._answer, prompt, move)
                return None
            offers += [Extra(Move(_AUTO, (each.name,)), each.offer)] * bool(each.offer)
        return ScreenPrompt(*astuple(prompt), tuple(offers)) if offers else prompt  # type: ignore[call-arg]

    def _answer(self, prompt: Prompt[Any], move: Move) -> None:
        self._update = None
        self._play(PlayMove(prompt.number, move))

    def _switch(self, name: str, is_on: bool) -> None:
        if name in (each.name for each in self._answers):
            (self._switched_on.add if is_on else self._switched_on.discard)(name)
            self._show_switches()
            if self._update and self._update.prompt:
                self._show_again()

    def _show_again(self) -> None:
        if self._update:
            self.show(self._update._replace(events=[]))

    def _show_switches(self) -> None:
        self._screen.switches(
            [AutoSwitch(it.name, it.text, it.name in self._switched_on) for it in self._answers]
        )

    def _cancel(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
