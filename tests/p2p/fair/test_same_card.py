import pytest

from p2p.fair.elgamal import Ciphertext, card_point, decrypt, points_of, reencrypt
from p2p.fair.group import IDENTITY, BadProof, G, secret_times
from p2p.fair.linear import Batch, prove_linear
from p2p.fair.same_card import prove_same, same_statement, verify_same
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    SECRET,
    STRAY,
    assert_fails_only,
    hidden_deck,
)

JOINT = secret_times(77, G)
R = [5, 6, 7]
CARDS = hidden_deck(3)


def fresh_cards(cards=CARDS, secret=SECRET):
    plain = [Ciphertext(IDENTITY, decrypt(secret, card)) for card in cards]
    return [reencrypt(JOINT, card, r) for card, r in zip(plain, R, strict=True)]


def claim(fresh, secret=SECRET):
    """The honest prover's steps for KEY, with any new cards and any secret."""
    proof = ProofWriter(same_statement(CONTEXT, KEY, JOINT, CARDS))
    proof.write_points(*points_of(fresh))
    batch = Batch(proof, len(R))
    bases = [[G, IDENTITY], [IDENTITY, G], [-batch.ciphertexts(CARDS).c1, JOINT]]
    prove_linear(proof, [secret, batch.scalars(R)], bases)
    return CONTEXT, KEY, JOINT, CARDS, proof.blob()


@pytest.mark.parametrize("size", [1, 5])
def test_the_same_cards_come_back_under_the_joint_key(size):
    cards = hidden_deck(size)
    blob = prove_same(CONTEXT, SECRET, JOINT, cards)
    assert len(blob) == 66 * size + 163
    fresh = verify_same(CONTEXT, KEY, JOINT, cards, blob)
    assert [decrypt(77, card) for card in fresh] == [card_point(i) for i in range(size)]


def test_a_proof_fits_only_its_own_statement():
    blob = prove_same(CONTEXT, SECRET, JOINT, CARDS)
    for statement in [
        (OTHER_CONTEXT, KEY, JOINT, CARDS),
        (CONTEXT, STRAY, JOINT, CARDS),
        (CONTEXT, KEY, STRAY, CARDS),
        (CONTEXT, KEY, JOINT, CARDS[::-1]),
    ]:
        with pytest.raises(BadProof):
            verify_same(*statement, blob)


def test_the_cheat_passes_when_it_tells_the_truth():
    assert verify_same(*claim(fresh_cards())) == fresh_cards()


def test_cards_read_with_another_secret_are_refused():
    assert_fails_only("seat's key", verify_same, *claim(fresh_cards(secret=7), secret=7))


@pytest.mark.parametrize("place", range(3))
def test_a_better_card_is_refused(place):
    cards = [*CARDS[:place], hidden_deck(4)[3], *CARDS[place + 1 :]]
    assert_fails_only("not the same", verify_same, *claim(fresh_cards(cards)))


def test_two_cards_that_change_places_are_refused():
    assert_fails_only("not the same", verify_same, *claim(fresh_cards(CARDS[::-1])))


@pytest.mark.parametrize("place", range(3))
def test_another_cards_first_half_cannot_be_smuggled_in_to_get_shares_of_it(place):
    fresh = fresh_cards()
    fresh[place] = fresh[place]._replace(c1=hidden_deck(4)[3].c1)
    assert_fails_only("randomness", verify_same, *claim(fresh))
