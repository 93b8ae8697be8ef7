"""What the page shows, sent as server-sent events. A page that reloads is sent all of it again."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, cast

import msgspec
from twisted.internet.interfaces import IPushProducer, ITCPTransport
from twisted.web.server import Request
from zope.interface import implementer

MAX_TABS = 4
"""A browser allows six connections to one server, and each tab's feed takes one for good."""


class Feed:
    def __init__(self) -> None:
        self.state: dict[str, Any] = {}
        self._tabs: list[_Tab] = []

    def publish(self, add: Mapping[str, Sequence[Any]] = {}, /, **changes: Any) -> None:
        """Replace some parts of the state and add to the lists of others, as one change."""
        self.state |= changes
        for name, items in add.items():
            self.state[name] = [*self.state[name], *items]
        for tab in self._tabs:
            tab.send(changes, add)

    def flash(self, refusal: str) -> None:
        """Tell the tabs that are open now. It is no part of the state, so a reload forgets it."""
        for tab in self._tabs:
            tab.send({}, {}, refusal=refusal)

    def attach(self, request: Request) -> None:
        if len(self._tabs) == MAX_TABS:
            self._tabs[0].dismiss("displaced")
        self._tabs.append(tab := _Tab(request, self.state))
        request.notifyFinish().addBoth(lambda _: self._tabs.remove(tab))
        tab.send(self.state, {})

    def close(self) -> None:
        for tab in list(self._tabs):
            tab.dismiss("closed")


@implementer(IPushProducer)
class _Tab:
    """While it does not read, nothing piles up for it. It is then sent the whole state afresh."""

    def __init__(self, request: Request, state: Mapping[str, Any]) -> None:
        self._request = request
        self._state = state
        self._is_paused = self._is_stale = False
        request.setHeader("Content-Type", "text/event-stream")
        request.setHeader("X-Accel-Buffering", "no")  # or a proxy may hold the events back
        request.registerProducer(self, streaming=True)
        cast(ITCPTransport, request.transport).setTcpNoDelay(True)

    def send(self, changes: Mapping[str, Any], add: Mapping[str, Any], **more: str) -> None:
        """With this machine's time, by which a deadline is given."""
        self._is_stale = self._is_paused
        if not self._is_paused:
            self._write({"set": changes, "add": add, "now": time.time(), **more})

    def dismiss(self, why: str) -> None:
        if self._is_stale:
            self.resumeProducing()
        self._write({"end": why})
        self._request.unregisterProducer()
        self._request.finish()

    def pauseProducing(self) -> None:
        self._is_paused = True

    def resumeProducing(self) -> None:
        self._is_paused = False
        if self._is_stale:
            self.send(self._state, {})

    def stopProducing(self) -> None:
        pass

    def _write(self, message: object) -> None:
        self._request.write(b"data: %s\n\n" % msgspec.json.encode(message))
