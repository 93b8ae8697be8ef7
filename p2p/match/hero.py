"""A hero's claim on a seat: its sheet and its previous match, signed with its own key."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.options import Sheet
from p2p.fair.hashing import digest
from p2p.identity import Identity, Name, is_signed, is_weak
from p2p.wire import Bytes32, Signature, Word, decode, encode

MAX_SHEET = 24 * 1024

_Plain = int | bool | Word | None
SheetShape = dict[Word, _Plain | list[_Plain | list[_Plain]]]


class Claim(Struct, frozen=True, forbid_unknown_fields=True):
    """The hero that a seat brings, signed with the hero's own key."""

    name: Name
    key: Bytes32
    sheet: Annotated[bytes, Meta(max_length=MAX_SHEET)]
    """Packed, since the signature covers these very bytes. A new hero's is nil."""
    previous: Bytes32 | None
    signature: Signature

    @property
    def is_copy(self) -> bool:
        """Whether it starts its career with a sheet, as a copy of another hero does."""
        return self.previous is None and self.read_sheet() is not None

    def read_sheet(self) -> Sheet | None:
        sheet: Sheet | None = decode(self.sheet, SheetShape | None)
        return sheet

    def is_signed_for(self, player: bytes, nonce: bytes) -> bool:
        message = _message(self.name, self.sheet, self.previous, player, nonce)
        return not is_weak(self.key) and is_signed(self.key, message, self.signature)


def make_claim(
    hero: Identity, sheet: Sheet | None, previous: bytes | None, player: bytes, nonce: bytes
) -> Claim:
    """A claim that lends the hero to one player's key for the one match that has this nonce."""
    packed = encode(sheet)
    signature = hero.sign(_message(hero.name, packed, previous, player, nonce))
    return Claim(hero.name, hero.key, packed, previous, signature)


def _message(name: str, sheet: bytes, previous: bytes | None, player: bytes, nonce: bytes) -> bytes:
    return digest("hero", name.encode(), sheet, previous or b"", player, nonce)
