from itertools import permutations

import pytest

from p2p.fair.elgamal import card_point, open_deck, points_of
from p2p.fair.group import IDENTITY, BadProof, G, secret_times
from p2p.fair.shuffle import prove_shuffle, verify_shuffle
from tests.p2p.fair.proving import CONTEXT, KEY, OTHER_CONTEXT, SECRET, STRAY, decrypt, hidden_deck


def shuffle(deck, key=KEY):
    return verify_shuffle(CONTEXT, key, deck, prove_shuffle(CONTEXT, key, deck))


def in_order(size):
    return [card_point(index) for index in range(size)]


def test_the_open_deck_holds_distinct_cards_in_order():
    assert open_deck(KEY, 3) == [(G, card + KEY) for card in in_order(3)]
    assert len(set(in_order(600))) == 600


@pytest.mark.parametrize("size", [2, 3, 25, 52, 600])
def test_an_honest_shuffle_verifies_and_keeps_the_cards(size):
    deck = open_deck(KEY, size)
    blob = prove_shuffle(CONTEXT, KEY, deck)
    assert len(blob) == 162 * size + 328
    cards = decrypt(verify_shuffle(CONTEXT, KEY, deck, blob))
    assert sorted(cards, key=bytes) == sorted(in_order(size), key=bytes)


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_hand_of_cards_from_different_shuffles_can_be_shuffled(size):
    first = shuffle(hidden_deck(8))
    hand = [first[0], *shuffle(first[1:])][:size]
    mixed = shuffle(hand)
    assert set(decrypt(mixed)) == set(decrypt(hand))
    assert not set(points_of(mixed)) & set(points_of(hand))


def test_two_players_shuffle_in_turn():
    joint_key = KEY + secret_times(7, G)
    deck = shuffle(shuffle(open_deck(joint_key, 25), joint_key), joint_key)
    cards = [card.c2 - secret_times(SECRET + 7, card.c1) for card in deck]
    assert set(cards) == set(in_order(25))
    assert cards != in_order(25)


def test_every_order_turns_up():
    # An honest shuffle misses an order in this many tries less than once in 10**22 runs.
    unseen = set(permutations(in_order(3)))
    deck = hidden_deck(3)
    for _ in range(300):
        unseen.discard(tuple(decrypt(shuffle(deck))))
        if not unseen:
            break
    assert not unseen


def test_each_card_is_hidden_afresh():
    deck = open_deck(KEY, 5)
    points = points_of(shuffle(deck))
    assert len(set(points) - set(points_of(deck))) == 10


def test_a_proof_fits_only_its_own_statement():
    first, second, third, fourth = hidden_deck(4)
    deck = [first, second, third]
    blob = prove_shuffle(CONTEXT, KEY, deck)
    for statement in [
        (OTHER_CONTEXT, KEY, deck),
        (CONTEXT, STRAY, deck),
        (CONTEXT, KEY, [second, first, third]),
        (CONTEXT, KEY, [first, second, fourth]),
        (CONTEXT, KEY, [first, second]),
        (CONTEXT, KEY, [first, second, third._replace(c1=IDENTITY)]),
    ]:
        with pytest.raises(BadProof):
            verify_shuffle(*statement, blob)


@pytest.mark.parametrize("size", [0, 601])
def test_a_deck_of_the_wrong_size_is_the_callers_mistake(size):
    deck = open_deck(KEY, size)
    with pytest.raises(ValueError, match="1 to 600"):
        prove_shuffle(CONTEXT, KEY, deck)
    with pytest.raises(ValueError, match="1 to 600"):
        verify_shuffle(CONTEXT, KEY, deck, b"")


def test_nobody_shuffles_under_keys_that_cancel():
    with pytest.raises(ValueError, match="hides nothing"):
        prove_shuffle(CONTEXT, IDENTITY, open_deck(IDENTITY, 3))
