"""Borrowing, and positions in which there are too few cards."""

from engine.cardrpg.cards import DEAD_PILE, MONSTER_DECK, numbers_in
from tests.engine.cardrpg.playing import Sitting, numbers_but, play, seat, set_up, sheet

TOUGH = [5] * 10


def test_number_cards_are_borrowed_from_the_monster_deck_and_never_royals():
    hero = seat(hand=numbers_but(2, 3, 4, 5))
    end = play(hero, moves=["1 fight"], attack=[2], monsters=["K"])
    assert end.monsters[0].cards == [2, 3, 4, 5]
    assert "The King takes 5 4 3 2 (borrowing 3 from the monster deck)." in end.told


def test_the_dead_pile_lends_next():
    sitting = Sitting(set_up(), seat(hand=numbers_but(2, 3, 4)), attack=[2], monsters=["K"])
    piles = sitting.table.piles
    piles[MONSTER_DECK], piles[DEAD_PILE] = piles[MONSTER_DECK][1:], (3, 3)
    told = sitting.say("fight").seen().told
    assert (
        "The King takes 4 3 3 2 (borrowing 1 from the monster deck and 2 from the dead pile)."
        in told
    )


def test_the_played_cards_lend_last():
    ann, bob = seat(hand=[2], hp=99), seat(hand=numbers_but(2), hp=99)
    end = play(ann, bob, moves=["1 attack 2"], options={"mode": "pvp"}, attack=[], dice=[1])
    assert (end.seats[1].hand, end.played) == ([], [2])
    moves = ["1 attack 2", "2 attack 2"]
    end = play(ann, bob, moves=moves, options={"mode": "pvp"}, attack=[], dice=[1, 1])
    assert (end.seats[1].hand, end.played) == ([2], [2])


def test_a_borrowed_card_goes_back_once_played_or_given_up():
    hero, position = seat(hand=[10, 10, 10, 10], hp=99), {"attack": [], "monsters": ["K"]}
    end = play(hero, moves=["1 fight", "1 attack 10"], dice=TOUGH, **position)
    assert (len(end.monsters[0].cards), end.played, len(end.table.loans)) == (3, [10], 3)
    end = play(hero | {"level": 10}, moves=["1 fight", "1 attack 10"], dice=[1] * 10, **position)
    assert (end.attack, end.table.loans) == ([10], ())
    assert len(numbers_in(end.table.piles[MONSTER_DECK])) == 32


def test_a_loan_leaves_a_scenarios_next_monster_in_place():
    moves = ["1 fight", "1 attack 10", "1 fight"]
    end = play(seat(hand=[10]), moves=moves, attack=[], monsters=[2, 9], dice=[1, 1, 1])
    assert end.monsters[0].card == "9"


def test_a_player_with_no_card_to_draw_skips_the_attack():
    end = play(seat(), seat(hand=numbers_but()), options={"mode": "pvp"}, attack=[], dice=[1])
    assert (end.turn, end.told[-1]) == (2, "Ann skips the attack.")


def test_a_monster_with_no_cards_to_take_can_still_be_fought():
    moves = ["1 fight", "1 attack 10", "1 attack 10"]
    end = play(seat(hand=numbers_but()), moves=moves, attack=[], dice=TOUGH)
    assert end.me.kills == 1


def test_a_quests_monsters_are_dealt_before_a_huge_hand():
    giant = sheet(40, kills=52 * 31, quests_spent=30)
    end = Sitting(set_up(sheets={1: giant}, mode="quest")).seen()
    assert [len(each.cards) for each in end.monsters] == [3, 3, 3]
    assert len(end.me.hand) == 36 - 9 - sum(each.card.isdecimal() for each in end.monsters)


def test_a_draw_between_battles_leaves_the_next_monster_its_cards():
    sitting = Sitting(set_up(sheets={1: sheet(40, kills=52 * 30, quests_spent=30)}))
    assert len(sitting.seen().me.hand) == 31
    assert len(sitting.say("fight").seen().monsters[0].cards) == 4
