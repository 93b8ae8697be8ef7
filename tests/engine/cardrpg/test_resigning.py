"""Resigning, at a decision or while the rules wait for chance."""

from collections import Counter

import pytest

from engine.cardrpg.cards import DECK
from engine.match import Match
from tests.engine.cardrpg.adapter import census
from tests.engine.cardrpg.playing import (
    FIGHT_BOTH,
    RPG,
    Sitting,
    every_need,
    play,
    seat,
    set_up,
    sheet,
    tell,
)

VETERAN = sheet(10, kills=52, gold=20, exp=30)


def test_between_battles_it_is_stopping():
    end = play(seat(gold=5), seat(), moves=["1 fight", "1 resign"])
    assert (end.over, end.winners, end.me.deaths, end.me.gold) == (True, [], 0, 5)


def test_in_a_battle_it_is_a_death_for_the_resigner_alone():
    end = play(seat(gold=5, exp=5), seat(gold=5, exp=5), moves=[*FIGHT_BOTH, "2 resign"])
    assert [(s.deaths, s.gold, s.exp) for s in end.seats.values()] == [(0, 5, 5), (1, 0, 0)]
    assert (end.over, end.winners) == (True, [])


def test_nobody_dies_twice_in_one_battle():
    moves = [*FIGHT_BOTH, "1 attack 2", "2 attack 2", "1 resign"]
    assert (
        play(seat(hand=[2], hp=1), seat(hand=[2]), moves=moves, dice=[5] * 3 + [1, 1]).me.deaths
        == 1
    )


def test_a_battle_has_begun_before_its_monster_is_seen():
    sitting = Sitting(set_up(sheets={1: sheet()})).say_and_wait("fight")
    assert sitting.resign(1).sheet(1)["deaths"] == 1


def test_before_the_dice_no_character_is_made():
    match = Match(RPG, RPG.new_table(set_up(2, {2: sheet(2)}, mode="pvp")))
    match.resign(1)
    assert [RPG.heroes.sheet_after(match.table, seat) for seat in (1, 2)] == [None, sheet(2, pks=1)]


def test_a_duel_once_won_cannot_be_resigned_away():
    both = seat(hand=[10]), seat(exp=10)
    sitting = Sitting(set_up(2, mode="pvp"), *both, dice=[1]).say_and_wait("attack 10")
    end = sitting.resign(1).seen()
    assert (end.winners, end.me.deaths, end.me.pks, end.seats[2].deaths) == ([1], 0, 1, 1)


def test_a_level_won_by_a_resignation_is_rolled_in_the_next_solo_match():
    won = Sitting(set_up(2, {1: sheet(), 2: sheet(3, exp=12)}, mode="pvp")).resign(2).sheet(1)
    assert (won["level"], won["exp"]) == (1, 12)
    assert Sitting(set_up(sheets={1: won}), dice=[2, 3]).sheet(1) == sheet(2, exp=2, pks=1)


@pytest.mark.parametrize(
    "setup",
    [
        set_up(),
        set_up(2, {2: sheet(2)}),
        set_up(2, {1: VETERAN}, mode="quest"),
        set_up(2, {1: VETERAN, 2: VETERAN}, mode="quest"),
        set_up(2, {2: sheet(3, exp=19, gold=9)}, mode="pvp"),
        set_up(2, {1: sheet(5, exp=19), 2: sheet(3, exp=19)}, mode="pvp"),
    ],
)
def test_at_any_need_it_ends_the_match_and_leaves_sound_sheets(setup):
    for match in every_need(setup, seed=1, most=150):
        for resigner in match.table.players:
            twin = match.copy()
            twin.resign(resigner)
            assert (twin.table.over, twin.need) == (True, None)
            assert tell(twin.table.news)
            assert Counter(filter(None, census(twin.table, None))) == Counter(DECK)
            sheets = [RPG.heroes.sheet_after(twin.table, each) for each in twin.table.players]
            assert not any(RPG.heroes.objection(set_up(), 1, each) for each in sheets)
            if setup.options["mode"] == "quest":
                assert sheets[0]["quests_spent"] == 1
                assert sheets[0]["level"] == 10 + bool(twin.table.winners)
