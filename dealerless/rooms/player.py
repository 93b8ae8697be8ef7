"""The player at this machine, and all that a room needs of it."""

from dataclasses import dataclass

from dealerless.runtime import Runtime
from dealerless.screens.base import Screen
from dealerless.store.folder import Store
from engine.bots import Bot
from p2p.identity import Identity
from p2p.net.sockets import Network
from p2p.room.bots import declared_name
from p2p.room.context import Participant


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

    @property
    def participant(self) -> Participant:
        bot = declared_name(self.bot_name) if self.bot else None
        return Participant(self.me, bot, self.stays, self.wait)
