"""A link to one peer: messages out, and messages into an inbox."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, TypeVar

from twisted.internet.defer import Deferred, DeferredQueue
from twisted.internet.interfaces import IDelayedCall, IHandshakeListener, IReactorTime
from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from p2p.net.errors import PeerLeft
from p2p.net.messages import Message, read_message
from p2p.net.tls import peer_key
from p2p.wire import MAX_BODY, Malformed, encode

MAX_FRAME = MAX_BODY + 1024
MAX_BACKLOG = 256
"""Messages waiting to be handled. An honest peer is never more than a few ahead."""
CLOSE_SECONDS = 3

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


@implementer(IHandshakeListener)
class TLSLink(Int32StringReceiver, Link):
    """Length-prefixed messages over TLS. `secured` fires with whether the peer proved a key."""

    MAX_LENGTH = MAX_FRAME
    transport: Any

    def __init__(self, clock: IReactorTime) -> None:
        Link.__init__(self)
        self.secured: Deferred[bool] = Deferred()
        self._clock = clock
        self._closing = False
        self._fault: str | None = None
        self._last_wait: IDelayedCall | None = None

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)

    def handshakeCompleted(self) -> None:
        if key := peer_key(self.transport.getHandle()):
            self.key = key
            self.secured.callback(True)
        else:
            self.abort("has no usable identity key")

    def stringReceived(self, string: bytes) -> None:
        if self._closing:  # frames that were already buffered keep arriving
            return
        if len(self._inbox.pending) >= MAX_BACKLOG:
            self.abort("sent messages too quickly")
            return
        try:
            message = read_message(string)
        except Malformed:
            self.abort("sent something that is not a Dealerless message")
        else:
            self._inbox.put((self, message))

    def lengthLimitExceeded(self, length: int) -> None:
        self.abort("sent a message that is too large")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._closing = True
        if self._last_wait and self._last_wait.active():
            self._last_wait.cancel()
        if not self.secured.called:
            self.secured.callback(False)
        self._lose(self._fault)

    def send(self, message: Message) -> None:
        if not self._closing:
            self.sendString(encode(message))  # type: ignore[no-untyped-call]

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            # A TLS shutdown waits for the peer's answer, which may never come.
            self._last_wait = self._clock.callLater(CLOSE_SECONDS, self.transport.abortConnection)
            self.transport.loseConnection()

    def abort(self, fault: str | None = None) -> None:
        if not self._closing:
            self._closing, self._fault = True, fault
            self.transport.abortConnection()
