"""What the page shows, sent as server-sent events. A page that reloads is sent all of it again."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, cast

import msgspec
from twisted.internet.interfaces import ITCPTransport
from twisted.web.server import Request

MAX_TABS = 4
"""A browser allows six connections to one server, and each tab's feed takes one for good."""


class Feed:
    def __init__(self) -> None:
        self.state: dict[str, Any] = {}
        self._tabs: list[Request] = []

    def publish(self, add: Mapping[str, Sequence[Any]] = {}, /, **changes: Any) -> None:
        """Replace some parts of the state and add to the lists of others, as one change."""
        self.state |= changes
        for name, items in add.items():
            self.state[name] = [*self.state[name], *items]
        for tab in self._tabs:
            _send_state(tab, changes, add)

    def flash(self, refusal: str) -> None:
        """Tell the tabs that are open now. It is no part of the state, so a reload forgets it."""
        for tab in self._tabs:
            _send(tab, {"set": {}, "add": {}, "refusal": refusal})

    def attach(self, tab: Request) -> None:
        if len(self._tabs) == MAX_TABS:
            self._dismiss(self._tabs[0], "displaced")
        self._tabs.append(tab)
        tab.notifyFinish().addBoth(lambda _: self._tabs.remove(tab))
        tab.setHeader("Content-Type", "text/event-stream")
        tab.setHeader("X-Accel-Buffering", "no")  # or a proxy may hold the events back
        cast(ITCPTransport, tab.transport).setTcpNoDelay(True)
        _send_state(tab, self.state, {})

    def close(self) -> None:
        for tab in list(self._tabs):
            self._dismiss(tab, "closed")

    def _dismiss(self, tab: Request, why: str) -> None:
        _send(tab, {"end": why})
        tab.finish()


def _send_state(tab: Request, changes: Mapping[str, Any], add: Mapping[str, Any]) -> None:
    """With this machine's time, by which a deadline is given."""
    _send(tab, {"set": changes, "add": add, "now": time.time()})


def _send(tab: Request, message: object) -> None:
    tab.write(b"data: %s\n\n" % msgspec.json.encode(message))
