"""The hash function of the protocol: SHA-256, with a separate tag for each purpose."""

from hashlib import sha256


def digest(purpose: str, *parts: bytes | int) -> bytes:
    """SHA-256 of a domain tag and some parts, each prefixed by its length.

    A number counts as its eight big-endian bytes. Each purpose always has the same kinds of
    part in the same places, so two different inputs never share an encoding.
    """
    hasher = sha256()
    for part in (f"dealerless/1/{purpose}".encode(), *parts):
        data = part.to_bytes(8) if isinstance(part, int) else part
        hasher.update(len(data).to_bytes(4))
        hasher.update(data)
    return hasher.digest()
