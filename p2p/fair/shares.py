"""Decryption shares for a batch of cards, with one proof that all of them are right.

Chaum and Pedersen, "Wallet Databases with Observers" (CRYPTO 1992), section 3.2. Statement: the
x with h = x*G also gives z = x*m. Here h is the player's key, and m and z are sums of the cards'
c1 and of their shares under the same weights. The weights are hashed from the shares, so false
shares cannot be made to cancel.

Blob for n cards, 33n + 98 bytes: n shares, the points a and b, then the scalar r.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, points_of
from p2p.fair.group import G, Point, secret_times
from p2p.fair.linear import Batch, Equation, prove_linear, require_linear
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
    prove_linear(proof, [secret], [[G], [Batch(proof, len(bases)).points(bases)]])
    return proof.blob()


def verify_shares(
    context: bytes, key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Point]:
    """The shares in a blob from `prove_shares`, in the ciphertexts' order. Raises BadProof."""
    n = len(ciphertexts)
    proof = ProofReader(shares_statement(context, key, ciphertexts), blob, points=n + 2, scalars=1)
    shares = proof.read_points(n)
    batch = Batch(proof, n)
    m = batch.points([ciphertext.c1 for ciphertext in ciphertexts])
    equations = [
        Equation(key, [G], "the shares do not match the key"),
        Equation(batch.points(shares), [m], "the shares do not match the cards"),
    ]
    require_linear(proof, equations)
    return shares
