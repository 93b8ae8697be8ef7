"""The header: everything that the seats agree on before a match. Its hash is the match's id."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from engine.game import Game
from engine.options import Setup, SetupError, Value
from engine.registry import find_rules
from p2p.entries import Signed
from p2p.fair.hashing import digest
from p2p.identity import MAX_NAME, Identity, is_signed, is_weak
from p2p.wire import (
    MAX_SEATS,
    PROTOCOL,
    Bytes32,
    Count,
    Malformed,
    SeatNumber,
    Word,
    decode,
    encode,
)

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Options = Annotated[dict[Word, Value], Meta(max_length=32)]


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    key: Bytes32
    nonce: Bytes32


class Header(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    protocol: int
    game: Word
    rules: int
    options: Options
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    started: Count
    """Seconds since 1970 by the host's clock. Only for listing matches: nobody can check it."""
    first: SeatNumber | None = None


class Version(Struct):
    """The one field that every later protocol keeps, so that a mismatch can be explained."""

    protocol: int


class BadHeader(ValueError):
    """No match can be played or checked under this header. The message says why."""


class Agreement(NamedTuple):
    """A header that has been checked, with what follows from it."""

    signed: Signed
    match: bytes
    header: Header
    game: Game[Any]
    setup: Setup

    def seat_of(self, key: bytes) -> int | None:
        return next((n for n, seat in enumerate(self.header.seats, 1) if seat.key == key), None)


def sign_header(header: Header, host: Identity) -> Signed:
    body = encode(header)
    return Signed(body, host.sign(digest("header", body)))


def read_header(signed: Signed) -> Agreement:
    try:
        protocol = decode(signed.body, Version).protocol
        if protocol != PROTOCOL:
            raise BadHeader(
                f"The match uses protocol {protocol}, and this program has protocol {PROTOCOL}."
            )
        header: Header = decode(signed.body, Header)
    except Malformed as error:
        raise BadHeader("The header is damaged.") from error
    keys = [seat.key for seat in header.seats]
    if any(map(is_weak, keys)):
        raise BadHeader("A seat has a key that anyone could sign for.")
    if len(set(keys)) < len(keys):
        raise BadHeader("Two seats have the same key.")
    if not is_signed(keys[0], digest("header", signed.body), signed.signature):
        raise BadHeader("The header is not what its host signed.")
    try:
        game = find_rules(header.game, header.rules)
        setup = game.set_up(len(keys), header.options, header.first)
    except SetupError as error:
        raise BadHeader(str(error)) from error
    if setup.options != header.options:
        raise BadHeader("The header does not spell out every option.")
    return Agreement(signed, digest("match", signed.body), header, game, setup)
