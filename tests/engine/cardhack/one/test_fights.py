"""Turns, wounds, blocks, hits and rage."""

from collections import Counter

import pytest

from tests.engine.cardhack.playing import ONE, position

# Bandit Queen: weak to stab and backstab, attacks with slash (1) or backstab (2), toughness 3.
KNIGHT = {"hand": ["Sword", "Shield", "Red Wand"], "backpack": ["Cloak", "Dagger"]}
HEALER = {"hand": ["Bishop's Crook", "Shield", "Cloak"], "backpack": ["Sword"]}
CLOAKS = {"hand": ["Cloak"] * 3, "backpack": ["Cloak"]}


def fight(*seats, challenge="Bandit Queen", dice=(1,) * 9, **table):
    return position(ONE, *seats, challenge=challenge, dice=dice, **table)


def quiet_round(*seats):
    return [f"{seat} {move}" for seat in seats for move in ("discard cloak", "block cloak")]


def test_a_weakness_deals_one_wound_and_the_item_goes_under_and_is_replaced_at_once():
    end = fight(KNIGHT).say("1 use Sword for stab")
    assert end.challenge["wounds"] == 1
    assert (end.me.hand, end.me.backpack) == (["Shield", "Red Wand", "Cloak"], [None, "Sword"])
    assert (end.due, end.attack) == ((1, "block"), "slash")


def test_another_keyword_does_nothing_and_still_costs_the_item():
    end = fight(KNIGHT).say("1 use Sword for hack")
    assert (end.challenge["wounds"], end.me.backpack) == (0, [None, "Sword"])
    assert "It has no effect on Bandit Queen." in end.told


def test_an_item_is_used_only_for_its_own_keywords_and_only_from_the_hand():
    start = fight(KNIGHT)
    assert start.refusal("use Shield for stab") == "Shield is used for bash."
    assert start.refusal("use Dagger for backstab") == "Dagger is not in your hand."
    assert start.refusal("pass") == "Use an item, or discard one."


def test_a_discard_draws_and_is_answered_by_an_attack_all_the_same():
    end = fight(KNIGHT).say("1 discard Red Wand")
    assert (end.me.hand, end.due) == (["Sword", "Shield", "Cloak"], (1, "block"))


def test_a_block_stops_the_attack_and_is_discarded():
    end = fight(KNIGHT).say("1 discard Red Wand", "1 block with Shield")
    assert (end.me.hits, end.me.hand) == (0, ["Sword", "Cloak", "Dagger"])
    assert end.me.backpack == ["Red Wand", "Shield"]


def test_discards_come_round_in_the_order_that_they_went_under():
    end = fight(KNIGHT).say("1 discard Red Wand", "1 block Shield", "1 discard Sword")
    assert (end.me.hand[-1], end.me.backpack) == ("Red Wand", ["Shield", "Sword"])


def test_a_block_must_match_the_keyword():
    attacked = fight(KNIGHT, dice=[2]).say("1 use Sword")
    assert attacked.moves == ["block with Cloak", "pass"]
    assert attacked.refusal("block Shield") == "Shield does not block backstab."


def test_an_attack_that_is_not_blocked_is_a_hit():
    end = fight(KNIGHT).say("1 use Sword", "1 pass")
    assert (end.me.hits, end.due) == (1, (1, "act"))


def test_the_dealer_attacks_after_every_turn_and_attacks_whoever_took_it():
    end = fight(CLOAKS, CLOAKS, CLOAKS, dice=[3, 6, 5]).say(*quiet_round(1, 2, 3))
    assert [line for line in end.told if "attacked" in line] == [
        "Ann is attacked with slash.",
        "Bob is attacked with backstab.",
        "Cy is attacked with slash.",
    ]
    assert end.due == (1, "act")


def test_the_program_picks_each_attack_about_equally_often():
    attacks = Counter(
        fight(CLOAKS, dice=(), seed=seed).say("1 use Cloak").attack for seed in range(200)
    )
    assert set(attacks) == {"slash", "backstab"}
    assert 80 <= attacks["slash"] <= 120


def test_a_beaten_challenge_makes_no_last_attack_and_hits_carry_over():
    end = fight(KNIGHT | {"hits": 2}, wounds=2, next=["The Goose"]).say("1 use Sword")
    assert (end.beaten, end.challenge["card"]) == (["Bandit Queen"], "The Goose")
    assert (end.me.hits, end.due, len(end.rewards)) == (2, (1, "act"), 1)


@pytest.mark.parametrize("party", range(1, 6))
def test_toughness_is_for_each_adventurer(party):
    assert position(ONE, *[KNIGHT] * party, next=["The Goose"]).challenge["toughness"] == 4 * party


def test_the_third_hit_knocks_you_out_and_the_others_play_on_without_you():
    end = fight(KNIGHT | {"hits": 2}, CLOAKS).say("1 use Sword", "1 pass", *quiet_round(2))
    assert (end.me.out, end.over, end.due) == (True, False, (2, "act"))


def test_the_party_loses_when_all_are_out_and_keeps_no_reward():
    end = fight(KNIGHT | {"hits": 2}, beaten=["The Goose"], rewards=["Jar of Bees"])
    end.say("1 use Sword", "1 pass")
    assert (end.over, end.winners) == (True, [])
    assert end.sheet(1)["backpack"] == sorted(KNIGHT["hand"] + KNIGHT["backpack"])


@pytest.mark.parametrize("patient", [1, 2])
def test_heal_takes_one_hit_off_any_conscious_player(patient):
    end = fight(HEALER | {"hits": 2}, KNIGHT | {"hits": 2}).say(f"1 use Bishop on {patient}")
    assert [seat.hits for seat in end.seats.values()] == [2 - (patient == 1), 2 - (patient == 2)]
    assert end.challenge["wounds"] == 0


def test_heal_cannot_wake_anyone_or_go_below_no_hits():
    start = fight(HEALER, KNIGHT | {"hits": 3})
    assert start.refusal("use Bishop on 2") == "Heal cannot wake someone who is knocked out."
    assert start.refusal("use Bishop on 1") == "Seat 1 has no hits."


def test_heal_also_wounds_a_challenge_that_is_weak_to_it():
    end = fight(HEALER | {"hits": 1}, challenge="Skeleton Drill Team").say("1 use Bishop on 1")
    assert (end.me.hits, end.challenge["wounds"]) == (0, 1)


def test_after_three_rounds_without_a_wound_attacks_cannot_be_blocked():
    end = fight(CLOAKS, CLOAKS).say(*quiet_round(1, 2, 1, 2, 1))
    assert not end.challenge["enraged"]
    end.say(*quiet_round(2))
    assert end.challenge["enraged"]
    end.say("1 discard Cloak", "2 discard Cloak")
    assert [seat.hits for seat in end.seats.values()] == [1, 1]


def test_heal_does_nothing_while_it_is_enraged():
    healer = {"hand": ["Bishop's Crook", "Cloak", "Cloak"], "backpack": ["Cloak"], "hits": 1}
    end = fight(healer).say(*quiet_round(1, 1, 1))
    assert end.refusal("use Bishop on 1") == "Heal does nothing while the challenge is enraged."


def test_a_wound_calms_it_at_once():
    end = fight(CLOAKS).say(*quiet_round(1, 1, 1), "1 use Cloak")
    assert (end.challenge["enraged"], end.due) == (False, (1, "block"))
