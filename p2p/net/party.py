"""The players at one table, and how they agree on each match that they play there."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from twisted.internet.defer import DeferredList, DeferredQueue
from twisted.internet.interfaces import IReactorTime

from engine.game import Game
from engine.options import Setup
from p2p.header import Agreement, BadHeader, Header, Seat, read_header, sign_header
from p2p.identity import Identity
from p2p.net.errors import NetError, PeerLeft
from p2p.net.link import Inbox, Link, Lost
from p2p.net.messages import Message, Ready, Start
from p2p.wire import PROTOCOL


class Wish(Enum):
    """What this table's own player can put in its inbox, besides a move."""

    PLAY = auto()
    RESIGN = auto()
    LEAVE = auto()


class Party(ABC):
    """A guest has one link, to the host. The host has one to each guest, in seat order."""

    def __init__(self, me: Identity, game: Game[Any], setup: Setup, links: list[Link]) -> None:
        self.me = me
        self.game = game
        self.setup = setup
        self.links = links
        self.inbox: Inbox = DeferredQueue()
        for link in links:
            link.deliver_to(self.inbox)

    def post(self, item: object) -> None:
        self.inbox.put((None, item))

    def send(self, message: Message, but_not_to: Link | None = None) -> None:
        for link in self.links:
            if link is not but_not_to:
                link.send(message)

    async def close(self) -> None:
        for link in self.links:
            link.close()
        await DeferredList([link.when_lost() for link in self.links])

    async def agree(
        self, first: int | None, on_offer: Callable[[str], None] = lambda name: None
    ) -> Agreement | None:
        """Wait until every player wishes to play. Returns nothing if ours leaves instead."""
        nonces: dict[Link | None, bytes] = {}
        while True:
            source, item = await self.inbox.get()
            if item is Wish.LEAVE:
                return None
            if source and isinstance(item, Lost):
                raise departure(source)
            if item is Wish.PLAY and None not in nonces:
                nonces[None] = secrets.token_bytes(32)
                self.send(Ready(nonces[None]))
            elif source and isinstance(item, Ready) and source not in nonces:
                nonces[source] = item.nonce
                if None not in nonces:
                    on_offer(source.name)
            if None in nonces and (agreement := self._settle(nonces, item, first)):
                return agreement

    @abstractmethod
    def _settle(
        self, nonces: dict[Link | None, bytes], item: object, first: int | None
    ) -> Agreement | None:
        """The agreement, if the nonces so far and the latest item make one."""


class HostParty(Party):
    def __init__(
        self, me: Identity, game: Game[Any], setup: Setup, links: list[Link], clock: IReactorTime
    ) -> None:
        super().__init__(me, game, setup, links)
        self._clock = clock

    def _settle(
        self, nonces: dict[Link | None, bytes], item: object, first: int | None
    ) -> Agreement | None:
        if len(nonces) < self.setup.seats:
            return None
        guests = (Seat(link.name, link.key, nonces[link]) for link in self.links)
        header = Header(
            protocol=PROTOCOL,
            game=self.game.name,
            rules=self.game.version,
            options=self.setup.options,
            seats=(Seat(self.me.name, self.me.key, nonces[None]), *guests),
            started=int(self._clock.seconds()),
            first=first,
        )
        signed = sign_header(header, self.me)
        self.send(Start(signed))
        return read_header(signed)


class GuestParty(Party):
    def _settle(
        self, nonces: dict[Link | None, bytes], item: object, first: int | None
    ) -> Agreement | None:
        if not isinstance(item, Start):
            return None
        try:
            agreement = read_header(item.header)
        except BadHeader as error:
            raise NetError(f"The host proposed a match that cannot be played. {error}") from error
        (host,) = self.links
        seats = agreement.header.seats
        if (
            (seats[0].name, seats[0].key) != (host.name, host.key)
            or Seat(self.me.name, self.me.key, nonces[None]) not in seats
            or agreement.game is not self.game
            or agreement.setup != Setup(self.setup.seats, self.setup.options, first)
        ):
            raise NetError("The host proposed a match other than the one that it offered.")
        return agreement


def departure(link: Link) -> PeerLeft:
    if link.lost and link.lost.fault:
        return PeerLeft(f"{link.name}'s program {link.lost.fault}, so it was cut off.")
    return PeerLeft(f"{link.name} has left, or the connection was lost.")


def next_first(agreement: Agreement, first: int) -> int | None:
    """A rematch starts with the seat after the one that started last time."""
    return first % agreement.setup.seats + 1 if first else None
