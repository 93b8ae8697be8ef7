"""Every utility card."""

import pytest

from engine.cardhack.one.cards import EFFECTS, KEYWORDS, load
from tests.engine.cardhack.playing import ONE, position

FRIEND = {"hand": ["Sword", "Shield", "Cloak"], "backpack": ["Dagger", "Dagger"]}
HELPLESS = {"hand": ["Red Wand"] * 3}


def holding(card, **fields):
    return {"hand": [card, "Sword", "Shield"], "backpack": ["Cloak", "Dagger"], **fields}


def fight(*seats, dice=(1,) * 9, **table):
    """The Goose is weak to bash, backstab and ice, and attacks with assassinate (1) or stab."""
    return position(ONE, *seats, challenge="The Goose", dice=dice, **table)


def test_every_effect_is_on_a_card():
    assert {item.effect for item in load(None).items.values()} == {"", *EFFECTS}


def test_the_knife_counts_as_any_keyword_and_comes_round_again():
    start = fight(holding("Gnomish Army Knife", hits=1))
    assert {f"use Gnomish Army Knife for {each}" for each in KEYWORDS} <= set(start.moves)
    assert "use Gnomish Army Knife for heal on 1" in start.moves
    end = start.say("1 use Gnomish for ice")
    assert (end.challenge["wounds"], end.me.backpack[-1]) == (1, "Gnomish Army Knife")


def test_the_dive_blocks_for_a_friend_who_has_let_an_attack_through():
    end = fight(FRIEND, holding("Slow-Motion Dive")).say("1 use Shield", "1 pass")
    assert (end.due, end.moves) == ((2, "guard"), ["block with Slow-Motion Dive", "pass"])
    assert end.refusal("block Shield") == "Shield does not block for a friend."
    end.say("2 block Slow")
    assert [seat.hits for seat in end.seats.values()] == [0, 0]
    assert (end.seats[2].backpack[-1], end.due) == ("Slow-Motion Dive", (2, "act"))


def test_a_friend_need_not_dive():
    end = fight(HELPLESS, holding("Slow-Motion Dive")).say("1 use Red Wand", "2 pass")
    assert end.me.hits == 1


def test_the_dive_is_no_help_to_its_holder():
    start = fight(holding("Slow-Motion Dive"), FRIEND)
    assert start.refusal("use Slow") == "Slow-Motion Dive is only for blocking."
    assert "block with Slow-Motion Dive" not in start.say("1 use Shield").moves


def test_nobody_can_dive_in_front_of_an_enraged_challenge():
    diver = {"hand": ["Slow-Motion Dive"] * 3}
    round = ["1 discard Slow", "2 block Slow", "2 discard Slow", "1 block Slow"]
    assert fight(diver, diver).say(*round * 3, "1 discard Slow").me.hits == 1


def test_the_butler_hands_an_item_over_and_you_go_again():
    end = fight(holding("Pocket Butler"), FRIEND).say("1 use Pocket with Sword on 2")
    assert end.seats[2].hand == ["Sword", "Shield", "Cloak", "Sword"]
    assert end.seats[2].seen_in_hand == ["Sword"]
    assert (end.me.hand, end.due) == (["Shield", "Cloak", "Dagger"], (1, "act"))


def test_a_friend_can_use_what_the_butler_brought_and_does_not_keep_it():
    end = fight(holding("Pocket Butler"), HELPLESS, wounds=6, beaten=["Hedge", "Lich", "Lost"])
    end.say("1 use Pocket with Shield on 2", "1 use Cloak", "2 use Shield")
    assert end.phase == "drafting"
    assert "Shield" in end.me.owns
    assert end.seats[2].owns == ["Red Wand"] * 3


def test_the_butler_needs_a_conscious_friend_with_a_hand_free():
    butlers = {"hand": ["Pocket Butler", "Pocket Butler", "Sword"], "backpack": ["Cloak"] * 2}
    start = fight(butlers, FRIEND, FRIEND | {"hits": 3})
    for seat in (1, 3):
        assert start.refusal(f"use Pocket with Sword on {seat}") == "Hand it to a conscious friend."
    start.say("1 use Pocket with Sword on 2")
    assert start.refusal("use Pocket with Cloak on 2") == "Seat 2 has their hands full."


@pytest.mark.parametrize("die", [1, 2])
def test_the_mirror_blocks_any_attack_and_deals_two_wounds_once(die):
    end = fight(holding("Spiteful Mirror"), dice=[die]).say("1 discard Sword", "1 block Spite")
    assert (end.me.hits, end.challenge["wounds"], end.me.spent) == (0, 2, ["Spiteful Mirror"])
    assert "Spiteful Mirror" not in end.me.backpack


def test_the_mirror_can_strike_the_last_blow():
    end = fight(holding("Spiteful Mirror"), wounds=3).say("1 discard Sword", "1 block Spite")
    assert end.beaten == ["The Goose"]


@pytest.mark.parametrize(("die", "wounds", "hits"), [(1, 0, 1), (2, 2, 0), (6, 6, 0)])
def test_the_bees_deal_a_dies_wounds_but_a_one_stings_you(die, wounds, hits):
    end = fight(holding("Jar of Bees"), FRIEND, dice=[die, 2]).say("1 use Jar")
    assert (end.challenge["wounds"], end.me.hits, end.me.spent) == (wounds, hits, ["Jar of Bees"])
    assert end.due == (1, "block")


def test_nobody_attacks_a_player_whom_the_bees_knocked_out():
    end = fight(holding("Jar of Bees", hits=2), FRIEND).say("1 use Jar")
    assert (end.me.hits, end.me.out, end.due) == (3, True, (2, "act"))


def test_the_memoir_adds_a_weakness_and_you_go_again():
    start = fight(holding("Unauthorised Memoir"))
    assert start.refusal("use Unauth for bash") == "bash is a weakness already."
    end = start.say("1 use Unauth for slash", "1 use Sword")
    assert (end.challenge["wounds"], end.me.spent) == (1, ["Unauthorised Memoir"])


def test_the_dance_stops_one_attack_for_each_conscious_player():
    end = fight(holding("Interpretive Dance"), FRIEND, FRIEND | {"hits": 3})
    end.say("1 use Interp", "2 use Shield", "1 use Shield")
    assert end.told.count("No attack comes from The Goose.") == 2
    assert (end.due, end.me.spent) == ((1, "block"), ["Interpretive Dance"])


@pytest.mark.parametrize("hits", [1, 3])
def test_the_soup_clears_every_hit_even_of_someone_knocked_out(hits):
    end = fight(holding("Grandmother's Soup"), FRIEND | {"hits": hits})
    end.say("1 use Grand on 2", "1 block Cloak")
    assert (end.seats[2].hits, end.seats[2].out, end.due) == (0, False, (2, "act"))
    assert end.me.spent == ["Grandmother's Soup"]


def test_the_soup_does_not_bring_back_someone_who_left():
    end = fight(holding("Grandmother's Soup"), FRIEND | {"hits": 2}).say("2 resign")
    assert not any("Soup on" in move for move in end.moves)


def test_someone_who_has_spent_everything_is_attacked_until_the_adventure_ends():
    end = fight({"hand": ["Interpretive Dance"]}).say("1 use Interp")
    assert (end.over, end.me.hits) == (True, 3)
