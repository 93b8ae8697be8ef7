"""The group in which cards are hidden: secp256k1, written additively.

Functions named `secret_...` multiply in constant time and the others do not. Only the
multiplication is covered: Python's own integer arithmetic makes no such promise.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from btclib_secp256k1 import ecdh, keys

from p2p.fair.hashing import digest

ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
POINT_SIZE = 33
SCALAR_SIZE = 32


class BadProof(Exception):
    """A blob is malformed or proves nothing. The message is a clause naming what failed."""


@dataclass(frozen=True, slots=True, repr=False)
class Point:
    """An element of the group. Get one from this module's functions, not the constructor."""

    # Uncompressed, so that using it costs no square root. The library has no identity: None.
    _sec: bytes | None

    def __add__(self, other: "Point") -> "Point":
        return total((self, other))

    def __neg__(self) -> "Point":
        if self._sec is None:
            return self
        return Point(keys.pubkey_negate(self._sec, compressed=False))

    def __sub__(self, other: "Point") -> "Point":
        return self + -other

    def __bytes__(self) -> bytes:
        """The compressed form. The identity gives zeros, which hash but never decode."""
        if self._sec is None:
            return bytes(POINT_SIZE)
        return (2 + (self._sec[-1] & 1)).to_bytes() + self._sec[1:POINT_SIZE]

    def __repr__(self) -> str:
        return f"<Point {bytes(self).hex()}>"


IDENTITY = Point(None)
G = Point(keys.pubkey_from_prvkey(1, compressed=False))


def decode_point(data: bytes) -> Point:
    """The inverse of `bytes(point)`, for every point but the identity."""
    if len(data) != POINT_SIZE:
        raise BadProof("a point has the wrong length")
    try:
        return Point(keys.reserialize(data, compressed=False))
    except ValueError:
        raise BadProof("a point is not on the curve") from None


def encode_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SCALAR_SIZE)


def decode_scalar(data: bytes) -> int:
    if len(data) != SCALAR_SIZE:
        raise BadProof("a scalar has the wrong length")
    scalar = int.from_bytes(data)
    if scalar >= ORDER:
        raise BadProof("a scalar is out of range")
    return scalar


def hash_to_point(purpose: str, *parts: bytes | int) -> Point:
    """A point whose discrete log nobody knows. Its running time varies: public inputs only."""
    seed = digest(purpose, *parts)
    candidates = (b"\x02" + digest("point", seed, attempt) for attempt in count())
    return decode_point(next(filter(keys.pubkey_verify, candidates)))


def scalar_from(seed: bytes) -> int:
    """A nonzero scalar from 32 bytes. ORDER is so near 2**256 that the bias is below 2**-127."""
    if len(seed) != SCALAR_SIZE:
        raise ValueError(f"a seed has {SCALAR_SIZE} bytes, not {len(seed)}")
    return 1 + int.from_bytes(digest("scalar", seed)) % (ORDER - 1)


def random_scalar() -> int:
    """A nonzero scalar, fresh from the operating system."""
    return 1 + secrets.randbelow(ORDER - 1)


def random_scalars(size: int) -> list[int]:
    return [random_scalar() for _ in range(size)]


def total(points: Iterable[Point]) -> Point:
    terms = [point._sec for point in points if point._sec is not None]
    if len(terms) < 2:
        return Point(terms[0]) if terms else IDENTITY
    return Point(keys.pubkey_sum(terms, compressed=False))


def secret_times(scalar: int, point: Point) -> Point:
    """scalar * point, in constant time unless the product is the identity."""
    scalar %= ORDER
    if scalar == 0 or point._sec is None:
        return IDENTITY
    if point == G:  # precomputed tables make this twice as fast
        return Point(keys.pubkey_from_prvkey(scalar, compressed=False))
    return Point(ecdh.shared_point(point._sec, scalar, compressed=False))


def secret_sum(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each secret scalar times its point."""
    return total(secret_times(scalar, point) for scalar, point in zip(scalars, points, strict=True))


def public_times(scalar: int, point: Point) -> Point:
    """scalar * point, in a time that gives the scalar away."""
    scalar %= ORDER
    if scalar == 0 or point._sec is None:
        return IDENTITY
    if point == G:
        return secret_times(scalar, G)
    return Point(keys.pubkey_tweak_mul(point._sec, scalar, compressed=False))


def public_sum(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each public scalar times its point."""
    factors, terms = [], []
    for scalar, point in zip(scalars, points, strict=True):
        if scalar % ORDER and point._sec is not None:
            factors.append(scalar % ORDER)
            terms.append(point._sec)
    if not terms:
        return IDENTITY
    return Point(keys.pubkey_tweak_mul_sum(terms, factors, compressed=False))
