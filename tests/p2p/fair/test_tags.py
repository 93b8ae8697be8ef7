import pytest

from p2p.fair.elgamal import Ciphertext, card_point, decrypt, encrypt_openly, points_of, reencrypt
from p2p.fair.group import IDENTITY, BadProof, G, public_times, secret_times
from p2p.fair.linear import Batch, prove_linear
from p2p.fair.tags import prove_tags, tags_statement, verify_tags
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    SECRET,
    STRAY,
    assert_fails_only,
    hidden_deck,
    inverse,
)

CARDS = hidden_deck(3)
Z = 9


def blind(card, z=Z, secret=SECRET):
    return Ciphertext(public_times(z, card.c1), public_times(z, decrypt(secret, card)))


def claim(blinded, secret=SECRET, cards=CARDS, choose_z=lambda batch: Z):
    """The honest prover's steps for KEY, with any tags and any secrets."""
    proof = ProofWriter(tags_statement(CONTEXT, KEY, cards))
    proof.write_points(public_times(Z, G), *points_of(blinded))
    batch = Batch(proof, len(cards))
    old, new = batch.ciphertexts(cards), batch.ciphertexts(blinded)
    bases = [[G, IDENTITY], [IDENTITY, G], [IDENTITY, old.c1], [-new.c1, old.c2]]
    prove_linear(proof, [secret, choose_z(batch)], bases)
    return CONTEXT, KEY, cards, proof.blob()


def tags_of(indexes):
    joint_key = KEY + secret_times(7, G)
    cards = [encrypt_openly(joint_key, card_point(index)) for index in indexes]
    cards = [reencrypt(joint_key, card, r) for r, card in enumerate(cards, start=2)]
    for secret in (SECRET, 7):
        blob = prove_tags(CONTEXT, secret, cards)
        assert len(blob) == 66 * len(cards) + 229
        cards = verify_tags(CONTEXT, secret_times(secret, G), cards, blob)
    return [card.c2 for card in cards]


def test_equal_cards_have_equal_tags_within_one_run_only():
    first, second, again = tags_of([0, 1, 0])
    assert first == again != second
    assert not {first, second} & {*tags_of([0, 1]), card_point(0), card_point(1)}


def test_a_proof_fits_only_its_own_statement():
    blob = prove_tags(CONTEXT, SECRET, CARDS)
    for statement in [
        (OTHER_CONTEXT, KEY, CARDS),
        (CONTEXT, STRAY, CARDS),
        (CONTEXT, KEY, CARDS[::-1]),
    ]:
        with pytest.raises(BadProof):
            verify_tags(*statement, blob)


def test_the_cheat_passes_when_it_tells_the_truth():
    assert verify_tags(*claim([*map(blind, CARDS)])) == [*map(blind, CARDS)]


def test_taking_off_another_key_is_refused():
    blinded = [blind(card, secret=7) for card in CARDS]
    assert_fails_only("match the key", verify_tags, *claim(blinded, secret=7))


def test_a_blinding_for_each_card_is_refused_though_one_is_found_that_fits_the_sums():
    # Two copies of a card would get different tags, so that it stayed in the pile too.
    cards, z = [CARDS[0], CARDS[0]], [Z, Z + 1]
    blinded = [blind(CARDS[0], each) for each in z]

    def fitting(batch):
        return batch.scalars(z) * inverse(batch.scalars([1, 1]))

    assert_fails_only("promised", verify_tags, *claim(blinded, cards=cards, choose_z=fitting))


@pytest.mark.parametrize("place", range(3))
def test_a_false_first_half_is_refused(place):
    blinded = [*map(blind, CARDS)]
    c1, c2 = blinded[place]
    blinded[place] = Ciphertext(c1 + STRAY, c2 - secret_times(SECRET, STRAY))
    assert_fails_only("first halves", verify_tags, *claim(blinded))


@pytest.mark.parametrize("place", range(3))
def test_another_cards_tag_is_refused(place):
    blinded = [*map(blind, CARDS)]
    blinded[place] = blinded[place]._replace(c2=blinded[place - 1].c2)
    assert_fails_only("second halves", verify_tags, *claim(blinded))
