from collections import Counter

import pytest

from p2p.fair.dice import Dice, promise
from p2p.fair.group import BadProof
from p2p.fair.secret import MatchSecret

MATCH = bytes(32)


def rolls(links, count, sides=6):
    """One roll from each exchange between seats whose links come from these functions."""
    dice = Dice(MATCH)
    for seat, link in enumerate(links, 1):
        dice.join(seat, promise(MATCH, seat, 0, link(0)))
    for n in range(count):
        for seat, link in enumerate(links, 1):
            assert not dice.seeded
            dice.release(seat, link(n), promise(MATCH, seat, n + 1, link(n + 1)))
        yield dice.below(sides)
        dice.forget()


def honest(number):
    return MatchSecret(bytes([number]) * 32, MATCH).link


def constant(exchange):
    return bytes(32)


@pytest.mark.parametrize(
    "links",
    [
        [honest(1)],
        [honest(1), honest(2)],
        [constant, honest(2)],
        [honest(1), constant],
        [*[constant] * 5, honest(3)],
    ],
)
def test_dice_are_uniform_while_one_seat_is_honest(links):
    counts = Counter(rolls(links, 3000))
    chi_square = sum((counts[face] - 500) ** 2 / 500 for face in range(6))
    assert chi_square < 20.5  # 5 degrees of freedom, p = 0.001


def test_every_seats_link_changes_the_roll():
    tables = [[honest(1), honest(2)], [honest(3), honest(2)], [honest(1), honest(3)]]
    assert len({next(rolls(links, 1, sides=2**64)) for links in tables}) == 3


def test_a_size_that_does_not_divide_the_hash_range_has_no_bias():
    third = 2**254
    low = sum(roll < third for roll in rolls([honest(1)], 3000, sides=3 * third))
    assert 900 < low < 1100  # taking a plain remainder would give 1500


def test_the_next_promise_cannot_steer_this_roll():
    def roll(next_promise):
        dice = Dice(MATCH)
        dice.join(1, promise(MATCH, 1, 0, bytes(32)))
        dice.release(1, bytes(32), next_promise)
        return dice.below(2**64)

    assert roll(b"a" * 32) == roll(b"b" * 32)


def test_copying_a_promise_and_then_its_link_is_refused():
    dice, link = Dice(MATCH), honest(1)(0)
    for seat in (1, 2):
        dice.join(seat, promise(MATCH, 1, 0, link))
    dice.release(1, link, bytes(32))
    with pytest.raises(BadProof):
        dice.release(2, link, bytes(32))
