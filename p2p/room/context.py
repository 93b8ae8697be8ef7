"""What the parts of one room share: its own player, the time, and the outputs so far."""

from collections.abc import Container
from typing import NamedTuple

from p2p.advice import Problem
from p2p.identity import Identity
from p2p.room.inputs import Peer
from p2p.room.messages import Message, Voucher
from p2p.room.outputs import Output, Send


class Participant(NamedTuple):
    """The player that a room acts for."""

    identity: Identity
    bot: str | None = None
    """The name of the bot that makes this seat's moves."""
    stays: bool = False
    """From match to match. Otherwise it plays or watches one, and goes."""
    wait: float | None = None
    """Seconds to wait for someone who is needed and absent. With none, the player decides."""
    held_by: bytes | None = None
    """The key of the player whose program this runs in, if that is someone else."""
    holds: Container[bytes] = ()
    """As a guest: the keys of the other seats that this program runs. It may be a live view."""
    voucher: Voucher | None = None
    """From its holder, unless it is a bot, which the host seated and so knows of."""


class NotAllowed(Problem):
    """Our player's command cannot be carried out now. The room goes on."""


class Context:
    def __init__(self, player: Participant) -> None:
        self.player = player
        self.me = player.identity
        self.now = 0.0
        self.outputs: list[Output] = []
        self.deadline: float | None = None

    def emit(self, output: Output) -> None:
        self.outputs.append(output)

    def send(self, peer: Peer, message: Message) -> None:
        self.outputs.append(Send(peer, message))

    def has_passed(self, time: float | None) -> bool:
        """Whether a time has come. If it is still to come, the room asks for a tick by then."""
        if time is None:
            return False
        if time > self.now:
            self.deadline = min(time, self.deadline or time)
        return time <= self.now


class RateLimit:
    """Allows a burst at once, and after that one every so many seconds."""

    def __init__(self, burst: int, seconds: float = 1) -> None:
        self._burst = burst
        self._seconds = seconds
        self._full_at = 0.0

    def allows(self, now: float) -> bool:
        full_at = max(self._full_at, now) + self._seconds
        if allowed := full_at - now <= self._burst * self._seconds:
            self._full_at = full_at
        return allowed
