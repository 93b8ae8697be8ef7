"""Moves and positions as people write them, and the manual."""

import re
from importlib.resources import files

import pytest

from engine.cardrpg.notation import FORMS
from engine.moves import MalformedMove
from engine.options import SetupError
from tests.engine.cardrpg.playing import RPG, Sitting, play, seat, set_up

MANUAL = files("engine.cardrpg").joinpath("rules.md").read_text(encoding="utf-8")


@pytest.fixture
def prompt():
    return Sitting(set_up(), seat(hand=[10, 10])).say("fight").prompt


@pytest.mark.parametrize("text", ["  ATTACK  10   10 ", "attack 10+10", "attack 10, 10 at #1"])
def test_a_move_can_be_written_loosely(prompt, text):
    assert RPG.spell(RPG.read(text, prompt)) == "attack 10 10"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "No move was given"),
        ("atack 10", "Did you mean attack"),
        ("attack", "is written: attack CARD"),
        ("attack at 1", "is written"),
        ("attack 10 at", "is written"),
        ("attack 10 at king", "by its place"),
        ("attack K", "not an attack card"),
        ("buy " + "9" * 5000, "not an attack card"),
        ("buy 2 3", "is written: buy CARD"),
        ("fight now", "is written: fight"),
    ],
    ids=lambda text: text[:20],
)
def test_malformed_text_says_what_is_wrong(prompt, text, reason):
    with pytest.raises(MalformedMove, match=reason):
        RPG.parse(text, prompt)


def test_a_position_needs_only_its_seats_and_the_seed_fills_in_the_rest():
    end = play({}, dice=[1, 1, 1], moves=["1 fight"])
    assert {end.me.hp, end.me.str} <= {3, 4, 5, 6}
    assert (end.monsters[0].hp, len(end.attack), end.monster_deck_size) == (3, 13, 32)


def test_a_position_takes_the_level_option():
    end = play({}, {}, options={"mode": "pvp", "level": 9})
    assert all(each.level == 9 and each.hp > 10 for each in end.seats.values())


@pytest.mark.parametrize(
    ("hero", "table", "reason"),
    [
        (seat(hand=[7] * 3), {"attack": [7, 7]}, "only four of the 7"),
        (seat(hand=["K"]), {}, "royal card"),
        (seat(), {"monsters": ["Z"]}, "not a card"),
        (seat(), {"monsters": list("JQKA") * 4}, "portrait"),
        (seat(), {"dice": [7]}, "dice"),
        (seat(hp=0), {}, "hp"),
        (seat(luck=1), {}, "luck"),
    ],
)
def test_an_impossible_position_is_refused(hero, table, reason):
    with pytest.raises(SetupError, match=reason):
        play(hero, **table)


def test_the_manual_gives_every_option_and_move_within_80_columns():
    assert all(f"- `{option.name}`: " in MANUAL for option in RPG.options)
    assert set(re.findall(r"^    (\w+)", MANUAL, re.MULTILINE)) == {*FORMS, "resign"}
    assert [line for line in MANUAL.splitlines() if len(line) > 79] == []
