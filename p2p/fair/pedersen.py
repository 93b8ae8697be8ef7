"""Pedersen commitments to vectors: com(a; r) = r*H + a_1*G_1 + ... + a_n*G_n.

Bayer and Groth (EUROCRYPT 2012), section 2. The generators are hashed to the curve, because
anyone who knew a relation between them could open a commitment in two ways.
"""

from collections.abc import Sequence
from functools import cache

from p2p.fair.group import Point, hash_to_point, public_sum, secret_sum, total


def commit(a: Sequence[int], r: int) -> Point:
    """com(a; r) for secret values."""
    return secret_sum([r, *a], _generators(len(a)))


def public_commit(a: Sequence[int], r: int) -> Point:
    """com(a; r) for values that the prover has published."""
    return public_sum([r, *a], _generators(len(a)))


@cache
def commitment_to_ones(n: int) -> Point:
    """com(1, ..., 1; 0), whose multiples shift every committed value alike."""
    return total(_generators(n)[1:])


@cache
def _generators(n: int) -> tuple[Point, ...]:
    """H, G_1, ..., G_n."""
    return tuple(_generator(index) for index in range(n + 1))


@cache
def _generator(index: int) -> Point:
    return hash_to_point("pedersen", index)
