from collections import Counter
from itertools import permutations
from random import Random

import pytest

from p2p.fair.piles import Piles
from p2p.fair.possession import prove_key
from p2p.fair.shares import prove_shares
from p2p.fair.shuffle import prove_shuffle

CONTEXT = bytes(32)


def dealt_order(secrets, cards, shuffle):
    piles = Piles()
    for seat, secret in secrets.items():
        piles.join(seat, CONTEXT, prove_key(CONTEXT, secret))
    piles.stack("pile", cards)
    for seat in secrets:
        piles.shuffle("pile", CONTEXT, shuffle(seat, piles.key("pile"), piles.deck("pile")))
    handles = [piles.deal("pile", 1) for _ in cards]
    for seat in list(secrets)[1:]:
        proof = prove_shares(CONTEXT, secrets[seat], piles.ciphertexts(handles))
        piles.add_shares(seat, CONTEXT, handles, proof)
    return tuple(piles.peek(handle, secrets[1]) for handle in handles)


@pytest.mark.parametrize("seats", [1, 2, 6])
def test_every_card_is_dealt_once_at_any_table_size(seats):
    secrets = {seat: 100 + seat for seat in range(1, seats + 1)}
    order = dealt_order(secrets, "aabcd", lambda _, *deck: prove_shuffle(CONTEXT, *deck))
    assert sorted(order) == list("aabcd")


@pytest.mark.parametrize("lazy_seat", [1, 2])
def test_deals_are_uniform_when_one_seat_always_shuffles_alike(lazy_seat, monkeypatch):
    honest = Random(1)

    def shuffle(seat, joint_key, deck):
        chance = Random(0) if seat == lazy_seat else honest
        monkeypatch.setattr("secrets.SystemRandom", lambda: chance)
        return prove_shuffle(CONTEXT, joint_key, deck)

    counts = Counter(dealt_order({1: 11, 2: 22}, "abc", shuffle) for _ in range(90))
    chi_square = sum((counts[order] - 15) ** 2 / 15 for order in permutations("abc"))
    assert chi_square < 20.5  # 5 degrees of freedom, p = 0.001
