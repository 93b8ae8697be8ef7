"""A link to one peer: messages out, and messages in to whoever takes them."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from twisted.internet.defer import Deferred

from p2p.room.inputs import LinkLost, Received
from p2p.room.messages import Message


class Link(ABC):
    key = b""
    is_local = False

    def __init__(self) -> None:
        self._early: list[Received | LinkLost] = []
        self._receive: Callable[[Received | LinkLost], object] = self._early.append
        self._watchers: list[Deferred[None]] = []
        self.is_lost = False
        self.backlog = 0
        """Messages that have arrived and not been handled. Whoever handles one subtracts it."""

    @abstractmethod
    def send(self, message: Message) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Hang up, once what was sent has gone."""

    def abort(self, fault: str | None = None) -> None:
        """Hang up now. A fault completes "Their program ..."."""
        self._lose(fault)
        self.close()

    def set_admitted(self, is_admitted: bool) -> None:  # noqa: B027 - only sockets have limits
        """A stranger has no need to send much, and must not make us hold much."""

    def when_lost(self) -> Deferred[None]:
        watcher: Deferred[None] = Deferred()
        if self.is_lost:
            watcher.callback(None)
        else:
            self._watchers.append(watcher)
        return watcher

    def deliver_to(self, receive: Callable[[Received | LinkLost], object]) -> None:
        """It is given what has arrived so far too. `LinkLost` comes last."""
        self._receive = receive
        while self._early:
            receive(self._early.pop(0))

    def _arrive(self, message: Message) -> None:
        self.backlog += 1
        self._receive(Received(self, message))

    def _lose(self, fault: str | None = None) -> None:
        if not self.is_lost:
            self.is_lost = True
            self._receive(LinkLost(self, fault))
            for watcher in self._watchers:
                watcher.callback(None)


class LocalLink(Link):
    """One end of a link within this process, for a seat that this program holds."""

    is_local = True
    _far_end: "LocalLink"

    @classmethod
    def pair(cls, host: bytes, guest: bytes) -> tuple["LocalLink", "LocalLink"]:
        """The host's end and the guest's, between these keys."""
        hosts, guests = cls(), cls()
        hosts.key, hosts._far_end, guests.key, guests._far_end = guest, guests, host, hosts
        return hosts, guests

    def send(self, message: Message) -> None:
        if not self.is_lost:
            self._far_end._arrive(message)

    def close(self) -> None:
        self._lose()
        self._far_end._lose()
