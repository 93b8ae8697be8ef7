"""Player against player."""

import pytest

from tests.engine.cardrpg.playing import Sitting, play, refusal, seat, set_up, sheet

PVP = {"mode": "pvp"}


def duel(ann, bob, *moves, dice=(1,), **options):
    return play(ann, bob, moves=moves, options=PVP | options, attack=[9, 8, 2], dice=dice)


def test_there_is_no_monster_and_no_combo():
    assert duel(seat(), seat()).monsters == []
    both = seat(hand=[4, 4]), seat()
    assert "no combos" in refusal(*both, moves=["1 attack 4 4"], options=PVP, dice=[1])


def test_the_order_is_rolled_every_round():
    moves = "1 attack 2", "2 attack 3", "2 attack 3"
    end = duel(seat(hand=[2], hp=9), seat(hand=[3, 3]), *moves, dice=[3, 4])
    assert [each.hits for each in end.seats.values()] == [6, 2]


def test_buying_and_the_empty_hand_draw_apply():
    assert duel(seat(gold=8), seat(), "1 buy 8").me.hand == [8, 9]


@pytest.mark.parametrize("ending", ["1 attack 5", "2 resign"])
def test_the_loser_takes_a_death_and_hands_over_gold_and_exp(ending):
    end = duel(seat(hand=[5], gold=1, exp=2), seat(gold=20, exp=7, level=3), ending)
    assert (end.over, end.winners) == (True, [1])
    assert [(s.level, s.gold, s.exp, s.pks, s.kills, s.deaths) for s in end.seats.values()] == [
        (1, 21, 9, 1, 0, 0),
        (2, 0, 0, 0, 0, 1),
    ]
    assert (end.seats[2].str, end.seats[2].hp) == (4, 5)  # a scenario's levels gave nothing


def test_a_lost_level_takes_back_what_it_gave_but_level_one_stays():
    last_gave_more = sheet(3) | {"str": 12, "str_gains": [2, 6]}
    for saved, left in ((last_gave_more, sheet(2, deaths=1)), (sheet(), sheet(deaths=1))):
        assert Sitting(set_up(2, {1: saved}, **PVP)).resign(1).sheet(1) == left


def test_the_winner_levels_up_if_the_exp_allows():
    end = duel(seat(hand=[5], exp=4), seat(exp=7), "1 attack 5", dice=[1, 2, 3])
    assert (end.me.level, end.me.exp, end.me.str, end.me.hp) == (2, 1, 6, 8)


def test_a_friendly_duel_changes_neither_sheet():
    sheets = {1: sheet(2, gold=30, exp=15), 2: sheet(2, gold=30, exp=9)}
    sitting = Sitting(set_up(2, sheets, friendly=True, **PVP))
    sitting.say(f"buy {sitting.seen().attack[0]}")
    while sitting.prompt:
        sitting.say(f"attack {max(sitting.table.players[sitting.prompt.need.seat].hand)}")
    assert len(sitting.table.winners) == 1
    assert {seat: sitting.sheet(seat) for seat in sheets} == sheets


def test_the_level_option_rolls_throwaway_characters_at_the_table():
    sitting = Sitting(set_up(2, level=3, **PVP), dice=[3, 4, 1, 2, 6, 5] + [6] * 6)
    end = sitting.seen()
    assert [(s.level, s.str, s.hp, len(s.hand)) for s in end.seats.values()] == [
        (3, 10, 11, 5),
        (3, 18, 18, 9),
    ]
    assert "Ann rolls up to level 3: STR 3+1+6 = 10, HP 4+2+5 = 11." in end.told
    assert [sitting.resign(1).sheet(1), sitting.sheet(2)] == [None, None]
