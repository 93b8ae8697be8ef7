"""Two players against one monster."""

import pytest

from tests.engine.cardrpg.playing import FIGHT_BOTH, play, refusal, seat

DECK = [9, 9, 9, 8, 8, 8, 5, 4, 3, 2]
WEAK, TOUGH = [1, 1, 1], [5, 5, 5]


def coop(ann, bob, *moves, dice, monsters=("K",), **more):
    moves = [*FIGHT_BOTH, *moves]
    return play(ann, bob, moves=moves, attack=DECK, monsters=monsters, dice=dice, **more)


def test_both_say_fight_in_seat_order_and_either_can_stop():
    assert refusal(seat(), seat(), moves=["2 fight"]) == "It is seat 1's move."
    assert play(seat(), seat(), moves=["1 fight"]).monsters == []
    end = play(seat(), seat(), moves=["1 fight", "2 stop"])
    assert (end.over, end.winners) == (True, [])


@pytest.mark.parametrize(("die", "first"), [(1, 1), (3, 1), (4, 2), (6, 2)])
def test_a_die_picks_who_attacks_first(die, first):
    assert coop(seat(), seat(), dice=[*TOUGH, die]).turn == first


@pytest.mark.parametrize(("die", "hits"), [(3, [2, 0]), (4, [0, 2])])
def test_both_attack_then_the_monster_once_at_the_target_of_a_die(die, hits):
    moves = "2 attack 7", "1 attack 6"
    end = coop(seat(hand=[6]), seat(hand=[7]), *moves, dice=[*TOUGH, 5, die, 1])
    assert [each.hits for each in end.seats.values()] == hits
    assert (end.monsters[0].hits, end.round, end.turn) == (13, 2, 1)


def test_the_monsters_dice_follow_the_higher_level():
    assert coop(seat(), seat(level=6), dice=[1] * 9).monsters[0].hp == 7


def test_survivors_share_the_reward_in_full_and_the_last_blow_takes_the_kill():
    end = coop(seat(), seat(hand=[7]), "2 attack 7", dice=[*WEAK, 4], monsters=[7])
    assert [(s.exp, s.gold, s.kills) for s in end.seats.values()] == [(7, 4, 0), (7, 4, 1)]


def test_levels_are_rolled_in_seat_order():
    end = coop(seat(), seat(hand=[7]), "2 attack 7", dice=[*WEAK, 4, 1, 2, 3, 4])
    assert [(each.str, each.hp) for each in end.seats.values()] == [(5, 7), (7, 9)]


def test_a_dead_player_pays_draws_at_once_and_sits_out_while_no_die_is_rolled():
    ann, bob = seat(hand=[2], hp=2, gold=5, exp=5), seat(hand=[3, 3, 10], hp=20)
    moves = ["1 attack 2", "2 attack 3", "2 attack 3"]
    end = coop(ann, bob, *moves, dice=[*TOUGH, 1, 1, 6, 5])
    assert (end.me.deaths, end.me.gold, end.me.exp, len(end.me.hand)) == (1, 0, 0, 5)
    assert (end.monsters[0].hits, end.seats[2].hits, end.turn) == (8, 3, 2)
    end = coop(ann, bob, *moves, "2 attack 10", dice=[*TOUGH, 1, 1, 6, 5])
    assert (end.me.exp, end.me.gold, end.me.hits, end.me.fallen) == (0, 0, 0, False)
    assert (end.seats[2].str_gains, end.seats[2].hp_gains) == ([6], [5])


def test_the_monster_heals_when_both_die():
    moves = ["1 attack 2", "2 attack 3", "2 attack 3", *FIGHT_BOTH]
    end = coop(seat(hand=[2], hp=2), seat(hand=[3, 3], hp=3), *moves, dice=[*TOUGH, 1, 1])
    assert [each.deaths for each in end.seats.values()] == [1, 1]
    assert [(each.card, each.hp, each.hits) for each in end.monsters] == [("K", 15, 0)]


def test_fresh_hand_deals_the_two_player_size():
    both, fresh = (seat(hand=[10], str=5), seat(str=30)), {"fresh-hand": True}
    end = coop(*both, "1 attack 10", dice=[*WEAK, 1], monsters=[2], options=fresh)
    assert [len(each.hand) for each in end.seats.values()] == [3, 10]
