"""What peers send each other. Each message is a msgpack map with a `type`."""

from typing import Annotated

from msgspec import Meta, Struct

from p2p.identity import Name
from p2p.match.entries import LogRecord, ResignationNote, Signed
from p2p.match.header import Clock, Options
from p2p.match.hero import Claim
from p2p.wire import (
    MAX_SEATS,
    PROTOCOL,
    Bytes32,
    Count,
    Malformed,
    SeatNumber,
    Signature,
    Word,
    decode,
)

MAX_REASON = 500
MAX_CHAT = 500
Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Version(Struct):
    """The one field that every later protocol keeps, so that a mismatch can be explained."""

    protocol: int


class Hello(_Message, frozen=True):
    """Opens every connection. Later protocols keep `protocol`, and may change all the rest."""

    protocol: int
    name: Name = "Someone"
    rules: Annotated[tuple[tuple[Word, Count], ...], Meta(max_length=256)] = ()
    secret: bytes | None = None
    commitment: Bytes32 | None = None
    resume: Bytes32 | None = None
    """The match in which the sender already has a seat."""
    watch: bool = False


class Refusal(_Message, frozen=True):
    """Later protocols keep this message too. The guest's own program puts it into words."""

    reason: Word
    protocol: int
    game: Word = ""
    rules: int = 0


class Nonce(_Message, frozen=True):
    """For the safety phrase: the host's, and then the guest's."""

    nonce: Bytes32


class Welcome(_Message, frozen=True):
    name: Name
    game: Word
    rules: Count
    options: Options
    seats: SeatNumber
    cards: str | None = None
    clock: Clock | None = None


class Admitted(_Message, frozen=True):
    """To a spectator, or to a player who is back. The header tells them the rest."""


class Ping(_Message, frozen=True):
    pass


class Roster(_Message, frozen=True):
    """Who is at the table, in seat order."""

    names: Annotated[tuple[Name, ...], Meta(max_length=MAX_SEATS)]


class Ready(_Message, frozen=True):
    """A player wants a match with these options. The nonce and the hero go into its header."""

    nonce: Bytes32
    options: Options
    hero: Claim | None = None


class Wants(_Message, frozen=True):
    """The host's word that a player is ready."""

    name: Name
    options: Options


class Start(_Message, frozen=True):
    header: Signed


class CareerPart(_Message, frozen=True):
    """A piece of the packed logs behind a seat's hero. The host passes it on."""

    match: Bytes32
    seat: SeatNumber
    data: bytes
    is_last: bool


class Accept(_Message, frozen=True):
    """From a guest, that it accepts the heroes. From the host, that everyone has."""

    match: Bytes32


class Stored(_Message, frozen=True):
    """From a guest, that it has saved the match. From the host, that everyone has."""

    match: Bytes32


class CallOff(_Message, frozen=True):
    reason: Annotated[str, Meta(max_length=MAX_REASON)]
    again: bool = False


class Append(_Message, frozen=True):
    entries: tuple[Signed, ...]


class Resign(_Message, frozen=True):
    note: ResignationNote


class Have(_Message, frozen=True):
    """How long the sender's chain is, on meeting again. The answer is what it lacks."""

    position: Count
    head: Bytes32


class CaughtUp(_Message, frozen=True):
    """The receiver now has every entry that the sender knows of."""


class Farewell(_Message, frozen=True):
    """From a guest that is out. The host echoes it, having saved all that came before."""


class Presence(_Message, frozen=True):
    """The host's word on who is away, and who would play on without them."""

    away: Seats
    voted: Seats


class Vote(_Message, frozen=True):
    seats: Seats
    signature: Signature


class Chat(_Message, frozen=True):
    """Signed by its seat, since the host passes it on. `number` only ever grows."""

    match: Bytes32
    seat: SeatNumber
    number: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
    signature: Signature


class Seen(_Message, frozen=True):
    """A spectator has this many of a match's records, and is ready for more."""

    match: Bytes32
    count: Count


class Records(_Message, frozen=True):
    records: tuple[LogRecord, ...]


Message = (
    (Hello | Refusal | Nonce | Welcome | Admitted | Ping)
    | (Roster | Ready | Wants | Start | CareerPart | Accept | Stored | CallOff)
    | (Append | Resign | Have | CaughtUp | Farewell | Presence | Vote)
    | (Chat | Seen | Records)
)


def read_message(frame: bytes) -> Message:
    """Raises `Malformed`, except for a greeting in another protocol, which deserves an answer."""
    try:
        message: Message = decode(frame, Message)
    except Malformed:
        message = Hello(decode(frame, Version).protocol)
        if message.protocol == PROTOCOL:
            raise
    return message
