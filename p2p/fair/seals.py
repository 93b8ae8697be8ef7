"""Face-down plays: a salted hash commitment to a handle, opened once all have committed."""

from p2p.fair.hashing import digest


def seal(match: bytes, decision: int, seat: int, handle: int, salt: bytes) -> bytes:
    return digest("seal", match, decision, seat, handle, salt)
