"""The player's manual keeps up with the game."""

import re
from importlib.resources import files

import pytest

from engine.fps.cards import FACES
from engine.fps.notation import FORMS
from tests.engine.fps.playing import FPS

MANUAL = files("engine.fps").joinpath("rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("card", FACES)
def test_it_lists_every_card_with_its_value(card):
    name = "Playing the Game" if card.startswith("Playing the Game") else card
    entry = re.search(rf"^- {re.escape(name)}(?: \((.*?)\))?:", MANUAL, re.MULTILINE)
    assert entry
    if FACES[card].kind != "Game Thing":
        assert str(FACES[card].av) in re.findall(r"\d+", entry[1])


def test_it_gives_every_option_and_move():
    for option in FPS.options:
        assert f"- `{option.name}` ({option.allowed}, normally " in MANUAL
    assert set(re.findall(r"^    (\w+)", MANUAL, re.MULTILINE)) == {*FORMS, "resign"}


def test_it_fits_an_80_column_terminal():
    assert [line for line in MANUAL.splitlines() if len(line) > 79] == []
