"""The players at one table, and the links between them."""

from collections.abc import Callable, Coroutine
from enum import Enum, auto
from typing import Any, NamedTuple

from twisted.internet.defer import CancelledError, Deferred, DeferredList, DeferredQueue
from twisted.python.failure import Failure

from engine.game import Game
from engine.options import Setup
from p2p.errors import PeerLeft
from p2p.identity import Identity
from p2p.match.header import Agreement
from p2p.net.link import Inbox, Link
from p2p.net.messages import Chat, Message


class Terms(NamedTuple):
    game: Game[Any]
    setup: Setup
    clock: int | None = None
    local: bool = False


class Wish(Enum):
    """What this table's own player can put in its inbox, besides a move."""

    RESIGN = auto()
    LEAVE = auto()
    ABANDON = auto()
    REMOVE = auto()


class Arrived:
    """The first thing that a link puts in a party's inbox."""


class _Inbox(DeferredQueue[tuple[Link | None, object]]):
    """Chat skips the queue, so that it arrives whatever the table is busy with."""

    def __init__(self, party: "Party") -> None:
        super().__init__()
        self._party = party

    def put(self, obj: tuple[Link | None, object]) -> None:
        source, item = obj
        if source and isinstance(item, Chat):
            self._party.on_chat(source, item)
        else:
            super().put(obj)


class Party:
    """A guest has one link, to the host. The host has one to each guest."""

    def __init__(self, me: Identity, terms: Terms, is_host: bool) -> None:
        self.me = me
        self.terms = terms
        self.is_host = is_host
        self.links: list[Link] = []
        self.inbox: Inbox = _Inbox(self)
        self.on_chat: Callable[[Link, Chat], None] = lambda source, chat: None
        self.agreement: Agreement | None = None
        """The match that is proposed or being played. Until it ends, nobody new is seated."""
        self.has_played = False
        self.redial: Callable[[Agreement], Coroutine[Any, Any, None]] | None = None
        """A guest's way back to its host."""
        self._seeking: Deferred[None] | None = None

    def attach(self, link: Link) -> None:
        """A seat belongs to its key, so a new link replaces any that the same key had."""
        for old in [each for each in self.links if each.key == link.key]:
            self.links.remove(old)
            old.abort()
        self.links.append(link)
        self.inbox.put((link, Arrived()))
        link.deliver_to(self.inbox)

    def detach(self, link: Link) -> bool:
        """Forget a lost link, and say whether it was still the one in use."""
        if in_use := link in self.links:
            self.links.remove(link)
        return in_use

    def seek_host(self) -> None:
        if self.redial and self.agreement:
            self.stop_seeking()
            self._seeking = self.spawn(self.redial(self.agreement))

    def stop_seeking(self) -> None:
        if self._seeking:
            self._seeking.cancel()

    def spawn(self, task: Coroutine[Any, Any, None]) -> Deferred[None]:
        """Run something beside the table. If it fails, whoever reads the inbox raises its error."""

        def fail(failure: Failure) -> None:
            if not isinstance(failure.value, CancelledError):
                self.post(failure.value)

        return Deferred.fromCoroutine(task).addErrback(fail)

    @property
    def present(self) -> list[bytes]:
        """The keys of everyone who is here, ourselves included."""
        return [self.me.key, *(link.key for link in self.links if not link.lost)]

    def post(self, item: object) -> None:
        self.inbox.put((None, item))

    def send(self, message: Message, but_not_to: Link | None = None) -> None:
        for link in self.links:
            if link is not but_not_to:
                link.send(message)

    async def close(self) -> None:
        self.stop_seeking()
        links = list(self.links)
        for link in links:
            link.close()
        await DeferredList([link.when_lost() for link in links], consumeErrors=True)


def departure(link: Link) -> PeerLeft:
    if link.lost and link.lost.fault:
        return PeerLeft(f"{link.name}'s program {link.lost.fault}, so it was cut off.")
    return PeerLeft(f"{link.name} has left, or the connection was lost.")
