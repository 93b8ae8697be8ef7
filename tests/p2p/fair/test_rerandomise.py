import pytest

from p2p.fair.elgamal import points_of, reencrypt
from p2p.fair.group import BadProof, G
from p2p.fair.linear import Batch, prove_linear
from p2p.fair.rerandomise import prove_rerandomise, rerandomise_statement, verify_rerandomise
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    STRAY,
    assert_fails_only,
    decrypt,
    hidden_deck,
)

R = [5, 6, 7]
CARDS = hidden_deck(3)


def fresh_cards():
    return [reencrypt(KEY, card, r) for card, r in zip(CARDS, R, strict=True)]


def claim(fresh):
    """The honest prover's steps, with any new cards."""
    proof = ProofWriter(rerandomise_statement(CONTEXT, KEY, CARDS))
    proof.write_points(*points_of(fresh))
    prove_linear(proof, [Batch(proof, len(R)).scalars(R)], [[G], [KEY]])
    return CONTEXT, KEY, CARDS, proof.blob()


@pytest.mark.parametrize("size", [1, 2, 52])
def test_the_same_cards_come_back_in_new_ciphertexts(size):
    cards = hidden_deck(size)
    blob = prove_rerandomise(CONTEXT, KEY, cards)
    fresh = verify_rerandomise(CONTEXT, KEY, cards, blob)
    assert len(blob) == 66 * size + 98
    assert decrypt(fresh) == decrypt(cards)
    assert not set(points_of(fresh)) & set(points_of(cards))


def test_a_proof_fits_only_its_own_statement():
    blob = prove_rerandomise(CONTEXT, KEY, CARDS)
    for statement in [
        (OTHER_CONTEXT, KEY, CARDS),
        (CONTEXT, STRAY, CARDS),
        (CONTEXT, KEY, CARDS[::-1]),
        (CONTEXT, KEY, CARDS[:2]),
    ]:
        with pytest.raises(BadProof):
            verify_rerandomise(*statement, blob)


def test_the_cheat_passes_when_it_tells_the_truth():
    assert verify_rerandomise(*claim(fresh_cards())) == fresh_cards()


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(("half", "failure"), [("c1", "first halves"), ("c2", "second halves")])
def test_a_changed_card_is_refused(place, half, failure):
    fresh = fresh_cards()
    fresh[place] = fresh[place]._replace(**{half: getattr(fresh[place], half) + STRAY})
    assert_fails_only(failure, verify_rerandomise, *claim(fresh))


def test_two_cards_that_change_places_are_refused():
    first, second, third = CARDS
    fresh = [reencrypt(KEY, card, r) for card, r in zip([second, first, third], R, strict=True)]
    with pytest.raises(BadProof):
        verify_rerandomise(*claim(fresh))
