"""The single value product argument, a part of the shuffle proof.

Bayer and Groth, "Efficient Zero-Knowledge Argument for Correctness of a Shuffle" (EUROCRYPT
2012), section 5.3 of the full version. Statement: the prover can open c_a = com(a; r) to n >= 2
values whose product is b. The caller's transcript must already fix c_a and b.

The paper sends b~_1 and b~_n and checks that they equal a~_1 and x*b. Here the verifier fills
them in instead. A name ending in `_t` has a tilde in the paper.

Messages: the points c_d, c_delta, c_Delta, then the scalars a~_1..a~_n, b~_2..b~_(n-1), r~, s~.
"""

from collections.abc import Sequence
from itertools import accumulate

from p2p.fair.group import ORDER, Point, public_times, random_scalars
from p2p.fair.parallel import Job
from p2p.fair.pedersen import Opening, commit
from p2p.fair.transcript import ProofReader, ProofWriter


def running_products(values: Sequence[int]) -> list[int]:
    return list(accumulate(values, lambda product, value: product * value % ORDER))


def prove_product(job: Job, proof: ProofWriter, a: Sequence[int], r: int) -> None:
    n = len(a)
    b = running_products(a)
    d = random_scalars(n)
    delta = [d[0], *random_scalars(n - 2), 0]
    r_d, s_1, s_x = random_scalars(3)
    c_d = commit(job, d, r_d)
    c_delta = commit(job, [-delta[i - 1] * d[i] for i in range(1, n)], s_1)
    c_Delta = commit(
        job, [delta[i] - a[i] * delta[i - 1] - b[i - 1] * d[i] for i in range(1, n)], s_x
    )
    proof.write_points(c_d, c_delta, c_Delta)

    x = proof.challenge()
    proof.write_scalars(*(x * a[i] + d[i] for i in range(n)))
    proof.write_scalars(*(x * b[i] + delta[i] for i in range(1, n - 1)))
    proof.write_scalars(x * r + r_d, x * s_x + s_1)


def read_product(proof: ProofReader, n: int, c_a: Point, b: int) -> list[Opening]:
    """The argument holds only if the openings returned do: pass them to `require_openings`."""
    c_d, c_delta, c_Delta = proof.read_points(3)
    x = proof.challenge()
    a_t = proof.read_scalars(n)
    b_t = [a_t[0], *proof.read_scalars(n - 2), x * b]
    r_t, s_t = proof.read_scalars(2)

    steps = [x * b_t[i] - b_t[i - 1] * a_t[i] for i in range(1, n)]
    return [
        Opening(public_times(x, c_a) + c_d, a_t, r_t, "the factors are not the committed ones"),
        Opening(public_times(x, c_Delta) + c_delta, steps, s_t, "the order is not a permutation"),
    ]
