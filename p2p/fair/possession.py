"""Proof of possession, so that nobody can choose a key that cancels the other players' keys.

Schnorr, "Efficient Signature Generation by Smart Cards" (Journal of Cryptology, 1991).
Statement: the prover knows s such that v = s*G. The paper's v is the negative of
ours, and its x is sent as a point.

Blob, 98 bytes: the points v and x, then the scalar y.
"""

from p2p.fair.group import G, Point, public_times, random_scalar, secret_times
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def key_statement(context: bytes) -> Statement:
    # The key is the blob's first message, and is hashed as that.
    return Statement("possession", context, [])


def prove_key(context: bytes, secret: int) -> bytes:
    """The public key of `secret`, with a proof that the sender knows the secret."""
    proof = ProofWriter(key_statement(context))
    r = random_scalar()
    proof.write_points(secret_times(secret, G), secret_times(r, G))
    e = proof.challenge()
    proof.write_scalars(r + secret * e)
    return proof.blob()


def verify_key(context: bytes, blob: bytes) -> Point:
    """The public key in a blob from `prove_key`. Raises BadProof."""
    proof = ProofReader(key_statement(context), blob, points=2, scalars=1)
    v, x = proof.read_points(2)
    e = proof.challenge()
    (y,) = proof.read_scalars(1)
    proof.require(
        public_times(y, G) == x + public_times(e, v),
        "the key's secret is not shown to be known",
    )
    return v
