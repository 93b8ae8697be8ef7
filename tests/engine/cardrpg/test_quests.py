"""Quests, alone and with a friend."""

import pytest

from tests.engine.cardrpg.playing import play, refusal, seat

QUEST = {"options": {"mode": "quest"}, "monsters": ["J", "Q", "K"]}
DECK = [9, 9, 7, 7, 7, 6, 6, 5, 4, 3, 2]
"""The Jack plays 2, 3 and 4, the Queen 5, 6 and 6, and the King three 7s."""
WEAK = [1] * 9
SWEEP = [f"1 attack 10 at {number}" for number in (1, 2, 3)]


def quest(*seats, moves=(), dice=WEAK):
    return play(*seats, moves=moves, attack=DECK, dice=dice, **QUEST)


def test_three_monsters_take_three_cards_and_roll_in_the_order_flipped():
    end = quest(seat(hand=[10]), dice=[1, 1, 1, 2, 6, 2, 2, 3, 3, 3])
    assert [(each.card, each.hp, each.cards) for each in end.monsters] == [
        ("J", 3, [2, 3, 4]),
        ("Q", 6, [5, 6, 6]),
        ("K", 9, [7, 7, 7]),
    ]


def test_excess_damage_is_lost_and_every_living_monster_attacks():
    end = quest(seat(hand=[10, 10], hp=30), moves=["1 attack 10 at 2"])
    assert [each.hits for each in end.monsters] == [0, 10, 0]
    assert (end.me.hits, end.me.kills) == (2 + 7, 0)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("attack 10", "add at 2 or at 3"),
        ("attack 10 at 1", "living monster: at 2 or 3"),
        ("attack 10 at 4", "living monster"),
        ("stop", "no fleeing"),
    ],
)
def test_an_attack_must_name_a_living_monster(move, reason):
    hero, moves = seat(hand=[10, 10], hp=30), [SWEEP[0], f"1 {move}"]
    assert reason in refusal(hero, moves=moves, attack=DECK, dice=WEAK, **QUEST)


def test_the_last_monster_needs_no_number():
    assert quest(seat(hand=[10] * 3, hp=30), moves=[*SWEEP[:2], "1 attack 10"]).winners == [1]


def test_a_win_gives_a_level_even_past_ten_and_three_kills_but_no_exp_or_gold():
    hero = seat(hand=[10] * 3, hp=30, level=10, kills=52, exp=5, gold=10)
    end = quest(hero, moves=["1 buy 9", *SWEEP], dice=[1] * 30 + [2, 6])
    me = end.me
    assert (me.level, me.str, me.hp, me.kills, me.exp, me.gold) == (11, 6, 36, 55, 5, 1)
    assert (end.over, end.winners, me.quests_spent, me.quests) == (True, [1], 1, 0)


@pytest.mark.parametrize("ending", [SWEEP[0], "1 resign"])
def test_a_loss_spends_the_quest_and_changes_nothing_else(ending):
    end = quest(seat(hand=[10], kills=104, exp=5, gold=10), moves=["1 buy 9", ending])
    me = end.me
    assert (me.level, me.kills, me.deaths, me.exp, me.gold) == (1, 104, 0, 5, 10)
    assert (end.over, end.winners, me.quests_spent, me.quests) == (True, [], 1, 1)


def test_with_a_friend_each_monster_rolls_for_its_own_target():
    both = seat(hand=[10, 10], hp=30), seat(hand=[2, 2], hp=30)
    end = quest(*both, moves=["2 attack 2 at 3", SWEEP[0]], dice=[*WEAK, 4, 6, 1])
    assert (end.seats[1].hits, end.seats[2].hits) == (7, 5)


def test_a_fallen_owner_takes_no_death_and_alone_gains_the_level_that_the_friend_wins():
    owner, friend = seat(hand=[10], gold=3), seat(hand=[8, 8], hp=30)
    moves = [SWEEP[0], "2 attack 8 at 2", "2 attack 8"]
    end = quest(owner, friend, moves=moves, dice=[*WEAK, 1, 1])
    assert end.winners == [1, 2]
    assert [(s.level, s.kills, s.deaths, s.gold, s.quests_spent) for s in end.seats.values()] == [
        (2, 1, 0, 3, 1),
        (1, 2, 0, 0, 0),
    ]


def test_a_friends_gold_comes_back_from_a_lost_quest():
    end = quest(seat(), seat(hand=[2], gold=9), moves=["2 buy 9", "2 resign"], dice=[*WEAK, 4])
    assert (end.seats[2].gold, end.seats[2].deaths, end.me.quests_spent) == (9, 0, 1)
