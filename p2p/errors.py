"""What can go wrong between peers. Each message is a sentence for the player."""

from p2p.advice import Notice, Problem


class BadAddress(Problem, ValueError):
    """An address or invite is mistyped."""


class NetError(Problem):
    """A room could not be opened, reached or kept."""


class Refused(NetError):
    """The host answered, and said no."""


class CalledOff(NetError):
    """A match was not started."""


class Paused(NetError):
    """The match has no result yet, and can be resumed."""


class Left(Paused):
    """The match is paused because our player or the host chose to go."""


class Stopped(NetError):
    """The match has no result, and its log is closed: it cannot be resumed."""


class Cheated(Stopped):
    """The match is stopped, and its log proves that this seat broke the protocol or the rules."""

    def __init__(self, seat: int, *sentences: Notice) -> None:
        super().__init__(*sentences)
        self.seat = seat
