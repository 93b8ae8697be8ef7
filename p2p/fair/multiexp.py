"""The multi-exponentiation argument, a part of the shuffle proof.

Bayer and Groth, "Efficient Zero-Knowledge Argument for Correctness of a Shuffle" (EUROCRYPT
2012), with m = 1. Statement: the prover knows an opening c_A = com(a; r) and a rho
such that C = E(0; rho) + a_1*C_1 + ... + a_n*C_n, where E encrypts under the joint key. The
caller's transcript must already fix the key, c_A, C and C_1..C_n.

The paper also masks the E_k with committed values b_k. With m = 1 the only one is b_0, which the
answer would reveal, so it is fixed at 0 and neither it nor its commitment is sent. E_0 follows
from the answer and the statement, so it gives nothing away. E_1 is C.

Messages: the points c_A0, E_0.c1, E_0.c2, then the scalars a_1..a_n, r, tau of the answer.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext
from p2p.fair.group import G, Point, public_sum, public_times, random_scalars, secret_sum
from p2p.fair.parallel import Job
from p2p.fair.pedersen import Opening, commit
from p2p.fair.transcript import ProofReader, ProofWriter


def prove_multiexp(
    job: Job,
    proof: ProofWriter,
    joint_key: Point,
    ciphertexts: Sequence[Ciphertext],
    a: Sequence[int],
    r: int,
    rho: int,
) -> None:
    c1s, c2s = zip(*ciphertexts, strict=True)
    a_0 = random_scalars(len(a))
    r_0, tau_0 = random_scalars(2)
    c_A0 = commit(job, a_0, r_0)
    E_0 = Ciphertext(
        job.sum(secret_sum, [tau_0, *a_0], [G, *c1s]),
        job.sum(secret_sum, [tau_0, *a_0], [joint_key, *c2s]),
    )
    proof.write_points(c_A0, *E_0)

    x = proof.challenge()
    proof.write_scalars(*(a_0i + x * a_i for a_0i, a_i in zip(a_0, a, strict=True)))
    proof.write_scalars(r_0 + x * r, tau_0 + x * rho)


def read_multiexp(
    job: Job,
    proof: ProofReader,
    joint_key: Point,
    ciphertexts: Sequence[Ciphertext],
    c_A: Point,
    C: Ciphertext,
) -> Opening:
    """Check the ciphertexts. The argument holds only if the opening returned does too."""
    c1s, c2s = zip(*ciphertexts, strict=True)
    (c_A0,) = proof.read_points(1)
    E_0 = Ciphertext(*proof.read_points(2))
    x = proof.challenge()
    a = proof.read_scalars(len(ciphertexts))
    r, tau = proof.read_scalars(2)

    proof.require(
        E_0.c1 + public_times(x, C.c1) == job.sum(public_sum, [tau, *a], [G, *c1s]),
        "the first halves of the shuffled cards do not match the deck",
    )
    proof.require(
        E_0.c2 + public_times(x, C.c2) == job.sum(public_sum, [tau, *a], [joint_key, *c2s]),
        "the second halves of the shuffled cards do not match the deck",
    )
    return Opening(c_A0 + public_times(x, c_A), a, r, "the cards are not in the committed order")
