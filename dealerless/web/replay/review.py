"""The review that the viewer is showing, which is graded in the background."""

import time
from collections.abc import Callable
from typing import Any

from dealerless.reports import names_of
from dealerless.review import Review
from replays.playback import Playback

_PATIENCE_SECONDS = 3
"""After this long unasked, the page has gone, or the program wants to stop."""


class PageReview:
    """`run` fills it on another thread, for as long as the page keeps asking for it."""

    def __init__(self, log: bytes, seat: int) -> None:
        self.log, self.seat = log, seat
        self.is_dropped = False
        self._asked_at = time.monotonic()
        self._review = Review(log, seat)
        self._decisions: list[dict[str, Any]] = []
        self._problem: Exception | None = None

    def run(self, is_wanted: Callable[[], bool]) -> None:
        referee = self._review.referee
        playback = Playback(referee, names_of(referee.agreement))
        try:
            for choice, fields in self._review.decisions():
                self._decisions.append(fields | {"moment": playback.moment_before(choice.event)})
                if not is_wanted() or time.monotonic() > self._asked_at + _PATIENCE_SECONDS:
                    self.is_dropped = True
                    return
        except Exception as error:
            self._problem = error

    def so_far(self) -> dict[str, Any]:
        self._asked_at = time.monotonic()
        if self._problem:
            raise self._problem
        total, note = len(self._review.choices), self._review.note
        return {"decisions": self._decisions.copy(), "total": total, "note": note}
