"""Decryption shares that only one viewer can use, with one proof for the batch.

The key switch of Froelicher and others, "UnLynx: A Decentralized System for Privacy-Conscious Data
Sharing" (PETS 2017), proved as in `linear`. Each share is itself encrypted to the viewer's key X,
as (u, w) = (r*G, x*c1 + r*X), so that switches to different viewers never add up to the card.
Statement: the prover knows x and r such that key = x*G, u = r*G and w = x*c1 + r*X, where c1, u
and w are sums over the batch.

Blob for n cards, 66n + 163 bytes: u then w of each card, 3 points, then 2 scalars.
"""

from collections.abc import Iterable, Sequence

from p2p.fair.elgamal import Ciphertext, points_of, reencrypt
from p2p.fair.group import IDENTITY, G, Point, random_scalars, secret_times, total
from p2p.fair.linear import Batch, Equation, prove_linear, require_linear
from p2p.fair.transcript import ProofReader, ProofWriter, Statement


def switch_statement(
    context: bytes, key: Point, viewer_key: Point, ciphertexts: Sequence[Ciphertext]
) -> Statement:
    if not ciphertexts:
        raise ValueError("a key switch needs at least one card")
    if viewer_key == IDENTITY:
        raise ValueError("the viewer's key hides nothing")
    return Statement("key switch", context, [key, viewer_key, *points_of(ciphertexts)])


def prove_switch(
    context: bytes, secret: int, viewer_key: Point, ciphertexts: Sequence[Ciphertext]
) -> bytes:
    """secret*c1 for each ciphertext, encrypted to the viewer, with the proof."""
    proof = ProofWriter(switch_statement(context, secret_times(secret, G), viewer_key, ciphertexts))
    c1s = [ciphertext.c1 for ciphertext in ciphertexts]
    r = random_scalars(len(c1s))
    for c1, r_i in zip(c1s, r, strict=True):
        share = Ciphertext(IDENTITY, secret_times(secret, c1))
        proof.write_points(*reencrypt(viewer_key, share, r_i))
    batch = Batch(proof, len(c1s))
    bases = [[G, IDENTITY], [IDENTITY, G], [batch.points(c1s), viewer_key]]
    prove_linear(proof, [secret, batch.scalars(r)], bases)
    return proof.blob()


def verify_switch(
    context: bytes, key: Point, viewer_key: Point, ciphertexts: Sequence[Ciphertext], blob: bytes
) -> list[Ciphertext]:
    """The switches in a blob from `prove_switch`, in the ciphertexts' order. Raises BadProof."""
    n = len(ciphertexts)
    statement = switch_statement(context, key, viewer_key, ciphertexts)
    proof = ProofReader(statement, blob, points=2 * n + 3, scalars=2)
    switches = [Ciphertext(*proof.read_points(2)) for _ in range(n)]
    batch = Batch(proof, n)
    c1 = batch.points([ciphertext.c1 for ciphertext in ciphertexts])
    u, w = batch.ciphertexts(switches)
    equations = [
        Equation(key, [G, IDENTITY], "the key switch does not match the key"),
        Equation(u, [IDENTITY, G], "the key switch cannot be read by its viewer"),
        Equation(w, [c1, viewer_key], "the key switch does not match the cards"),
    ]
    require_linear(proof, equations)
    return switches


def switched(ciphertext: Ciphertext, switches: Iterable[Ciphertext]) -> Ciphertext:
    """The card under the viewer's key alone, given the switch of every seat but the viewer."""
    c1s, c2s = [ciphertext.c1], [ciphertext.c2]
    for u, w in switches:
        c1s.append(-u)
        c2s.append(-w)
    return Ciphertext(total(c1s), total(c2s))
