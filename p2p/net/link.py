"""A link to one peer: messages out, and messages into an inbox."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeVar

from twisted.internet.defer import Deferred, DeferredQueue

from p2p.errors import PeerLeft
from p2p.net.messages import Message

M = TypeVar("M")
Inbox = DeferredQueue[tuple["Link | None", object]]
"""What peers sent, with its link, and what this player asked for, with none."""


class Lost(NamedTuple):
    """The last thing that a link puts in its inbox."""

    fault: str | None
    """What the peer did, if that is why we hung up."""


class Link(ABC):
    key = b""
    name = ""

    def __init__(self) -> None:
        self._inbox: Inbox = DeferredQueue()
        self._watchers: list[Deferred[None]] = []
        self.lost: Lost | None = None

    @abstractmethod
    def send(self, message: Message) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Hang up, once what was sent has gone."""

    def abort(self, fault: str | None = None) -> None:
        """Hang up now. A fault completes "Their program ..."."""
        self._lose(fault)
        self.close()

    def when_lost(self) -> Deferred[None]:
        watcher: Deferred[None] = Deferred()
        if self.lost:
            watcher.callback(None)
        else:
            self._watchers.append(watcher)
        return watcher

    def deliver_to(self, inbox: Inbox) -> None:
        waiting, self._inbox = self._inbox.pending, inbox
        for item in waiting:
            inbox.put(item)

    async def next_message(self) -> object:
        """For use before `deliver_to`. Gives `Lost` once the link is gone."""
        _, message = await self._inbox.get()
        return message

    async def expect(self, kind: type[M]) -> M:
        message = await self.next_message()
        if not isinstance(message, kind):
            raise PeerLeft("The other side hung up, or does not speak Dealerless.")
        return message

    def _lose(self, fault: str | None = None) -> None:
        if self.lost is None:
            self.lost = Lost(fault)
            self._inbox.put((self, self.lost))
            for watcher in self._watchers:
                watcher.callback(None)


class LocalLink(Link):
    """One end of a link within this process, for a bot in another seat."""

    peer: "LocalLink"

    @classmethod
    def pair(cls) -> tuple["LocalLink", "LocalLink"]:
        near, far = cls(), cls()
        near.peer, far.peer = far, near
        return near, far

    def send(self, message: Message) -> None:
        if not self.lost:
            self.peer._inbox.put((self.peer, message))

    def close(self) -> None:
        self._lose()
        self.peer._lose()
