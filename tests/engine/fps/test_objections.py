"""Moves that no text spells, but that a cheating peer could send."""

import pytest

from engine.moves import FACE_DOWN, Move
from tests.engine.fps.playing import FPS, TEN, Sitting, seat


def objection(move, hand):
    prompt = Sitting(seat(hand=hand), seat(), centre=["Shotgun"]).prompt
    return FPS.objection(prompt.table, prompt.need, move)


@pytest.mark.parametrize("card", ["Rail Gun", "Joker", ""])
def test_a_shown_card_must_be_one_that_a_hand_can_hold(card):
    for move in (Move("play", shows=(card,)), Move("take", ("Shotgun",), (card,))):
        assert objection(move, [TEN]) == f"{card} is not a card that a hand can hold."


@pytest.mark.parametrize(
    ("move", "hand"),
    [
        (Move("attack", lays=FACE_DOWN), []),
        (Move("play", shows=("Careful Aim",), lays=FACE_DOWN), ["Careful Aim"]),
    ],
)
def test_a_face_down_card_cannot_come_from_an_empty_hand(move, hand):
    assert "more than you hold" in objection(move, hand)
    assert objection(move, [*hand, TEN]) is None


def test_a_laid_card_with_an_empty_name_is_still_a_laid_card():
    reason = objection(Move("play", shows=(TEN,), lays=""), [TEN, TEN])
    assert reason == f"{TEN} is not played with another card."


def test_a_pick_up_is_never_free():
    assert objection(Move("take", ("Shotgun",)), [TEN]) == "Shotgun costs 1 card."
