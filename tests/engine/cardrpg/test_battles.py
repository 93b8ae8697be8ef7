"""A solo battle: its monster, its blows, buying, death, levels and stopping."""

import pytest

from engine.cardrpg.cards import DEAD_PILE, MONSTER_DECK
from engine.needs import Draw
from tests.engine.cardrpg.playing import Sitting, play, refusal, seat, set_up

DECK = [9, 8, 5, 4, 3, 2]
"""The monster takes 2, 3, 4 and 5, and plays them in that order."""
WEAK, TOUGH = [1, 1, 1], [5, 5, 5]


def battle(hero, *moves, dice=TOUGH, monsters=("K",), attack=DECK, **more):
    moves = [f"1 {move}" for move in ("fight", *moves)]
    return play(hero, moves=moves, attack=attack, monsters=monsters, dice=dice, **more)


def test_a_monster_takes_the_bottom_four_cards_and_rolls_sixes_again():
    end = battle(seat(hand=[10]), dice=[3, 6, 6, 2, 4])
    assert [vars(each) for each in end.monsters] == [
        {"card": "K", "hp": 9, "hits": 0, "cards": [2, 3, 4, 5]}
    ]
    assert end.attack == [8, 9]
    assert "It rolls 3 + 6→6→2 + 4 = 9 HP (a 6 is rolled again)." in end.told


@pytest.mark.parametrize(
    ("level", "dice"), list(enumerate([3, 3, 5, 5, 5, 7, 7, 7, 9, 10, 10, 10], 1))
)
def test_a_monsters_dice_follow_the_level(level, dice):
    assert battle(seat(level=level), dice=[1] * 12).monsters[0].hp == dice


def test_the_player_strikes_first_and_a_living_monster_answers():
    end = battle(seat(hand=[7, 6, 10], hp=9), "attack 7", "attack 6")
    assert (end.monsters[0].hits, end.me.hits, end.me.hand) == (13, 5, [10])
    assert end.told[-1] == "The King hits Ann for 3: 7 − 3 leaves 4 HP."


def test_a_monsters_next_card_is_not_drawn_until_the_player_has_moved():
    sitting = Sitting(set_up(), seat(hand=[2]), dice=TOUGH).say("fight")
    held = sitting.seen().monsters[0].cards
    need = sitting.say_and_wait("attack 2").match.need
    assert isinstance(need, Draw)
    assert list(map(int, need.open)) == held


def test_a_combo_hits_for_its_sum():
    end = battle(seat(hand=[7, 7, 7]), "attack 7 7")
    assert (end.monsters[0].hits, end.me.hand) == (14, [7])
    assert "Ann hits the King for 7 + 7 = 14: 15 − 14 leaves 1 HP." in end.told


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("attack 7 6", "exactly two cards of one rank"),
        ("attack 7 7 7", "exactly two cards of one rank"),
        ("attack 6 6", "only one 6"),
        ("attack 9", "no 9"),
        ("attack 7 at 2", "only one monster"),
        ("pass", "not a move"),
        ("stop", "no fleeing"),
        ("fight", "already begun"),
        ("buy 9", "costs 9 gold, and you have 8"),
        ("buy 2", "no 2 in the attack deck"),
    ],
)
def test_what_cannot_be_done_in_a_battle(move, reason):
    hero = seat(hand=[7, 7, 7, 6], gold=8)
    assert reason in refusal(hero, moves=["1 fight", f"1 {move}"], attack=DECK)


def test_there_is_no_attack_between_battles():
    assert "Say fight" in refusal(seat(hand=[7]), moves=["1 attack 7"])


def test_an_empty_hand_draws_one_card_from_the_top():
    assert battle(seat()).me.hand == [9]


def test_a_monster_with_no_cards_left_stops_attacking():
    end = battle(seat(hand=[2, 2, 2, 3, 3, 10], hp=15), *["attack 2"] * 3, *["attack 3"] * 2)
    assert (end.me.hits, end.me.deaths) == (14, 0)
    assert end.told[-1] == "The King has no card left to attack with."


def test_after_a_kill_the_cards_go_back_the_hand_stays_and_hits_clear():
    end = battle(seat(hand=[10, 7, 6]), "attack 7", "attack 10", dice=[5, 5, 5], monsters=["6"])
    assert (end.me.hand, end.me.hits, end.me.kills) == ([6], 0, 1)
    assert (end.attack, end.dead, end.monsters) == (sorted([*DECK, 7, 10]), ["6"], [])
    assert (end.over, end.winners) == (False, [])


