"""Hash commitments, opened once all have committed: to a face-down card, or to a secret choice."""

from hashlib import shake_256

from p2p.fair.group import BadProof
from p2p.fair.hashing import digest

NONCE_SIZE = 16
_TEXT_SIZE = 800
"""Bytes. Every text is padded to this, so that its length says nothing."""
SEALED_TEXT_SIZE = NONCE_SIZE + 32 + _TEXT_SIZE


def seal(match: bytes, decision: int, seat: int, handle: int, salt: bytes) -> bytes:
    return digest("seal", match, decision, seat, handle, salt)


def seal_text(match: bytes, seat: int, nonce: bytes, key: bytes, text: str) -> bytes:
    """A commitment that its key alone opens, so a seat need save nothing to open it later.

    The hash fixes the key, and the key fixes the text that it masks. The key must never be used
    again: its seat derives it from the nonce. Naming the seat keeps anyone from copying a seal.
    """
    padded = text.encode()[:_TEXT_SIZE].ljust(_TEXT_SIZE, b"\0")
    return nonce + digest("text seal", match, seat, key) + _masked(key, padded)


def open_text(match: bytes, seat: int, sealed: bytes, key: bytes) -> str:
    """Raises BadProof."""
    if sealed[NONCE_SIZE:-_TEXT_SIZE] != digest("text seal", match, seat, key):
        raise BadProof("it is not the key that was sealed")
    return _masked(key, sealed[-_TEXT_SIZE:]).rstrip(b"\0").decode(errors="replace")


def _masked(key: bytes, data: bytes) -> bytes:
    mask = shake_256(digest("text mask", key)).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
