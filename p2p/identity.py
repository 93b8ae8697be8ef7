"""Who a player is: a lasting Ed25519 key, and a name that anyone could take."""

import unicodedata
from base64 import b32encode
from typing import Annotated

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta

from p2p.fair.hashing import digest

MAX_NAME = 64
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]

_FIELD = 2**255 - 19
_ORDER_8_Y = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
_SMALL_ORDER_Y = frozenset({0, 1, _FIELD - 1, _ORDER_8_Y, _FIELD - _ORDER_8_Y})


class Identity:
    def __init__(self, seed: bytes, name: str) -> None:
        self.private_key = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self.private_key.public_key().public_bytes_raw()
        self.name = name

    def sign(self, message: bytes) -> bytes:
        return self.private_key.sign(message)


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def is_weak(key: bytes) -> bool:
    """Whether anyone could sign for this key. The library accepts such keys, so we must not."""
    y = int.from_bytes(key, "little") % 2**255
    return y >= _FIELD or y in _SMALL_ORDER_Y


def fingerprint(key: bytes) -> str:
    """100 bits of a key's hash, short enough to read aloud."""
    letters = b32encode(digest("fingerprint", key)).decode().lower()
    return "-".join(letters[start : start + 5] for start in range(0, 20, 5))


def tidy_name(typed: str) -> str:
    """A name as it goes into a match. Raises `ValueError`, saying why, if it cannot."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 1 <= len(name) <= MAX_NAME:
        raise ValueError(f"A name needs 1 to {MAX_NAME} characters.")
    if any(unicodedata.category(character) == "Cs" for character in name):
        raise ValueError("That name is not valid text in this terminal's encoding.")
    return name
