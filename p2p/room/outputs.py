"""All that a room asks of the world: things to save, to send, to ask and to show.

Of one input's outputs, every `Save` must be done before any of the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from engine.game import Game
from engine.options import Setup
from p2p.advice import Notice, Problem
from p2p.match.entries import LogRecord, ResignationNote
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.inputs import Career, Peer
from p2p.room.messages import Message
from p2p.room.state import RoomState

# Things to save.


@dataclass(frozen=True)
class OpenLog:
    """Answered by `LogOpened`, before any other input."""

    agreement: Agreement
    is_new: bool
    """We have just agreed to it. Otherwise it is under way, and we may hold some of it."""


@dataclass(frozen=True)
class SaveRecords:
    records: Sequence[LogRecord]


@dataclass(frozen=True)
class ReplaceLog:
    """The open log has forked, and gives way to the others'. Any hero's outcome follows it."""

    agreement: Agreement
    records: Sequence[LogRecord]
    forgets_secret: bool
    """Whether to delete our seat's secret. That comes first, so no crash leaves it able to sign."""


@dataclass(frozen=True)
class SaveResignation:
    """A resignation has no place in the log until it is entered, so it is saved apart."""

    note: ResignationNote


class LogFate(Enum):
    """What is kept of a match once we stop playing it."""

    UNDECIDED = auto()
    """The log and the secret, to resume with."""
    STILL_NEEDED = auto()
    """The same, though our hero has its outcome: the others may need this seat again."""
    ENDED = auto()
    """The log alone."""
    NEVER_BEGAN = auto()
    """Nothing."""


@dataclass(frozen=True)
class CloseLog:
    fate: LogFate


@dataclass(frozen=True)
class ReadPastLog:
    """Answered by `PastLogRead`. An earlier room's match is read only for one of its players."""

    peer: Peer
    match: bytes


Save = OpenLog | SaveRecords | ReplaceLog | SaveResignation | CloseLog | ReadPastLog


# The network.


@dataclass(frozen=True)
class Send:
    peer: Peer
    message: Message


@dataclass(frozen=True)
class HangUp:
    """Close a link once what was sent has gone. `LinkLost` follows."""

    peer: Peer


@dataclass(frozen=True)
class CutOff:
    """Close a link now. `LinkLost` follows, with this fault."""

    peer: Peer
    fault: str | None = None


@dataclass(frozen=True)
class RaiseLimits:
    """This peer is in the room, so it may send more than a stranger may."""

    peer: Peer


@dataclass(frozen=True)
class Dial:
    """Reach a host with one of these keys, if any. Answered by `LinkOpened` or `DialFailed`."""

    keys: tuple[bytes, ...]


@dataclass(frozen=True)
class StartBot:
    """Run a bot as a guest, on a link within this process."""

    bot: str
    name: str
    seed: bytes


NetworkAction = Send | HangUp | CutOff | RaiseLimits | Dial | StartBot


# Questions, which stay open while the room goes on.


@dataclass(frozen=True)
class Knock:
    """Someone without an invite asks to come in. Answered by `KnockAnswered`."""

    peer: Peer
    name: str
    phrase: str
    only_to_watch: bool


@dataclass(frozen=True)
class ChooseHero:
    """Answered by `HeroChosen` or `MatchDeclined`."""

    attempt: int
    game: Game[Any]
    setup: Setup
    seat: int
    nonce: bytes


@dataclass(frozen=True)
class CheckPlayers:
    """Audit these seats' careers. Answered by `PlayersAccepted` or `MatchDeclined`."""

    attempt: int
    agreement: Agreement
    careers: Mapping[int, Career]


@dataclass(frozen=True)
class DropQuestion:
    """This peer's knock needs no answer. With no peer, the question about the match needs none."""

    peer: Peer | None = None


Question = Knock | ChooseHero | CheckPlayers


# Things to show.


class MatchStatus(NamedTuple):
    """What stands in the way of play. The default is that nothing does."""

    no_host: bool = False
    host_left: bool = False
    host_stopped: bool = False
    """The host is in the room, but has stopped playing this match."""
    away: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    overdue: int | None = None
    """The seat whose clock has run out, which may be our own."""
    catching_up: bool = False
    is_forked: bool = False
    """Our copy and the host's went different ways at a removal, and neither can give way yet."""
    is_resigning: bool = False
    can_abandon: bool = False
    can_claim: bool = False
    """Our win is certain, and a seat withholds what is left. To abandon now is to take the win."""
    can_remove: bool = False
    voted: tuple[int, ...] = ()
    unwanted: tuple[int, ...] = ()
    """The absent seats that our own player has agreed to remove."""
    trouble: Notice = ""


@dataclass(frozen=True)
class ShowRoom:
    state: RoomState
    is_connected: bool


@dataclass(frozen=True)
class ShowMatch:
    """We are playing or watching this match from now on. After `ReplaceLog`, it comes again."""

    agreement: Agreement
    seat: int | None
    is_underway: bool


@dataclass(frozen=True)
class ShowUpdate:
    update: Update


@dataclass(frozen=True)
class ShowClock:
    """When the seat that is due runs out of time."""

    deadline: float | None


@dataclass(frozen=True)
class ShowStatus:
    status: MatchStatus


@dataclass(frozen=True)
class ShowEnd:
    """We have stopped playing or watching: with an outcome, or else for this problem."""

    referee: Referee
    problem: Problem | None


@dataclass(frozen=True)
class ShowChat:
    key: bytes
    name: str
    text: str


@dataclass(frozen=True)
class ShowPhrase:
    phrase: str


@dataclass(frozen=True)
class ShowNotice:
    notice: Notice


@dataclass(frozen=True)
class ShowRefusal:
    """Why our player's command was not carried out."""

    reason: Notice


Show = (ShowRoom | ShowMatch | ShowUpdate | ShowClock | ShowStatus | ShowEnd) | (
    ShowChat | ShowPhrase | ShowNotice | ShowRefusal
)


@dataclass(frozen=True)
class Closed:
    """The room's last output. Its links are to be told goodbye, and closed."""

    problem: Problem | None = None


Output = Save | NetworkAction | Question | DropQuestion | Show | Closed
