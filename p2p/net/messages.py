"""What peers send each other. Each message is a msgpack map with a `type`."""

from typing import Annotated

from msgspec import Meta, Struct

from p2p.entries import Resignation, Signed
from p2p.header import Name, Options, Version
from p2p.wire import PROTOCOL, Bytes32, Count, Malformed, SeatNumber, Word, decode


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    """Opens every connection. Later protocols keep `protocol`, and may change all the rest."""

    protocol: int
    name: Name = "Someone"
    rules: Annotated[tuple[tuple[Word, Count], ...], Meta(max_length=256)] = ()
    secret: bytes | None = None
    commitment: Bytes32 | None = None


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


class Ready(_Message, frozen=True):
    """A player wants a match. A guest's nonce goes into its header."""

    nonce: Bytes32


class Start(_Message, frozen=True):
    header: Signed


class Append(_Message, frozen=True):
    entry: Signed


class Resign(_Message, frozen=True):
    note: Resignation


Message = Hello | Refusal | Nonce | Welcome | Ready | Start | Append | Resign


def read_message(frame: bytes) -> Message:
    """Raises `Malformed`, except for a greeting in another protocol, which deserves an answer."""
    try:
        message: Message = decode(frame, Message)
    except Malformed:
        message = Hello(decode(frame, Version).protocol)
        if message.protocol == PROTOCOL:
            raise
    return message
