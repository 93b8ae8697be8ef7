"""Sheets: which are accepted, how they read, and what a duellist is told."""

import json
import re

import msgspec
import pytest

from scripts.cardrpg_figures import career
from tests.engine.cardrpg.playing import RPG, Sitting, set_up, sheet

HEROES = RPG.heroes


def test_a_sheet_is_flat_and_the_same_in_json_and_msgpack():
    saved = Sitting(set_up(sheets={1: sheet(3)})).say("stop").sheet(1)
    assert json.loads(json.dumps(saved)) == saved
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(saved)) == saved
    assert {"hp", "str", "level", "exp", "gold", "kills", "pks", "deaths"} < set(saved)
    assert HEROES.objection(set_up(), 1, saved) is None


@pytest.mark.parametrize(
    "edit",
    [
        {"gold": -1},
        {"gold": True},
        {"gold": 1.0},
        {"gold": "1"},
        {"gold": None},
        {"gold": 2**70},
        {"level": 0},
        {"level": 3},
        {"hp": 99},
        {"str": 3},
        {"str": 11, "str_gains": [7]},
        {"hp_gains": 3},
        {"hp_gains": [[3]]},
        {"quests_spent": 1},
        {"name": "Ann"},
        {1: 1},
        sheet(11),
    ],
    ids=str,
)
def test_a_sheet_that_play_cannot_give_is_refused(edit):
    assert HEROES.objection(set_up(), 1, sheet(2) | edit)


@pytest.mark.parametrize("odd", [{}, [], "sheet", 7])
def test_what_is_no_sheet_is_refused(odd):
    assert "not a CardRPG sheet" in HEROES.objection(set_up(), 1, odd)


def test_only_seat_one_needs_an_unspent_quest():
    quest = set_up(2, mode="quest")
    assert "the next is 1 kill away" in HEROES.objection(quest, 1, sheet(kills=51))
    assert HEROES.objection(quest, 1, sheet(kills=60, quests_spent=1))
    assert HEROES.objection(quest, 1, None)
    assert HEROES.objection(quest, 1, sheet(kills=52)) is None
    assert HEROES.objection(quest, 2, None) is None


def test_a_quest_with_no_owner_is_played_by_a_throwaway_of_level_ten():
    sitting = Sitting(set_up(mode="quest"))
    assert (sitting.seen().me.level, sitting.resign(1).sheet(1)) == (10, None)


def test_no_saved_character_plays_a_throwaway_duel():
    throwaway = set_up(2, mode="pvp", level=4)
    assert (HEROES.kind(set_up(), 1), HEROES.kind(throwaway, 1)) == ("cardrpg", None)
    assert HEROES.objection(throwaway, 1, sheet())
    assert HEROES.objection(throwaway, 1, None) is None


def test_a_sheet_in_words():
    assert HEROES.describe(sheet(3, exp=4, gold=9, kills=60, deaths=1)) == [
        "level 3, HP 11, STR 8, 4 EXP, 9 gold",
        "60 kills, 0 PKs, 1 death",
        "1 quest to spend, 0 spent, the next in 44 kills",
        "Level 4 takes 20 EXP",
    ]


def test_only_a_duel_has_warnings():
    assert (HEROES.is_duel(set_up(2)), HEROES.warnings(set_up(2), 1)) == (False, [])
    assert HEROES.is_duel(set_up(2, mode="pvp"))


def test_a_duellist_sees_both_sheets_the_stakes_and_the_same_odds_as_the_rival():
    setup = set_up(2, {1: sheet(5, gold=8, exp=3), 2: sheet(2)}, mode="pvp")
    ann, bob = ("\n".join(HEROES.warnings(setup, seat)) for seat in (1, 2))
    assert "Your rival: level 2, HP 8, STR 6" in ann
    assert "lose 8 gold and 3 EXP to the winner, and level 5 with its 2 STR and 3 HP" in ann
    assert "your rival loses 8 gold and 3 EXP to you" in bob
    assert "strikes first" not in ann
    odds = [int(re.search(r"(\d+)%", text)[1]) for text in (ann, bob)]
    assert odds[0] > 70
    assert sum(odds) == 100


def test_a_duel_at_level_one_warns_of_the_first_strike():
    told = "\n".join(HEROES.warnings(set_up(2, {1: sheet()}, mode="pvp", friendly=True), 1))
    assert all(words in told for words in ("strikes first", "a new character", "neither sheet"))


@pytest.mark.parametrize(("bot", "careers"), [("greedy", 12), ("random", 3)])
def test_simulated_careers_reach_52_kills_and_finish_a_quest(bot, careers):
    for seed in range(careers):
        assert 52 <= career(bot, seed).battles_to_quest < 200


def test_no_opponent_can_push_a_sheet_out_of_range():
    full = sheet(3, **dict.fromkeys(("gold", "exp", "kills", "pks", "deaths"), 10**9))
    ended = Sitting(set_up(2, {1: full, 2: full}, mode="pvp")).resign(2)
    assert ended.sheet(1)["gold"] == 10**9
    assert [HEROES.objection(set_up(), 1, ended.sheet(seat)) for seat in (1, 2)] == [None, None]