def test_the_attack_deck_is_shuffled_after_a_battle():
    def next_monsters_cards(seed):
        moves = ("attack 10", "fight")
        return battle(seat(hand=[10, 7]), *moves, dice=WEAK, monsters=[6, "K"], seed=seed)

    assert len({tuple(next_monsters_cards(seed).monsters[0].cards) for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("monster", "exp", "gold"),
    [("6", 6, 3), ("7", 7, 4), ("J", 11, 6), ("Q", 12, 6), ("K", 13, 7), ("A", 14, 7)],
)
def test_a_kill_gives_its_card_in_exp_and_half_in_gold(monster, exp, gold):
    end = battle(seat(hand=[10], level=10), "attack 10", dice=[1] * 10, monsters=[monster])
    assert (end.me.exp, end.me.gold) == (exp, gold)


def test_the_dead_pile_replaces_an_empty_monster_deck():
    sitting = Sitting(set_up(), seat(hand=[10]))
    piles = sitting.table.piles
    piles[DEAD_PILE], piles[MONSTER_DECK] = piles[MONSTER_DECK], ()
    end = sitting.say("fight").seen()
    assert (end.dead, end.monster_deck_size, len(end.monsters)) == ([], 32, 1)


def test_cards_can_be_bought_between_battles_and_in_them_without_losing_the_move():
    moves = ["1 buy 2", "1 fight", "1 buy 9"]
    end = play(seat(gold=11), moves=moves, attack=DECK, dice=TOUGH)
    assert (end.me.hand, end.me.gold, end.me.hits, end.attack) == ([2, 9], 0, 0, [])
    assert end.monsters[0].cards == [3, 4, 5, 8]


def test_death_takes_gold_and_exp_and_five_cards_replace_the_hand():
    end = battle(seat(hand=[6] * 4 + [7] * 4, hp=2, gold=9, exp=8, kills=3), "attack 6")
    assert (end.me.deaths, end.me.gold, end.me.exp, end.me.kills, end.me.hits) == (1, 0, 0, 3, 0)
    assert (len(end.me.hand), len(end.attack), end.monsters, end.over) == (5, 9, [], False)


def test_after_a_death_the_same_monster_is_back_healed_with_four_cards():
    end = battle(seat(hand=[6] * 4, hp=2), "attack 6", "fight", dice=TOUGH + WEAK)
    (monster,) = end.monsters
    assert (monster.card, monster.hp, monster.hits, len(monster.cards)) == ("K", 15, 0, 4)


@pytest.mark.parametrize(
    ("level", "cost"), list(enumerate([10, 10, 20, 20, 20, 30, 30, 30, 40], 1))
)
def test_what_it_costs_to_leave_each_level(level, cost):
    def after(exp):
        hero = seat(hand=[10], level=level, exp=exp)
        end = battle(hero, "attack 10", dice=[1] * 11, monsters=[6])
        return end.me.level, end.me.exp

    assert (after(cost - 7), after(cost - 6)) == ((level, cost - 1), (level + 1, 0))


def test_a_level_adds_a_die_to_str_with_as_many_cards_and_a_die_to_hp():
    end = battle(seat(hand=[10]), "attack 10", dice=[*WEAK, 6, 1])
    assert (end.me.level, end.me.str, end.me.hp, len(end.me.hand), end.me.exp) == (2, 10, 6, 6, 3)
    assert "Ann reaches level 2 for 10 EXP: STR 4 + 6 = 10, HP 5 + 1 = 6." in end.told


def test_one_kill_can_give_several_levels():
    end = battle(seat(hand=[10], exp=9), "attack 10", dice=[*WEAK, 1, 2, 3, 4])
    assert (end.me.level, end.me.exp, end.me.str_gains, end.me.hp_gains) == (3, 2, [1, 3], [2, 4])


def test_exp_accrues_at_level_ten_but_buys_nothing():
    end = battle(seat(hand=[10], level=9, exp=200), "attack 10", dice=[1] * 11)
    assert (end.me.level, end.me.exp) == (10, 173)


def test_the_52nd_kill_earns_a_quest():
    end = battle(seat(hand=[10], kills=51), "attack 10", dice=WEAK)
    assert end.me.quests == 1
    assert "Ann reaches 52 kills, and earns a quest." in end.told


def test_stopping_ends_the_match_with_no_winner():
    end = battle(seat(hand=[10]), "attack 10", "stop", dice=WEAK)
    assert (end.over, end.winners, end.me.kills) == (True, [], 1)


def test_fresh_hand_deals_str_cards_after_a_kill_and_before_any_level():
    hero, fresh = seat(hand=[10] + [7] * 4 + [6] * 4), {"fresh-hand": True}
    assert len(battle(hero, "attack 10", dice=WEAK, monsters=[2], options=fresh).me.hand) == 4
    assert len(battle(hero, "attack 10", dice=[*WEAK, 2, 1], options=fresh).me.hand) == 6


def test_fresh_hand_leaves_the_five_cards_of_a_death():
    assert len(battle(seat(hand=[6], hp=2), "attack 6", options={"fresh-hand": True}).me.hand) == 5
