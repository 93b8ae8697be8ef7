"""A replay in a terminal, a step at a time."""

from bisect import bisect_right
from typing import Any

from dealerless.games.display import PlainDisplay
from dealerless.terminal.console import Console, Question
from engine.game import Names
from engine.words import fold
from replays.playback import Playback

_HOTKEYS = {
    "right": "next",
    "left": "back",
    "down": "next turn",
    "up": "back turn",
    "home": "start",
    "end": "end",
    "q": "quit",
}
_KEYS = "← → step, ↑ ↓ move by turn, a number jumps to that turn, q leaves."
_WORDS = "Enter or next, back, next turn, back turn, a turn's number, start, end, table, or quit."
_STORY = 60


class Stepper:
    def __init__(
        self, playback: Playback, display: PlainDisplay[Any], names: Names, console: Console
    ) -> None:
        self._playback = playback
        self._display = display
        self._names = names
        self._console = console
        self._last = len(playback.moments) - 1

    def run(self, moment: int) -> None:
        console = self._console
        console.fill_screen()
        self._show(moment, fresh=moment + 1 if moment < _STORY else 1, with_board=True)
        question = Question(_KEYS if console.redraws else _WORDS, hotkeys=_HOTKEYS)
        console.ask(question)
        while (typed := console.read_line()) is not None and fold(typed) not in ("q", "quit"):
            target = self._target(fold(typed), moment)
            if target is None:
                turns = len(self._playback.turn_starts)
                console.ask(question, f"That is no step. The turns run from 1 to {turns}.")
                continue
            at_end = target > self._last
            target = max(0, min(target, self._last))
            stepped = abs(target - moment) == 1
            self._show(target, fresh=1, with_board=console.redraws or not stepped)
            console.ask(question._replace(urgent=console.redraws), "That is the end." * at_end)
            moment = target

    def _target(self, text: str, moment: int) -> int | None:
        starts = self._playback.turn_starts
        number = text.removeprefix("turn ")
        if number.isdecimal():
            return starts[int(number) - 1] if 1 <= int(number) <= len(starts) else None
        later = starts[bisect_right(starts, moment) :] or [self._last]
        earlier = starts[: bisect_right(starts, moment - 1)] or [0]
        return {
            "": moment + 1,
            "n": moment + 1,
            "next": moment + 1,
            "b": moment - 1,
            "back": moment - 1,
            "next turn": later[0],
            "back turn": earlier[-1],
            "start": 0,
            "end": self._last,
            "table": moment,
        }.get(text)

    def _show(self, moment: int, fresh: int, with_board: bool) -> None:
        playback = self._playback
        recent = playback.moments[max(0, moment - _STORY) : moment + 1]
        self._console.retell([(text, event.tone) for event, text in recent], fresh)
        if with_board:
            table = playback.table_at(moment)
            lines = self._display.board(table, self._names, playback.known, playback.seats)
            self._console.set_board(lines)
