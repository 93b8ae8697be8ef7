"""Questions that the page puts to its player. Several can be open, as several guests can knock."""

import secrets
from typing import Any

from twisted.internet.defer import Deferred

from dealerless.failures import Failure
from dealerless.web.actions import Details
from dealerless.web.feed import Feed


class Answer(Details):
    id: str
    yes: bool = True
    name: str = ""
    is_new: bool = False


class Questions:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._open: dict[str, tuple[dict[str, Any], Deferred[Answer]]] = {}

    async def ask(self, **question: Any) -> Answer:
        """The question leaves the page once it is answered, or this is cancelled."""
        key, answer = secrets.token_hex(8), Deferred[Answer]()
        self._open[key] = (question | {"id": key}, answer)
        self._publish()
        try:
            return await answer
        finally:
            del self._open[key]
            self._publish()

    def answer(self, answer: Answer) -> None:
        if answer.id not in self._open:
            raise Failure("That question is no longer open.")
        self._open[answer.id][1].callback(answer)

    def _publish(self) -> None:
        self._feed.publish(questions=[question for question, _ in self._open.values()])
