"""The proof of linear relations between discrete logs, a part of several other proofs.

Camenisch and Stadler, "Proof Systems for General Statements about Discrete Logarithms" (ETH
report 260, 1997), without their disjunctions. Statement: the prover knows x_1..x_k such that
y = x_1*g_1 + ... + x_k*g_k in each of several equations. The caller's transcript must already fix
every y and g. An equation that leaves a secret out has the identity as that secret's base.

Messages: one point t for each equation, then the scalars s_1..s_k.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2p.fair.elgamal import Ciphertext
from p2p.fair.group import Point, public_sum, public_times, random_scalars, secret_sum
from p2p.fair.transcript import ProofReader, ProofWriter, Transcript


class Equation(NamedTuple):
    """A claim that y is the sum of each secret times its base, and what it means if not."""

    y: Point
    bases: Sequence[Point]
    failure: str


def prove_linear(proof: ProofWriter, x: Sequence[int], bases: Sequence[Sequence[Point]]) -> None:
    """`bases` has one row for each equation."""
    v = random_scalars(len(x))
    proof.write_points(*(secret_sum(v, row) for row in bases))
    c = proof.challenge()
    proof.write_scalars(*(v_i + c * x_i for v_i, x_i in zip(v, x, strict=True)))


def require_linear(proof: ProofReader, equations: Sequence[Equation]) -> None:
    t = proof.read_points(len(equations))
    c = proof.challenge()
    s = proof.read_scalars(len(equations[0].bases))
    for t_j, (y, bases, failure) in zip(t, equations, strict=True):
        proof.require(public_sum(s, bases) == t_j + public_times(c, y), failure)


class Batch:
    """Weights that turn one equation for each card into one for all of them.

    Bellare, Garay and Rabin, "Fast Batch Verification for Modular Exponentiation and Digital
    Signatures" (EUROCRYPT 1998), section 3.3. Make it once the transcript fixes every point to be
    summed, so that errors cannot be made to cancel. The first weight is 1: a batch of one is free.
    """

    def __init__(self, transcript: Transcript, size: int) -> None:
        self._weights = [transcript.challenge() for _ in range(size - 1)]

    def points(self, points: Sequence[Point]) -> Point:
        return points[0] + public_sum(self._weights, points[1:])

    def ciphertexts(self, ciphertexts: Sequence[Ciphertext]) -> Ciphertext:
        return Ciphertext(*map(self.points, zip(*ciphertexts, strict=True)))

    def scalars(self, scalars: Sequence[int]) -> int:
        return sum(w * scalar for w, scalar in zip([1, *self._weights], scalars, strict=True))
