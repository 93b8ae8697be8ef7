"""The player at this machine, and all that a room needs of it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from dealerless.runtime import Runtime
from dealerless.screens.base import RoomView, Screen
from dealerless.store.folder import Store
from engine.bots import Bot
from p2p.identity import Identity
from p2p.net.link import Link
from p2p.net.sockets import Network
from p2p.room.bots import declared_name
from p2p.room.context import Participant
from p2p.room.handshake import vouch_for


class LinkSettings(NamedTuple):
    """How to serve a link for friends in browsers."""

    is_wanted: bool = False
    """From the start. Otherwise it waits to be asked for."""
    url: str | None = None
    listen: str | None = None
    port: int | None = None


@dataclass(frozen=True)
class LendingRoom:
    """What a seat in someone else's program is given of that player's room."""

    me: Identity
    view: Callable[[], RoomView | None]
    matches: Collection[bytes]
    """The ids of the room's so far. It is a live view."""
    secret: bytes | None
    """Of the invite that the lender came by."""
    connect: Callable[[Identity, Sequence[bytes]], Awaitable[Link]]
    """Gives a link to the host, who must have one of these keys. Raises `NetError`."""


class SeatLender(Protocol):
    async def open(self, settings: LinkSettings, as_before: bool = False) -> None: ...

    async def revoke(self) -> None: ...

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Player:
    runtime: Runtime
    network: Network
    store: Store
    me: Identity
    screen: Screen
    hero: str | None = None
    bot: Bot | None = None
    """Makes this seat's moves."""
    bot_name: str = "bot"
    quick_pass: bool = False
    keep_hand: bool = False
    wait: float | None = None
    """Seconds to wait for someone who is away. With none, the screen's user decides."""
    stays: bool = True
    """In the room, from match to match. Otherwise it plays or watches one, and exits."""
    link: LinkSettings = field(default_factory=LinkSettings)
    new_lender: Callable[["Player", LendingRoom], SeatLender] | None = None
    holds: set[bytes] = field(default_factory=set)
    """The keys of the other seats that this program runs."""
    lending_room: LendingRoom | None = None
    """Set if this player is a friend in a browser, whose seat is in someone else's program."""

    @property
    def participant(self) -> Participant:
        bot = declared_name(self.bot_name) if self.bot else None
        voucher = vouch_for(self.me.key, self.lending_room.me) if self.lending_room else None
        held_by = voucher.holder if voucher else None
        return Participant(self.me, bot, self.stays, self.wait, held_by, self.holds, voucher)
