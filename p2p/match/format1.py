"""Log format 1, in which old logs are still audited and old matches resumed. Never change it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from p2p.fair.hashing import digest
from p2p.identity import Name
from p2p.match.entries import ResignationNote
from p2p.match.formats import LogFormat
from p2p.match.hero import Claim
from p2p.wire import Bytes32, Clock, Count, Options, SeatNumber, Word


class _Seat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    key: Bytes32
    nonce: Bytes32
    hero: Claim | None = None


class Header1(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    protocol: int
    """The format's number, which was then the wire protocol's too."""
    game: Word
    rules: int
    options: Options
    seats: Annotated[tuple[_Seat, ...], Meta(min_length=1, max_length=6)]
    started: Count
    first: SeatNumber | None = None
    cards: str | None = None
    clock: Clock | None = None
    local: bool = False

    def current_fields(self) -> dict[str, object]:
        """The fields of today's `Header` that mean the same. Seat 1 was always the host."""
        fields = asdict(self) | {"host": {"name": self.seats[0].name, "key": self.seats[0].key}}
        del fields["protocol"]
        return fields


class Format1(LogFormat):
    number = 1
    binds_resignations = False
    binds_votes = False
    settles_early = False
    allows_copies = False
    audit_blames_outsiders = True

    def vote_message(self, match: bytes, head: bytes, seats: bytes, entered_by: int) -> bytes:
        return digest("removal", match, head, seats)

    def resignation_message(self, match: bytes, note: ResignationNote) -> bytes:
        return digest("resignation", match, note.seat)

    def secret_inputs(self, *history: bytes | int) -> tuple[bytes | int, ...]:
        return ()
