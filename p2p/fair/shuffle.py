"""A secret shuffle of an encrypted deck, with a proof that it still holds the same cards.

Bayer and Groth, "Efficient Zero-Knowledge Argument for Correctness of a Shuffle" (EUROCRYPT
2012), with m = 1. Statement: for the deck C and the shuffled deck C', the prover knows
a permutation pi and randomness rho such that C'_i = C_pi(i) + E(0; rho_i).

The prover commits to a_i = pi(i) and, given x, to b_i = x**pi(i). The product argument shows
that both follow one permutation. The multi-exponentiation argument shows that C' weighted by b
is a re-encryption of C weighted by the powers of x.

Blob for n cards, 162n + 328 bytes:

    C'                      2n points: c1 then c2 of each card
    c_A, c_B                2 points
    product argument        3 points, then 2n scalars
    multi-exponentiation    3 points, then n + 2 scalars

The product argument needs two cards. One card has only one order, so its blob is `rerandomise`'s.
"""

import secrets
from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, points_of, reencrypt
from p2p.fair.group import IDENTITY, Point, public_sum, random_scalar, random_scalars
from p2p.fair.multiexp import prove_multiexp, read_multiexp
from p2p.fair.parallel import Job
from p2p.fair.pedersen import commit, commitment_to_ones, require_openings
from p2p.fair.product import prove_product, read_product, running_products
from p2p.fair.rerandomise import prove_rerandomise, verify_rerandomise
from p2p.fair.transcript import ProofReader, ProofWriter, Statement

MAX_CARDS = 600


def shuffle_statement(context: bytes, joint_key: Point, deck: Sequence[Ciphertext]) -> Statement:
    if not 1 <= len(deck) <= MAX_CARDS:
        raise ValueError(f"a shuffle takes 1 to {MAX_CARDS} cards, not {len(deck)}")
    # The shuffled deck is the blob's first message, and is hashed as that.
    return Statement("shuffle", context, [joint_key, *points_of(deck)])


def prove_shuffle(context: bytes, joint_key: Point, deck: Sequence[Ciphertext]) -> bytes:
    """The deck re-encrypted in a fresh random order, with the proof. The order is not kept."""
    if joint_key == IDENTITY:
        raise ValueError("the joint key hides nothing")
    n = len(deck)
    if n == 1:
        return prove_rerandomise(context, joint_key, deck)
    proof = ProofWriter(shuffle_statement(context, joint_key, deck))
    job = Job(n, passes=9)

    # The paper counts from 1, which also keeps zero off the constant-time path.
    a = secrets.SystemRandom().sample(range(1, n + 1), n)
    rho = random_scalars(n)
    shuffled = job.each(lambda i: reencrypt(joint_key, deck[a[i] - 1], rho[i]), range(n))
    r = random_scalar()
    proof.write_points(*points_of(shuffled), commit(job, a, r))

    x = proof.challenge()
    powers = running_products([x] * n)
    b = [powers[a_i - 1] for a_i in a]
    s = random_scalar()
    proof.write_points(commit(job, b, s))

    y, z = proof.challenge(), proof.challenge()
    prove_product(job, proof, [y * a[i] + b[i] - z for i in range(n)], y * r + s)
    prove_multiexp(job, proof, joint_key, shuffled, b, s, -sum(rho[i] * b[i] for i in range(n)))
    job.finish()
    return proof.blob()


def verify_shuffle(
    context: bytes, joint_key: Point, deck: Sequence[Ciphertext], blob: bytes
) -> list[Ciphertext]:
    """The shuffled deck in a blob from `prove_shuffle`. Raises BadProof."""
    n = len(deck)
    if n == 1:
        return verify_rerandomise(context, joint_key, deck, blob)
    statement = shuffle_statement(context, joint_key, deck)
    proof = ProofReader(statement, blob, points=2 * n + 8, scalars=3 * n + 2)
    proof.require(joint_key != IDENTITY, "the joint key hides nothing")
    job = Job(n, passes=7)

    halves = proof.read_many_points(job, 2 * n)
    shuffled = [*map(Ciphertext, halves[::2], halves[1::2])]
    (c_A,) = proof.read_points(1)
    x = proof.challenge()
    (c_B,) = proof.read_points(1)
    y, z = proof.challenge(), proof.challenge()
    powers = running_products([x] * n)

    c_D_minus_z = c_B + public_sum([y, -z], [c_A, commitment_to_ones(n)])
    factors = [y * i + x_i - z for i, x_i in enumerate(powers, start=1)]
    openings = read_product(proof, n, c_D_minus_z, running_products(factors)[-1])

    c1s, c2s = zip(*deck, strict=True)
    C_x = Ciphertext(job.sum(public_sum, powers, c1s), job.sum(public_sum, powers, c2s))
    openings.append(read_multiexp(job, proof, joint_key, shuffled, c_B, C_x))
    require_openings(job, proof, openings)
    job.finish()
    return shuffled
