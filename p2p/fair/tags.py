"""One seat's part in turning cards into tags, which show which cards are equal and nothing else.

The second round of the distributed deterministic tagging in Froelicher and others, "UnLynx: A
Decentralized System for Privacy-Conscious Data Sharing" (PETS 2017), proved as in `linear`. Each
seat in turn multiplies every ciphertext by one fresh secret z and takes its own key off. After the
last, c2 is the card times every z. The paper's first round hides relations between plaintexts, and
is left out because cards are hashed points and have none.

Statement: the prover knows x and z such that key = x*G, Z = z*G, C'.c1 = z*C.c1 and
C'.c2 = z*C.c2 - x*C'.c1, where the old C and the new C' are sums over the batch. Z fixes z before
the weights are known. No z is 0, since the identity cannot be sent.

Blob for n cards, 66n + 229 bytes: Z, c1 then c2 of each new card, 4 points, then 2 scalars.
"""

from collections.abc import Sequence

from p2p.fair.elgamal import Ciphertext, decrypt, points_of
from p2p.fair.group import IDENTITY, G, Point, random_scalar, secret_times
from p2p.fair.linear import Batch, Equation, prove_linear, require_linear
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def tags_statement(context: bytes, key: Point, ciphertexts: Sequence[Ciphertext]) -> Statement:
    if not ciphertexts:
        raise ValueError("there is no card to tag")
    return Statement("tags", context, [key, *points_of(ciphertexts)])


def prove_tags(context: bytes, secret: int, ciphertexts: Sequence[Ciphertext]) -> bytes:
    """The ciphertexts blinded, and without this secret's key, with the proof. z is not kept."""
    proof = ProofWriter(tags_statement(context, secret_times(secret, G), ciphertexts))
    z = random_scalar()
    blinded = []
    for c1, c2 in ciphertexts:
        scaled = Ciphertext(secret_times(z, c1), secret_times(z, c2))
        blinded.append(Ciphertext(scaled.c1, decrypt(secret, scaled)))
    proof.write_points(secret_times(z, G), *points_of(blinded))
    batch = Batch(proof, len(blinded))
    old, new_c1 = batch.ciphertexts(ciphertexts), batch.points([each.c1 for each in blinded])
    bases = [[G, IDENTITY], [IDENTITY, G], [IDENTITY, old.c1], [-new_c1, old.c2]]
    prove_linear(proof, [secret, z], bases)
    return proof.blob()


def verify_tags(
    context: bytes, key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Ciphertext]:
    """The blinded ciphertexts in a blob from `prove_tags`. Raises BadProof."""
    n = len(ciphertexts)
    statement = tags_statement(context, key, ciphertexts)
    proof = ProofReader(statement, blob, points=2 * n + 5, scalars=2)
    (Z,) = proof.read_points(1)
    blinded = [Ciphertext(*proof.read_points(2)) for _ in range(n)]
    batch = Batch(proof, n)
    old, new = batch.ciphertexts(ciphertexts), batch.ciphertexts(blinded)
    equations = [
        Equation(key, [G, IDENTITY], "the tags do not match the key"),
        Equation(Z, [IDENTITY, G], "the tags do not use the promised blinding"),
        Equation(new.c1, [IDENTITY, old.c1], "the first halves of the tags do not match"),
        Equation(new.c2, [-new.c1, old.c2], "the second halves of the tags do not match"),
    ]
    require_linear(proof, equations)
    return blinded
