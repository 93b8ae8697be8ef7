"""Cards encrypted anew under the same key, in the same order, with one proof for the batch.

Chaum and Pedersen, "Wallet Databases with Observers" (CRYPTO 1992), section 3.2, proved as in
`linear`. Statement: the prover knows r such that C' - C = (r*G, r*joint_key), where C and C' are
sums over the batch.

Shares and switches given for the old ciphertext are of no use on the new one. But the proof says
which old card each new one is: only a shuffle makes anyone lose track of a card.

Blob for n cards, 66n + 98 bytes: c1 then c2 of each new card, 2 points, then 1 scalar.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, points_of, reencrypt
from p2p.fair.group import G, Point, random_scalars
from p2p.fair.linear import Batch, Equation, prove_linear, require_linear
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def rerandomise_statement(
    context: bytes, joint_key: Point, ciphertexts: Sequence[Ciphertext]
) -> Statement:
    if not ciphertexts:
        raise ValueError("there is no card to encrypt anew")
    return Statement("rerandomise", context, [joint_key, *points_of(ciphertexts)])


def prove_rerandomise(context: bytes, joint_key: Point, ciphertexts: Sequence[Ciphertext]) -> bytes:
    """Each ciphertext with fresh randomness, and the proof."""
    proof = ProofWriter(rerandomise_statement(context, joint_key, ciphertexts))
    r = random_scalars(len(ciphertexts))
    for ciphertext, r_i in zip(ciphertexts, r, strict=True):
        proof.write_points(*reencrypt(joint_key, ciphertext, r_i))
    prove_linear(proof, [Batch(proof, len(r)).scalars(r)], [[G], [joint_key]])
    return proof.blob()


def verify_rerandomise(
    context: bytes, joint_key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Ciphertext]:
    """The new ciphertexts in a blob from `prove_rerandomise`. Raises BadProof."""
    n = len(ciphertexts)
    statement = rerandomise_statement(context, joint_key, ciphertexts)
    proof = ProofReader(statement, blob, points=2 * n + 2, scalars=1)
    fresh = [Ciphertext(*proof.read_points(2)) for _ in range(n)]
    batch = Batch(proof, n)
    pairs = list(zip(fresh, ciphertexts, strict=True))
    d1 = batch.points([new.c1 - old.c1 for new, old in pairs])
    d2 = batch.points([new.c2 - old.c2 for new, old in pairs])
    equations = [
        Equation(d1, [G], "the first halves of the new cards do not match the old"),
        Equation(d2, [joint_key], "the second halves of the new cards do not match the old"),
    ]
    require_linear(proof, equations)
    return fresh
