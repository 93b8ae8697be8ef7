import pytest

from p2p.fair.elgamal import card_point, open_deck
from p2p.fair.group import BadProof, G, encode_scalar, public_sum, public_times, secret_times
from p2p.fair.shares import prove_shares, shares_statement, verify_shares
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    SECRET,
    STRAY,
    assert_fails_only,
    challenges_of,
    hidden_deck,
    inverse,
    splice,
)

NONCE = 11


def shares_of(cards, secret=SECRET):
    return [secret_times(secret, card.c1) for card in cards]


def claim(cards, shares, secret=SECRET, weighted=True):
    """The honest prover's steps for KEY, with any shares and any secret."""
    proof = ProofWriter(shares_statement(CONTEXT, KEY, cards))
    proof.write_points(*shares)
    weights = [1, *(proof.challenge() for _ in cards[1:])]
    m = public_sum(weights if weighted else [1] * len(cards), [card.c1 for card in cards])
    proof.write_points(public_times(NONCE, G), public_times(NONCE, m))
    proof.write_scalars(NONCE + proof.challenge() * secret)
    return proof.blob()


@pytest.mark.parametrize("size", [1, 2, 3, 25, 52])
def test_honest_shares_verify(size):
    cards = hidden_deck(size)
    blob = prove_shares(CONTEXT, SECRET, cards)
    assert len(blob) == 33 * size + 98
    assert verify_shares(CONTEXT, KEY, cards, blob) == shares_of(cards)


def test_two_players_shares_turn_up_the_cards():
    other_key = secret_times(7, G)
    cards = open_deck(KEY + other_key, 3)
    ours = verify_shares(CONTEXT, KEY, cards, prove_shares(CONTEXT, SECRET, cards))
    theirs = verify_shares(CONTEXT, other_key, cards, prove_shares(CONTEXT, 7, cards))
    for index, card in enumerate(cards):
        assert card.c2 - ours[index] - theirs[index] == card_point(index)


def test_an_empty_batch_is_the_callers_mistake():
    with pytest.raises(ValueError, match="at least one"):
        prove_shares(CONTEXT, SECRET, [])
    with pytest.raises(ValueError, match="at least one"):
        verify_shares(CONTEXT, KEY, [], bytes(98))


def test_a_proof_fits_only_its_own_statement():
    first, second, third = hidden_deck(3)
    blob = prove_shares(CONTEXT, SECRET, [first, second])
    for statement in [
        (OTHER_CONTEXT, KEY, [first, second]),
        (CONTEXT, STRAY, [first, second]),
        (CONTEXT, KEY, [second, first]),
        (CONTEXT, KEY, [first, third]),
        (CONTEXT, KEY, [first]),
        (CONTEXT, KEY, [first, second._replace(c2=STRAY)]),
    ]:
        with pytest.raises(BadProof):
            verify_shares(*statement, blob)


def test_the_cheat_passes_when_it_tells_the_truth():
    cards = hidden_deck(3)
    assert verify_shares(CONTEXT, KEY, cards, claim(cards, shares_of(cards)))


@pytest.mark.parametrize("size", [1, 3])
def test_shares_from_another_secret_are_refused(size):
    cards = hidden_deck(size)
    blob = claim(cards, shares_of(cards, secret=7), secret=7)
    assert_fails_only("match the key", verify_shares, CONTEXT, KEY, cards, blob)


@pytest.mark.parametrize(("size", "place"), [(1, 0), (3, 0), (3, 1), (3, 2)])
def test_a_share_that_turns_up_a_better_card_is_refused(size, place):
    cards = hidden_deck(size)
    shares = shares_of(cards)
    shares[place] = cards[place].c2 - card_point(51)
    assert_fails_only("match the cards", verify_shares, CONTEXT, KEY, cards, claim(cards, shares))


@pytest.mark.parametrize(("i", "j"), [(0, 1), (0, 2), (1, 2)])
def test_two_false_shares_that_cancel_are_refused(i, j):
    cards = hidden_deck(3)
    shares = shares_of(cards)
    # Cards i and j would turn up in each other's place.
    shares[i] += card_point(i) - card_point(j)
    shares[j] += card_point(j) - card_point(i)
    assert_fails_only("match the cards", verify_shares, CONTEXT, KEY, cards, claim(cards, shares))
    with pytest.raises(BadProof):
        verify_shares(CONTEXT, KEY, cards, claim(cards, shares, weighted=False))


def test_false_shares_chosen_to_cancel_under_known_weights_are_refused():
    cards = hidden_deck(2)
    first, second = shares_of(cards)
    weight, _ = challenges_of(verify_shares, CONTEXT, KEY, cards, claim(cards, [first, second]))
    blob = claim(cards, [first - public_times(weight, STRAY), second + STRAY])
    assert_fails_only("match the cards", verify_shares, CONTEXT, KEY, cards, blob)


def draft_with_a_stray_commitment(cards):
    """A proof whose b is wrong, with its c and r: one late choice would make it balance."""
    draft = splice(claim(cards, shares_of(cards)), 66, bytes(STRAY))
    (c,) = challenges_of(verify_shares, CONTEXT, KEY, cards, draft)
    r = NONCE + c * SECRET
    return splice(draft, 99, encode_scalar(r)), c, r


def test_a_share_chosen_after_the_challenge_is_refused():
    cards = hidden_deck(1)
    draft, c, r = draft_with_a_stray_commitment(cards)
    share = public_times(inverse(c), public_times(r, cards[0].c1) - STRAY)
    with pytest.raises(BadProof):
        verify_shares(CONTEXT, KEY, cards, splice(draft, 0, bytes(share)))


def test_a_card_chosen_after_the_challenge_is_refused():
    cards = hidden_deck(1)
    draft, c, r = draft_with_a_stray_commitment(cards)
    c1 = public_times(inverse(r), STRAY + public_times(c, shares_of(cards)[0]))
    with pytest.raises(BadProof):
        verify_shares(CONTEXT, KEY, [cards[0]._replace(c1=c1)], draft)


def test_a_key_chosen_after_the_challenge_is_refused():
    cards = hidden_deck(1)
    draft = splice(claim(cards, shares_of(cards)), 33, bytes(STRAY))
    (c,) = challenges_of(verify_shares, CONTEXT, KEY, cards, draft)
    r = NONCE + c * SECRET
    key = public_times(inverse(c), public_times(r, G) - STRAY)
    with pytest.raises(BadProof):
        verify_shares(CONTEXT, key, cards, splice(draft, 99, encode_scalar(r)))
