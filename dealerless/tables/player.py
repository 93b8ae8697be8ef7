"""Who sits down, and with what."""

from dataclasses import dataclass

from dealerless.runtime import Runtime
from dealerless.screen import Screen
from dealerless.store.folder import Store
from engine.bots import Bot
from p2p.identity import Identity
from p2p.net.sockets import Network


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
    quick_pass: bool = False
    keep_hand: bool = False
    wait: float | None = None
    """Seconds to wait for someone who is away. With none, the screen's user decides."""
