"""The header: everything that the seats agree on before a match. Its hash is the match's id."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.game import Game
from engine.options import Setup, SetupError, Sheet
from engine.registry import find_rules
from p2p.fair.hashing import digest
from p2p.identity import Identity, Name, is_signed, is_weak
from p2p.match.entries import Signed
from p2p.match.hero import Claim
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

MAX_CLOCK = 7 * 24 * 3600
Clock = Annotated[int, Meta(ge=1, le=MAX_CLOCK)]
Options = Annotated[dict[Word, bool | int | Word], Meta(max_length=32)]


class Seat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    key: Bytes32
    nonce: Bytes32
    hero: Claim | None = None


class Header(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    protocol: int
    game: Word
    rules: int
    options: Options
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    started: Count
    """Seconds since 1970 by the host's clock. Only for listing matches: nobody can check it."""
    first: SeatNumber | None = None
    cards: str | None = None
    clock: Clock | None = None
    """Seconds for a move, after which the others may stop waiting."""
    local: bool = False
    """Every seat was played in one process, so no seat is a witness to another."""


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
    if encode(header) != signed.body:  # a key given twice could mean one thing to each reader
        raise BadHeader("The header is not in its one proper form.")
    keys = [seat.key for seat in header.seats]
    if any(map(is_weak, keys)):
        raise BadHeader("A seat has a key that anyone could sign for.")
    if len(set(keys)) < len(keys):
        raise BadHeader("Two seats have the same key.")
    if not is_signed(keys[0], digest("header", signed.body), signed.signature):
        raise BadHeader("The header is not what its host signed.")
    try:
        game = find_rules(header.game, header.rules)
        setup = game.set_up(len(keys), header.options, header.first, header.cards)
    except SetupError as error:
        raise BadHeader(str(error)) from error
    if setup.options != header.options:
        raise BadHeader("The header does not spell out every option.")
    heroes = [seat.hero.key for seat in header.seats if seat.hero]
    if len(set(heroes)) < len(heroes):
        raise BadHeader("One hero cannot take two seats.")
    sheets = {n: read_claim(game, setup, n, seat) for n, seat in enumerate(header.seats, 1)}
    setup = replace(setup, sheets={n: sheet for n, sheet in sheets.items() if sheet is not None})
    return Agreement(signed, digest("match", signed.body), header, game, setup)


def hero_kind(game: Game[Any], setup: Setup, seat: int) -> str | None:
    if (kind := game.heroes.kind(setup, seat) if game.heroes else None) is None:
        return None
    name, _, variant = kind.partition("\n")
    return f"{name}-{digest('hero kind', variant.encode()).hex()[:32]}" if variant else name


def read_claim(game: Game[Any], setup: Setup, number: int, seat: Seat) -> Sheet | None:
    """The sheet that a seat brings. Whether its career bears it out is checked apart."""
    claim = seat.hero
    if (claim is None) != (hero_kind(game, setup, number) is None):
        raise BadHeader(f"Seat {number} {'cannot have' if claim else 'needs'} a hero.")
    if claim is None or game.heroes is None:
        return None
    if not claim.is_signed_for(seat.key, seat.nonce):
        raise BadHeader(f"The sheet of {claim.name} is not signed with that hero's key.")
    try:
        sheet = claim.read_sheet()
    except Malformed as error:
        raise BadHeader(f"The sheet of {claim.name} is damaged.") from error
    if sheet is not None and claim.previous is None:
        raise BadHeader(f"{claim.name} has a sheet, but has never played.")
    if reason := game.heroes.objection(setup, number, sheet):
        raise BadHeader(f"{claim.name} cannot play. {reason}")
    return sheet
