"""Cards that one seat can read, encrypted under another key, with proof that they are the same.

A proof of plaintext equality across two keys, as in Jakobsson, "On Quorum Controlled Asymmetric
Proxy Re-encryption" (PKC 1999), with a quorum of one, proved as in `linear`. Statement: the prover
knows x and r such that key = x*G, C'.c1 = r*G and C'.c2 - C.c2 = r*joint_key - x*C.c1, where the
old C and the new C' are sums over the batch.

Blob for n cards, 66n + 163 bytes: c1 then c2 of each new card, 3 points, then 2 scalars.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, decrypt, points_of, reencrypt
from p2p.fair.group import IDENTITY, G, Point, random_scalars, secret_times
from p2p.fair.linear import Batch, Equation, prove_linear, require_linear
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def same_statement(
    context: bytes, key: Point, joint_key: Point, ciphertexts: Sequence[Ciphertext]
) -> Statement:
    if not ciphertexts:
        raise ValueError("there is no card to encrypt afresh")
    return Statement("same card", context, [key, joint_key, *points_of(ciphertexts)])


def prove_same(
    context: bytes, secret: int, joint_key: Point, ciphertexts: Sequence[Ciphertext]
) -> bytes:
    """Cards that are under this secret's key alone, put under the joint key, with the proof."""
    if joint_key == IDENTITY:
        raise ValueError("the joint key hides nothing")
    proof = ProofWriter(same_statement(context, secret_times(secret, G), joint_key, ciphertexts))
    r = random_scalars(len(ciphertexts))
    for ciphertext, r_i in zip(ciphertexts, r, strict=True):
        card = Ciphertext(IDENTITY, decrypt(secret, ciphertext))
        proof.write_points(*reencrypt(joint_key, card, r_i))
    batch = Batch(proof, len(r))
    c1 = batch.points([ciphertext.c1 for ciphertext in ciphertexts])
    bases = [[G, IDENTITY], [IDENTITY, G], [-c1, joint_key]]
    prove_linear(proof, [secret, batch.scalars(r)], bases)
    return proof.blob()


def verify_same(
    context: bytes, key: Point, joint_key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Ciphertext]:
    """The new ciphertexts in a blob from `prove_same`. Raises BadProof."""
    n = len(ciphertexts)
    statement = same_statement(context, key, joint_key, ciphertexts)
    proof = ProofReader(statement, blob, points=2 * n + 3, scalars=2)
    fresh = [Ciphertext(*proof.read_points(2)) for _ in range(n)]
    batch = Batch(proof, n)
    old, new = batch.ciphertexts(ciphertexts), batch.ciphertexts(fresh)
    equations = [
        Equation(key, [G, IDENTITY], "the cards were not read with the seat's key"),
        Equation(new.c1, [IDENTITY, G], "the new cards' randomness is not shown to be known"),
        Equation(new.c2 - old.c2, [-old.c1, joint_key], "the new cards are not the same cards"),
    ]
    require_linear(proof, equations)
    return fresh
