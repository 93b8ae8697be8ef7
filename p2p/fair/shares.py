"""Decryption shares for a batch of cards, with one proof that all of them are right.

Chaum and Pedersen, "Wallet Databases with Observers" (CRYPTO 1992), section 3.2. Statement: the
x with h = x*G also gives z = x*m. Here h is the player's key, and m and z are sums of the cards'
c1 and of their shares under the same weights. The weights are hashed from the shares, so false
shares cannot be made to cancel.

Blob for n cards, 33n + 98 bytes: n shares, the points a and b, then the scalar r.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, points_of
from p2p.fair.group import G, Point, public_sum, public_times, random_scalar, secret_times
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def shares_statement(context: bytes, key: Point, ciphertexts: Sequence[Ciphertext]) -> Statement:
    if not ciphertexts:
        raise ValueError("a batch of shares needs at least one card")
    return Statement("shares", context, [key, *points_of(ciphertexts)])


def prove_shares(context: bytes, secret: int, ciphertexts: Sequence[Ciphertext]) -> bytes:
    """secret*c1 for each ciphertext, with the proof."""
    proof = ProofWriter(shares_statement(context, secret_times(secret, G), ciphertexts))
    bases = [ciphertext.c1 for ciphertext in ciphertexts]
    proof.write_points(*(secret_times(secret, base) for base in bases))
    m = _fold(bases, [proof.challenge() for _ in bases[1:]])

    s = random_scalar()
    proof.write_points(secret_times(s, G), secret_times(s, m))
    c = proof.challenge()
    proof.write_scalars(s + c * secret)
    return proof.blob()


def verify_shares(
    context: bytes, key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Point]:
    """The shares in a blob from `prove_shares`, in the ciphertexts' order. Raises BadProof."""
    n = len(ciphertexts)
    proof = ProofReader(shares_statement(context, key, ciphertexts), blob, points=n + 2, scalars=1)
    shares = proof.read_points(n)
    weights = [proof.challenge() for _ in shares[1:]]
    a, b = proof.read_points(2)
    c = proof.challenge()
    (r,) = proof.read_scalars(1)

    m = _fold([ciphertext.c1 for ciphertext in ciphertexts], weights)
    z = _fold(shares, weights)
    proof.require(
        public_times(r, G) == a + public_times(c, key),
        "the shares do not match the key",
    )
    proof.require(
        public_times(r, m) == b + public_times(c, z),
        "the shares do not match the cards",
    )
    return shares


def _fold(points: Sequence[Point], weights: Sequence[int]) -> Point:
    """A weighted sum in which the first point has weight 1, so that a batch of one is free."""
    return points[0] + public_sum(weights, points[1:])
