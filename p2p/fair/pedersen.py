"""Pedersen commitments to vectors: com(a; r) = r*H + a_1*G_1 + ... + a_n*G_n.

As in Bayer and Groth (EUROCRYPT 2012). The generators are hashed to the curve, because
anyone who knew a relation between them could open a commitment in two ways.
"""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from operator import mul
from typing import NamedTuple

from p2p.fair.group import Point, hash_to_point, public_sum, secret_sum, total
from p2p.fair.parallel import Job
from p2p.fair.transcript import ProofReader


class Opening(NamedTuple):
    """A prover's claim that c = com(a; r), and what it means if that is false."""

    c: Point
    a: Sequence[int]
    r: int
    failure: str


def commit(job: Job, a: Sequence[int], r: int) -> Point:
    """com(a; r) for secret values."""
    return job.sum(secret_sum, [r, *a], _generators(len(a)))


def require_openings(job: Job, proof: ProofReader, openings: Sequence[Opening]) -> None:
    """Check several openings for the price of one, after all of them have been read.

    They are added up under weights hashed from the whole proof, so errors cannot be made to
    cancel. If the sum is wrong then so is one of its terms, and only then is each one tried.
    """
    weights = [proof.challenge() for _ in openings]
    columns = zip_longest(*([opening.r, *opening.a] for opening in openings), fillvalue=0)
    r, *a = (sum(map(mul, weights, column)) for column in columns)
    if not _opens(job, public_sum(weights, [opening.c for opening in openings]), a, r):
        for opening in openings:
            proof.require(_opens(job, opening.c, opening.a, opening.r), opening.failure)


@cache
def commitment_to_ones(n: int) -> Point:
    """com(1, ..., 1; 0), whose multiples shift every committed value alike."""
    return total(_generators(n)[1:])


def _opens(job: Job, c: Point, a: Sequence[int], r: int) -> bool:
    return c == job.sum(public_sum, [r, *a], _generators(len(a)))


@cache
def _generators(n: int) -> tuple[Point, ...]:
    """H, G_1, ..., G_n."""
    return tuple(_generator(index) for index in range(n + 1))


@cache
def _generator(index: int) -> Point:
    return hash_to_point("pedersen", index)
