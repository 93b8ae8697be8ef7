"""What can go wrong between peers. Each message is a sentence for the player."""

from p2p.advice import Notice, Problem


class BadAddress(Problem, ValueError):
    """An address or invite is mistyped."""


class NetError(Problem):
    """A table could not be opened, reached or kept."""


class PeerLeft(NetError):
    """The link to a peer has closed."""


class Refused(NetError):
    """The host answered, and said no."""


class FalseStart(NetError):
    """A match was saved, but its log is still empty, so nothing of it need be kept."""


class CalledOff(NetError):
    """A match was not started, though the table could try another."""

    def __init__(self, reason: Notice, again: bool = False) -> None:
        super().__init__(reason)
        self.again = again
        """Nobody objected to it. Someone left, so the rest can wait for another player."""
