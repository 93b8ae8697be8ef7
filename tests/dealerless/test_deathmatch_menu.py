"""Choosing a target in the terminal's menu."""

import pytest

from dealerless.terminal.menu import MoveMenu
from tests.engine.fps.playing import FPS, Sitting, seat

NAMES = {1: "Ann", 2: "Bob", 3: "Cat", 4: "Dan"}


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["attack", "1"], "attack Good Show"),
        (["attack smooth"], "attack Smooth Move"),
        (["play careful"], "play Careful Aim"),
        (["play careful with smooth"], "play Careful Aim with Smooth Move"),
    ],
)
@pytest.mark.parametrize("target", ["4", "at 4"])
def test_a_shot_with_no_target_asks_for_one_by_its_seats_number(typed, move, target):
    shooter = seat(hand=["Good Show", "Smooth Move", "Careful Aim"])
    menu = MoveMenu(FPS, Sitting(shooter, seat(), seat(), seat()).prompt, NAMES)
    assert [menu.answer(line, by_hand=True) for line in typed] == [None] * len(typed)
    assert menu.question().choices == ["at 2: Bob", "at 3: Cat", "at 4: Dan"]
    assert FPS.spell(menu.answer(target, by_hand=True)) == f"{move} at 4"
