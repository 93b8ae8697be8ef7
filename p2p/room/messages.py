"""What peers send each other. Each message is a msgpack map with a `type`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from p2p.identity import Name
from p2p.match.entries import Intent, ResignationNote, Signed, Switches
from p2p.match.hero import Claim
from p2p.room.state import MAX_PEOPLE, ProgramId, RoomState, Seats
from p2p.wire import PROTOCOL, Bytes32, Count, Malformed, SeatNumber, Signature, Word, decode

MAX_REASON = 500
MAX_CHAT = 500
MAX_BATCH = 4096
Reason = Annotated[str, Meta(max_length=MAX_REASON)]


class _Message(Struct, frozen=True, tag=str.lower):
    pass


# Getting in, and going.


class Voucher(Struct, frozen=True):
    """A player's signed word that their program holds the seat of whoever presents it."""

    holder: Bytes32
    signature: Signature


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
    program: ProgramId | None = None
    is_redial: bool = False
    """This run of the program has been in the room before."""
    stays: bool = False
    """It will wait in the room for a seat. Otherwise it wants one now, or a refusal."""
    bot: Word | None = None
    voucher: Voucher | None = None


class Why(StrEnum):
    """A host's reasons for a refusal."""

    PROTOCOL = "protocol"
    RULES = "rules"
    INVITE = "invite"
    WATCH_ONLY = "watch-only"
    DECLINED = "declined"
    TABLE_FULL = "full"
    ROOM_FULL = "room-full"
    NO_SPECTATORS = "unwatched"
    TOO_MANY_SPECTATORS = "crowded"
    NO_BOTS = "no-bots"
    SEATED = "seated"
    OTHER_MATCH = "match"
    DISPLACED = "displaced"
    TURNED_OUT = "turned-out"
    HOLDER = "holder"


class Refusal(_Message, frozen=True):
    """The host will not have this guest. Later protocols keep this message too."""

    reason: Word
    protocol: int = PROTOCOL
    game: Word = ""
    rules: int = 0


class Nonce(_Message, frozen=True):
    """For the safety phrase: the host's, and then the guest's."""

    nonce: Bytes32


class Goodbye(_Message, frozen=True):
    """The sender is quitting, and has not been cut off."""

    closes_room: bool = False


class Ping(_Message, frozen=True):
    """Keeps a quiet link open. It never reaches a room."""


# In the room.


class RoomUpdate(_Message, frozen=True):
    """The room as it now stands. The first one admits a guest."""

    state: RoomState
    has_same_cards: bool = False
    """The card set is left out of the terms, since it is large and has not changed."""


class Ready(_Message, frozen=True):
    """A yes to one revision of the terms. The nonce goes into the header."""

    revision: Count
    nonce: Bytes32
    last_match: Bytes32 | None
    """If every player names the same one, the first turn passes to the next seat."""


class NotReady(_Message, frozen=True):
    pass


class WantSeat(_Message, frozen=True):
    wants_seat: bool


class Chat(_Message, frozen=True):
    """A line of chat, signed by its speaker since the host passes it on."""

    key: Bytes32
    number: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    """Only ever grows."""
    listeners: Annotated[tuple[ProgramId, ...], Meta(max_length=MAX_PEOPLE)]
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
    signature: Signature


# Agreeing a match.


class HeroClaim(_Message, frozen=True):
    """The hero that a guest brings, if its seat takes one."""

    attempt: Count
    claim: Claim | None


class Proposal(_Message, frozen=True):
    attempt: Count
    header: Signed


class CareerPart(_Message, frozen=True):
    """A piece of the packed logs behind a seat's hero. The host passes it on."""

    attempt: Count
    seat: SeatNumber
    data: bytes
    is_last: bool


class Accept(_Message, frozen=True):
    """From a guest, that it accepts the heroes. From the host, that everyone has."""

    attempt: Count


class Stored(_Message, frozen=True):
    """The guest has saved the match."""

    attempt: Count


class CallOff(_Message, frozen=True):
    """From a guest, that it will not play this match. From the host, that nobody will."""

    attempt: Count
    reason: Reason
    culprit: Bytes32 | None = None
    """Who declined, or whose hero is refused."""


NegotiationMessage = HeroClaim | Proposal | CareerPart | Accept | Stored | CallOff


# In a match.


class Begin(_Message, frozen=True):
    """This match is being played: every seat has saved it, and so has the host."""

    header: Signed


class Append(_Message, frozen=True):
    match: Bytes32
    entries: Annotated[tuple[Signed, ...], Meta(max_length=MAX_BATCH)]


class Resign(_Message, frozen=True):
    match: Bytes32
    note: ResignationNote


class ForOrderer(_Message, frozen=True):
    """At a free table: something for the seat that orders the actions to enter."""

    match: Bytes32
    item: Intent | Switches


class Have(_Message, frozen=True):
    """How long the sender's chain is. The answer is what it lacks."""

    match: Bytes32
    position: Count
    head: Bytes32


class CaughtUp(_Message, frozen=True):
    """The receiver now has every entry that the sender knows of."""

    match: Bytes32
    elapsed: Annotated[float, Meta(ge=0, le=2**32)] = 0
    """From the host: the seconds for which the seat that is due has been so."""


class Probe(_Message, frozen=True):
    """Asks whether the sender still speaks for its seat. The peer sends it back as a reply."""

    match: Bytes32
    sent_at: float
    position: Count
    is_reply: bool = False


class Vote(_Message, frozen=True):
    """The seats that the sender would play on without. It is signed while one of them is due."""

    match: Bytes32
    seats: Seats
    signature: Signature | None = None


class Withdraw(_Message, frozen=True):
    """The guest will play no more of this match, though it stays in the room."""

    match: Bytes32


class MatchOver(_Message, frozen=True):
    """The host has sent all that it has of this match, and is no longer playing it."""

    match: Bytes32
    is_kept: bool = True
    """The host has a log of it, even if an empty one. So another seat may have signed."""


MatchMessage = Append | Resign | ForOrderer | Have | CaughtUp | Probe | Vote | Withdraw | MatchOver

Message = (
    (Hello | Refusal | Nonce | Goodbye | Ping)
    | (RoomUpdate | Ready | NotReady | WantSeat | Chat | Begin)
    | NegotiationMessage
    | MatchMessage
)


class _AnyHello(Struct):
    protocol: int


def read_message(frame: bytes) -> Message:
    """Raises `Malformed`, except for a greeting in another protocol, which deserves an answer."""
    try:
        message: Message = decode(frame, Message)
    except Malformed:
        message = Hello(decode(frame, _AnyHello).protocol)
        if message.protocol == PROTOCOL:
            raise
    return message
