"""Typed msgpack. What is signed or hashed is kept as its exact bytes."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta

PROTOCOL = 2
"""The version of the messages between peers. Logs and rules have versions of their own."""
MAX_SEATS = 8
MAX_BODY = 4 * 2**20
"""Bytes in a header or an entry. A header may hold the largest deck of a free table."""
MAX_LOG = 64 * 2**20
"""Bytes. A match to 50 frags takes about one megabyte."""
MAX_CHAIN = MAX_LOG - 2 * MAX_BODY
"""Of those, for the header and entries. A full log can still take the record that closes it."""
PIECE_BYTES = 256 * 1024
"""What can be split is sent in pieces of about this size."""
MAX_CLOCK = 7 * 24 * 3600

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Body = Annotated[bytes, Meta(max_length=MAX_BODY)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
SeatOrHost = Annotated[int, Meta(ge=0, le=MAX_SEATS)]
"""0 is a host who has no seat."""
Word = Annotated[str, Meta(max_length=80)]
Clock = Annotated[int, Meta(ge=1, le=MAX_CLOCK)]
Options = Annotated[dict[Word, bool | int | Word], Meta(max_length=32)]

encode = msgspec.msgpack.encode


class Malformed(ValueError):
    """Some bytes are not of the expected shape."""


def decode(data: bytes, shape: Any) -> Any:
    """The shape bounds the nesting, and admits no extension types and no `true` for 1."""
    try:
        return _decoder(shape).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from error


@cache
def _decoder(shape: Any) -> "msgspec.msgpack.Decoder[Any]":
    """Working out a shape costs far more than decoding by it."""
    return msgspec.msgpack.Decoder(shape)
