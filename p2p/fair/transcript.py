"""Proofs as blobs: the Fiat–Shamir transform, and the wire format that goes with it.

A blob is the prover's messages end to end: 33-byte compressed points and 32-byte big-endian
scalars. Writing or reading a message also hashes it, so no challenge can miss an earlier one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from p2p.fair.group import (
    IDENTITY,
    POINT_SIZE,
    SCALAR_SIZE,
    BadProof,
    Point,
    decode_point,
    decode_scalar,
    encode_scalar,
    scalar_from,
)
from p2p.fair.hashing import digest
from p2p.fair.parallel import Job


class Statement(NamedTuple):
    """What both sides know before the blob: the kind of proof, its context and its points."""

    purpose: str
    context: bytes
    points: Iterable[Point]


class Transcript:
    """A hash chain over a statement and the messages so far."""

    def __init__(self, statement: Statement) -> None:
        self._state = digest(statement.purpose, statement.context, *map(bytes, statement.points))
        self._unhashed: list[bytes] = []

    def challenge(self) -> int:
        """A nonzero scalar that depends on everything so far, earlier challenges included."""
        self._state = digest("challenge", self._state, b"".join(self._unhashed))
        self._unhashed.clear()
        return scalar_from(self._state)


class ProofWriter(Transcript):
    """The prover's side."""

    def __init__(self, statement: Statement) -> None:
        super().__init__(statement)
        self._messages: list[bytes] = []

    def write_points(self, *points: Point) -> None:
        if IDENTITY in points:
            raise ValueError("the identity cannot be sent")
        self._write(b"".join(map(bytes, points)))

    def write_scalars(self, *scalars: int) -> None:
        self._write(b"".join(map(encode_scalar, scalars)))

    def blob(self) -> bytes:
        return b"".join(self._messages)

    def _write(self, message: bytes) -> None:
        self._messages.append(message)
        self._unhashed.append(message)


class ProofReader(Transcript):
    """The verifier's side, for a blob that must hold exactly so many points and scalars."""

    def __init__(self, statement: Statement, blob: bytes, *, points: int, scalars: int) -> None:
        if len(blob) != points * POINT_SIZE + scalars * SCALAR_SIZE:
            raise BadProof("the proof has the wrong length")
        super().__init__(statement)
        self._blob = blob
        self._offset = 0

    def read_points(self, count: int) -> list[Point]:
        return [decode_point(self._read(POINT_SIZE)) for _ in range(count)]

    def read_many_points(self, job: Job, count: int) -> list[Point]:
        """Each costs a square root."""
        return job.each(decode_point, [self._read(POINT_SIZE) for _ in range(count)])

    def read_scalars(self, count: int) -> list[int]:
        return [decode_scalar(self._read(SCALAR_SIZE)) for _ in range(count)]

    def require(self, holds: bool, failure: str) -> None:
        """Refuse the proof unless one of the verifier's equations holds."""
        if not holds:
            raise BadProof(failure)

    def _read(self, size: int) -> bytes:
        message = self._blob[self._offset : self._offset + size]
        self._offset += size
        self._unhashed.append(message)
        return message
