"""All that can happen to a room: its links, its timer, its player, and answers to its outputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from p2p.advice import Problem
from p2p.match.entries import LogRecord, ResignationNote
from p2p.match.header import Agreement
from p2p.match.hero import Claim
from p2p.room.commands import Command
from p2p.room.messages import Message

Career = Sequence[bytes] | None
"""The logs behind a hero, or nothing if they are too large to send."""


class Peer(Protocol):
    """The far end of one link. A room only reads these two facts, and names it in outputs."""

    key: bytes
    """Proved by the time that any message arrives."""
    is_local: bool
    """It runs in this process."""


@dataclass(frozen=True)
class Tick:
    """The room's `deadline` has come. It is also the first input to a new room."""


@dataclass(frozen=True)
class LinkOpened:
    peer: Peer


@dataclass(frozen=True)
class Received:
    peer: Peer
    message: Message


@dataclass(frozen=True)
class LinkLost:
    peer: Peer
    fault: str | None = None
    """What the peer did, if that is why we hung up. It completes "Their program ..."."""


@dataclass(frozen=True)
class DialFailed:
    problem: Problem


@dataclass(frozen=True)
class KnockAnswered:
    peer: Peer
    is_admitted: bool


@dataclass(frozen=True)
class HeroChosen:
    attempt: int
    claim: Claim | None
    career: Career = ()


@dataclass(frozen=True)
class PlayersAccepted:
    attempt: int


@dataclass(frozen=True)
class MatchDeclined:
    """Our player has no hero to bring, said no, or found that this seat's career is false."""

    attempt: int
    reason: str
    seat: int | None = None


@dataclass(frozen=True)
class LogOpened:
    """A match's log is open for writing. A resumed room gets this as its first input."""

    agreement: Agreement
    records: Sequence[LogRecord] = ()
    seed: bytes | None = None
    """Our seat's secret, if it has one and still keeps it."""
    keep_hand: bool = False
    has_resigned: bool = False
    resignation: ResignationNote | None = None
    has_moved: bool = False
    """The seat was taken on another machine, which may still be running."""


@dataclass(frozen=True)
class PastLogRead:
    peer: Peer
    match: bytes
    records: Sequence[LogRecord]


LinkEvent = LinkOpened | Received | LinkLost | DialFailed
NegotiationAnswer = HeroChosen | PlayersAccepted | MatchDeclined
Input = Tick | LinkEvent | Command | KnockAnswered | NegotiationAnswer | LogOpened | PastLogRead
