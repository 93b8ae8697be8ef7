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
from p2p.match.format1 import Format1, Header1
from p2p.match.formats import LOG_FORMAT, LogFormat
from p2p.match.hero import Claim
from p2p.wire import (
    MAX_SEATS,
    Bytes32,
    Clock,
    Count,
    Malformed,
    Options,
    SeatNumber,
    Word,
    decode,
    encode,
)

_FORMATS = {each.number: each for each in (Format1(), LogFormat())}


class HeaderHost(Struct, frozen=True, forbid_unknown_fields=True):
    """Who signed the header. They may sit in any seat, or in none."""

    name: Name
    key: Bytes32


class HeaderSeat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Who sits in one seat."""

    name: Name
    key: Bytes32
    nonce: Bytes32
    hero: Claim | None = None
    bot: Word | None = None
    """The name of the bot that plays this seat, as its program declared it."""
    held_by: Bytes32 | None = None
    """The key of the player whose program holds this seat's secrets, if that is someone else."""

    @property
    def program(self) -> bytes:
        """The key of whoever runs this seat."""
        return self.held_by or self.key


class Header(
    Struct,
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag_field="format",
    tag=LOG_FORMAT,
):
    """The terms of a match, as its host signs them."""

    game: Word
    rules: int
    options: Options
    host: HeaderHost
    seats: Annotated[tuple[HeaderSeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    started: Count
    """Seconds since 1970 by the host's clock. Only for listing matches: nobody can check it."""
    first: SeatNumber | None = None
    cards: str | None = None
    clock: Clock | None = None
    """Seconds for a move, after which the others may stop waiting."""
    local: bool = False
    """Every seat was played in one process, so no seat is a witness to another."""
    extras: Annotated[dict[Word, bytes], Meta(max_length=32)] = {}
    """Signed fields of later releases, each packed. A reader skips those that it does not know."""


class _FormatNumber(Struct):
    """The field that every later header keeps. Format 1 called it `protocol`."""

    format: int | None = None
    protocol: int | None = None


class BadHeader(ValueError):
    """No match can be played or checked under this header. The message says why."""


class Unsupported(BadHeader):
    """The match needs a later release, or a game that is not installed. The message says which."""


class Agreement(NamedTuple):
    """A header that has been checked, with what follows from it."""

    signed: Signed
    match: bytes
    header: Header
    game: Game[Any]
    setup: Setup
    format: LogFormat

    @property
    def host(self) -> bytes:
        """The key that signed the header."""
        return self.header.host.key

    @property
    def signers(self) -> dict[int, bytes]:
        """The keys that can sign entries, by seat. A host who has no seat signs as seat 0."""
        keys = {number: seat.key for number, seat in enumerate(self.header.seats, 1)}
        return keys if self.host in keys.values() else keys | {0: self.host}

    def seat_of(self, key: bytes) -> int | None:
        return next((n for n, seat in enumerate(self.header.seats, 1) if seat.key == key), None)


def sign_header(header: Header, host: Identity) -> Signed:
    body = encode(header)
    return Signed(body, host.sign(digest("header", body)))


def later_format(number: int) -> str:
    return (
        f"This match is in log format {number}, and this program reads up to format "
        f"{LOG_FORMAT}. Unless the file is damaged, it needs a newer Dealerless."
    )


def _find_format(number: int) -> LogFormat:
    if number > LOG_FORMAT:
        raise Unsupported(later_format(number))
    if number not in _FORMATS:
        raise BadHeader("The header is damaged.")
    return _FORMATS[number]


def format_of(body: bytes) -> int:
    """The number of the log format that a header names, or 0 if it names none."""
    try:
        named: _FormatNumber = decode(body, _FormatNumber)
    except Malformed:
        return 0
    return named.format or int(named.protocol == 1)


def decode_header(body: bytes) -> Header:
    """A header of any format as today's type, with only its shape checked. Raises `BadHeader`."""
    is_old = isinstance(_find_format(format_of(body)), Format1)
    try:
        stored = decode(body, Header1 if is_old else Header)
    except Malformed as error:
        raise BadHeader("The header is damaged.") from error
    if encode(stored) != body:  # a key given twice could mean one thing to each reader
        raise BadHeader("The header is not in its one proper form.")
    header: Header = decode(encode(stored.current_fields()), Header) if is_old else stored
    return header


def read_header(signed: Signed) -> Agreement:
    """Check a signed header. Raises `BadHeader`, or its subclass `Unsupported`."""
    header, log_format = decode_header(signed.body), _find_format(format_of(signed.body))
    _check_keys(header)
    if not is_signed(header.host.key, digest("header", signed.body), signed.signature):
        raise BadHeader("The header is not what its host signed.")
    try:
        game = find_rules(header.game, header.rules)
    except SetupError as error:
        raise Unsupported(str(error)) from error
    try:
        setup = game.set_up(len(header.seats), header.options, header.first, header.cards)
    except SetupError as error:
        raise BadHeader(str(error)) from error
    if setup.options != header.options:
        raise BadHeader("The header does not spell out every option.")
    heroes = [seat.hero.key for seat in header.seats if seat.hero]
    if len(set(heroes)) < len(heroes):
        raise BadHeader("One hero cannot take two seats.")
    sheets = {
        n: read_claim(game, setup, n, seat, log_format.allows_copies)
        for n, seat in enumerate(header.seats, 1)
    }
    setup = replace(setup, sheets={n: sheet for n, sheet in sheets.items() if sheet is not None})
    if game.is_free:
        setup = replace(setup, names=tuple(seat.name for seat in header.seats))
    return Agreement(signed, digest("match", signed.body), header, game, setup, log_format)


def _check_keys(header: Header) -> None:
    keys = [seat.key for seat in header.seats]
    if any(map(is_weak, keys)):
        raise BadHeader("A seat has a key that anyone could sign for.")
    if is_weak(header.host.key):
        raise BadHeader("The host has a key that anyone could sign for.")
    if len(set(keys)) < len(keys):
        raise BadHeader("Two seats have the same key.")
    held = {seat.key for seat in header.seats if seat.held_by}
    if held & {header.host.key, *(seat.held_by for seat in header.seats)}:
        raise BadHeader("A seat that another program holds cannot host, or hold a seat.")


def hero_kind(game: Game[Any], setup: Setup, seat: int) -> str | None:
    """The kind of hero that this seat takes, as it is stored, or nothing if it takes none."""
    if (kind := game.heroes.kind(setup, seat) if game.heroes else None) is None:
        return None
    name, _, variant = kind.partition("\n")
    return f"{name}-{digest('hero kind', variant.encode()).hex()[:32]}" if variant else name


def read_claim(
    game: Game[Any], setup: Setup, number: int, seat: HeaderSeat, allows_copies: bool = True
) -> Sheet | None:
    """The sheet that a seat brings. Whether its career bears it out is checked apart.

    A hero can start as a copy only in a home-made card set, so every standard career is whole.
    """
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
    if claim.is_copy and not (allows_copies and hero_kind(game, setup, number) != game.name):
        raise BadHeader(f"{claim.name} has a sheet, but has never played.")
    if reason := game.heroes.objection(setup, number, sheet):
        raise BadHeader(f"{claim.name} cannot play. {reason}")
    return sheet
