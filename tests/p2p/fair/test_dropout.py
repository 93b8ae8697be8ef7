from itertools import combinations, permutations

import pytest

from p2p.fair.dropout import Dropout
from p2p.fair.elgamal import Ciphertext, card_point, decrypt, open_deck, reencrypt
from p2p.fair.group import BadProof, G, secret_times, total
from p2p.fair.key_switch import prove_switch, switched, verify_switch
from tests.p2p.fair.proving import CONTEXT, fixed_scalar

SECRETS = {seat: fixed_scalar(b"seat", seat) for seat in (1, 2, 3, 4)}
KEYS = {seat: secret_times(secret, G) for seat, secret in SECRETS.items()}
JOINT = total(KEYS.values())
CARDS = [card_point(index) for index in range(8)]
DECK = [reencrypt(JOINT, card, fixed_scalar(i)) for i, card in enumerate(open_deck(JOINT, 8))]
READERS = {0: [1], 1: [2], 2: [3], 3: [4], 4: [4, 3, 2], 5: [1, 2]}


def by_switch(card, viewer):
    switches = []
    for seat in SECRETS.keys() - {viewer}:
        blob = prove_switch(CONTEXT, SECRETS[seat], KEYS[viewer], [card])
        switches += verify_switch(CONTEXT, KEYS[seat], KEYS[viewer], [card], blob)
    return switched(card, switches)


def by_shares(card, holder):
    return Ciphertext(card.c1, decrypt(sum(SECRETS.values()) - SECRETS[holder], card))


def start(seats, readers=READERS, deal=by_switch, cards=CARDS):
    readable = {i: {seat: deal(DECK[i], seat) for seat in each} for i, each in readers.items()}
    return Dropout({seat: KEYS[seat] for seat in seats}, cards, readable)


def run(dropout, steps=99):
    speakers = []
    while dropout.due and len(speakers) < steps:
        speakers.append(dropout.due)
        dropout.take(CONTEXT, dropout.prove(CONTEXT, SECRETS[dropout.due]))
    return speakers


def read(seats, ciphertexts):
    secret = sum(SECRETS[seat] for seat in seats)
    return [CARDS.index(decrypt(secret, each)) for each in ciphertexts]


@pytest.mark.parametrize("deal", [by_switch, by_shares])
def test_known_cards_stay_and_the_rest_are_the_pile(deal):
    dropout = start([1, 2, 3], deal=deal)
    assert run(dropout) == [1, 1, 2, 2, 3, 3, 1, 2, 3]
    assert dropout.lost == [3]
    assert read([1, 2, 3], dropout.hidden.values()) == [*dropout.hidden]
    assert sorted(dropout.hidden) == [0, 1, 2, 4, 5]
    assert sorted(read([1, 2, 3], dropout.pile)) == [3, 6, 7]


@pytest.mark.parametrize("steps", range(9))
def test_a_second_seat_can_vanish_at_any_step(steps):
    run(start([1, 2, 3]), steps)
    dropout = start([1, 2])
    run(dropout)
    assert dropout.lost == [2, 3]
    assert read([1, 2], dropout.hidden.values()) == [*dropout.hidden]
    assert sorted(read([1, 2], dropout.pile)) == [2, 3, 6, 7]


@pytest.mark.parametrize(
    ("cards", "readers", "speakers", "pile"),
    [
        (0, {}, [], []),
        (1, {}, [1, 2], [0]),
        (2, {0: [4]}, [1, 2], [0, 1]),
        (2, {0: [2], 1: [2]}, [2], []),
    ],
)
def test_needless_steps_are_left_out(cards, readers, speakers, pile):
    dropout = start([1, 2], readers, cards=CARDS[:cards])
    assert run(dropout) == speakers
    assert sorted(read([1, 2], dropout.pile)) == pile


def test_a_blob_from_another_seat_or_step_is_refused_and_changes_nothing():
    dropout, previous = start([1, 2, 3]), b""
    while dropout.due:
        blob = dropout.prove(CONTEXT, SECRETS[dropout.due])
        false = [previous]
        if len(blob) != 162 * len(CARDS) + 328:  # a shuffle needs no key
            false.append(dropout.prove(CONTEXT, SECRETS[4]))
        for each in false:
            with pytest.raises(BadProof):
                dropout.take(CONTEXT, each)
        dropout.take(CONTEXT, previous := blob)
    assert sorted(read([1, 2, 3], dropout.pile)) == [3, 6, 7]


@pytest.mark.parametrize("honest", [1, 2, 3])
def test_all_the_other_keys_open_nothing_that_a_dropout_sends(honest):
    dropout, seen = start([1, 2, 3]), []
    while dropout.due:
        run(dropout, 1)
        seen += [*dropout.hidden.values(), *dropout._blinded]
    others = [secret for seat, secret in SECRETS.items() if seat != honest]
    guesses = [sum(some) for size in range(4) for some in combinations(others, size)]
    opened = {decrypt(guess, each) for each in {*seen, *dropout.pile} for guess in guesses}
    assert not opened & set(CARDS)
    assert not {each.c1 for each in [*seen, *dropout.pile]} & {each.c1 for each in DECK}


def test_the_new_pile_comes_in_every_order():
    unseen = set(permutations([1, 2, 3]))
    for _ in range(300):
        dropout = start([1], {0: [1]}, by_shares, CARDS[:4])
        run(dropout)
        unseen.discard(tuple(read([1], dropout.pile)))
        if not unseen:
            break
    assert not unseen


def test_a_hidden_card_that_is_not_in_the_deck_is_the_callers_mistake():
    with pytest.raises(ValueError, match="not distinct cards of the deck"):
        run(start([1, 2], {0: [1]}, cards=CARDS[1:]))
