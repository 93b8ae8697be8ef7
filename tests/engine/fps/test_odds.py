"""Deals have the odds of one shuffled pile, though Game Things are kept apart from it."""

from collections import Counter
from math import comb, sqrt

import pytest

from tests.engine.fps.playing import HOLDABLE, THINGS, Sitting

DEALS = 2000


@pytest.fixture(scope="module", params=[False, True], ids=["usual", "cold-start"])
def deals(request):
    return [Sitting(seed=seed, options={"cold-start": request.param}) for seed in range(DEALS)]


def fits(samples, weights):
    """Pearson's chi-square test at p = 0.001, with rare outcomes pooled."""
    seen, scale = Counter(samples), len(samples) / sum(weights.values())
    assert set(seen) <= set(weights)
    cells = [[0, 0]]
    for outcome in sorted(weights, key=weights.get):
        if cells[-1][1] >= 5:
            cells.append([0, 0])
        cells[-1][0] += seen[outcome]
        cells[-1][1] += weights[outcome] * scale
    statistic = sum((count - expected) ** 2 / expected for count, expected in cells)
    freedom = len(cells) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation to the critical value
    return statistic < freedom * (1 - spread + 3.09 * sqrt(spread)) ** 3


def things_above(nth, others):
    """In how many orders of a pile each number of Things lies above its nth other card."""
    return {k: comb(k + nth - 1, k) * comb(others - nth + 10 - k, 10 - k) for k in range(11)}


def test_as_many_things_turn_up_as_one_pile_would_give(deals):
    counts = [len(deal.table.centre) for deal in deals]
    nth, others = (1, 15) if deals[0].table.cold_start else (11, 25)
    assert fits(counts, things_above(nth, others))
    assert not fits(counts, things_above(nth + 1, others))


def test_every_thing_is_as_likely_to_turn_up_first(deals):
    assert fits([deal.table.centre[0] for deal in deals if deal.table.centre], Counter(THINGS))


@pytest.mark.parametrize(("seat", "place"), [(1, 0), (2, 0), (1, -1), (2, -1)])
def test_every_card_is_as_likely_in_each_place_of_a_hand(deals, seat, place):
    cards = [deal.dealer.known[seat].faces[deal.table.hand(seat)[place]] for deal in deals]
    assert fits(cards, Counter(HOLDABLE))


def test_either_seat_is_as_likely_to_go_first(deals):
    assert fits([deal.table.first for deal in deals], {1: 1, 2: 1})
