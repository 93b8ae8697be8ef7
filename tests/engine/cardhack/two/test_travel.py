"""Locations, and the turns taken at them."""

from collections import Counter

import pytest

from engine.cardhack.two.cards import load
from tests.engine.cardhack.playing import TWO, position, set_up

HAND = ["Long Sword", "Rope", "Torch", "Chalk", "Crowbar"]
HERO = {"hand": HAND, "backpack": ["Hatpin", "Shovel", "Bullwhip"]}
ORCS, CLIFF, SPHINX = "Orcish War Band", "Sheer Cliff", "Vain Sphinx"


def at(*seats, challenges=(ORCS, CLIFF, SPHINX), location="Old King's Road", **table):
    return position(TWO, *seats, location=location, challenges=challenges, **table)


def still_open(end):
    return [each["card"] for each in end.challenges]


def test_a_tap_beats_one_challenge_that_shares_a_keyword_and_adds_to_the_cache():
    end = at(HERO, HERO, challenges=[ORCS, "Giant Cobweb"]).say("1 tap Long Sword for Orc")
    assert (still_open(end), end.cache, end.treasure) == (["Giant Cobweb"], 1, [])
    assert (end.me.tapped, end.me.hand, end.me.hits) == (["Long Sword"], HAND[1:], 0)
    assert end.due == (2, "act")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("tap Rope for Orc", "Rope is not sharp, fancy or sneak."),
        ("tap Hatpin for Orc", "You hold no Hatpin."),
        ("tap Rope for Quicksand", "Quicksand is not an open challenge."),
        ("tap Torch", "Torch beats no open challenge."),
        ("pass", "Tap an item, swap, stow or run."),
    ],
)
def test_taps_that_are_refused(move, reason):
    assert at(HERO).refusal(move) == reason


def test_stabbity_counts_as_sharp():
    end = at({"hand": ["Short Sword"]}).say("1 tap Short Sword")
    assert ORCS not in still_open(end)


def test_an_item_stays_tapped_through_the_backpack_and_at_the_next_location():
    hero = {"hand": ["Long Sword"]}
    end = at(hero, hero, challenges=[ORCS], next_challenges=["Giant Cobweb"])
    end.say("1 tap Long Sword", "2 swap nothing", "1 swap all", "2 swap nothing")
    assert (len(end.visited), end.me.tapped) == (2, ["Long Sword"])
    assert end.refusal("tap Long Sword for Giant") == "Long Sword is tapped already."


def test_of_two_copies_only_one_is_tapped_and_either_can_be_stowed():
    end = at({"hand": ["Rope", "Rope"], "backpack": HAND}).say("1 tap Rope")
    assert (end.me.hand, end.me.tapped) == (["Rope"], ["Rope"])
    assert end.say("1 stow Rope (tapped)").me.backpack[-1] == "Rope (tapped)"


def test_a_swap_puts_each_item_on_either_end_and_draws_each_from_either_end():
    end = at(HERO).say("1 stow Torch on top", "1 stow Chalk on bottom", "1 stow Rope on top")
    assert end.me.backpack == ["Rope", "Torch", "Hatpin", "Shovel", "Bullwhip", "Chalk"]
    end.say("1 draw from bottom")
    assert end.refusal("stow Crowbar").startswith("You have started to draw")
    end.say("1 draw from bottom", "1 draw from top")
    assert end.me.hand == ["Long Sword", "Crowbar", "Chalk", "Bullwhip", "Rope"]
    assert (end.me.hits, end.due) == (1, (1, "act"))


def test_a_refill_takes_all_that_there_is_room_for_from_one_end():
    end = at(HERO).say("1 stow Torch on top", "1 stow Chalk on top", "1 refill from bottom")
    assert (end.me.hand[3:], end.me.hits) == (["Bullwhip", "Shovel"], 1)


@pytest.mark.parametrize(
    ("which", "backpack"),
    [
        ("nothing", ["Hatpin", "Shovel", "Bullwhip"]),
        ("tapped", ["Shovel", "Bullwhip", "Long Sword (tapped)"]),
        ("useless", ["Torch", "Chalk", "Long Sword (tapped)"]),
        ("all", ["Chalk", "Crowbar", "Long Sword (tapped)"]),
    ],
)
def test_a_swap_in_one_move_goes_under_and_refills_from_the_top(which, backpack):
    end = at(HERO).say("1 tap Long Sword", f"1 swap {which}")
    assert (end.me.backpack, end.me.hits) == (backpack, 1)


def test_a_hand_is_refilled_only_as_far_as_the_backpack_allows():
    end = at({"hand": ["Torch"], "backpack": ["Rope"]}).say("1 swap all")
    assert (end.me.hand, end.me.backpack) == (["Rope", "Torch"], [])


def test_running_costs_no_hit_and_you_rejoin_at_the_next_location():
    end = at(HERO, HERO, challenges=[ORCS, CLIFF]).say("1 run", "2 tap Long Sword")
    assert (end.me.hits, end.me.ran, end.due) == (0, True, (2, "act"))
    end.say("2 tap Rope")
    assert (end.me.ran, end.due, end.cleared) == (False, (1, "act"), 1)


def test_the_third_hit_at_one_location_ends_your_adventure():
    end = at(HERO | {"hits": 2}, HERO, challenges=[ORCS]).say("1 swap all", "2 tap Long Sword")
    assert (len(end.visited), end.me.out, end.due) == (2, True, (2, "act"))


def test_hits_are_cleared_with_the_location():
    end = at(HERO | {"hits": 2}, HERO | {"hits": 1}, challenges=[ORCS]).say("1 tap Long Sword")
    assert [seat.hits for seat in end.seats.values()] == [0, 0]


def test_a_location_that_everyone_leaves_is_bypassed_with_no_treasure_for_the_rest():
    end = at(HERO | {"hits": 2}, HERO | {"hits": 2}, challenges=[ORCS, SPHINX])
    end.say("1 tap Long Sword", "2 swap nothing", "1 run")
    assert (len(end.visited), end.cleared, end.cache, end.me.hits) == (2, 0, 1, 0)


def test_a_bypass_taps_two_items_for_each_tap_owed_the_dearest_of_whoever_has_most():
    end = at({"hand": HAND[:2]}, HERO, challenges=[SPHINX]).say("1 run", "2 run")
    assert [seat.tapped for seat in end.seats.values()] == [[], ["Long Sword", "Crowbar"]]


def test_the_adventure_is_lost_when_all_are_knocked_out():
    end = at(HERO | {"hits": 2}, HERO | {"hits": 3}, cache=4).say("1 swap all")
    assert (end.over, end.winners, len(end.sheet(1)["backpack"])) == (True, [], 8)


def test_a_location_can_make_a_keyword_beat_everything_or_nothing():
    wedding = at({"hand": ["Hatpin"]}, location="Duke's Wedding")
    assert "tap Hatpin for Sheer Cliff" in wedding.moves
    peak = at(HERO, location="Lodestone Peak")
    assert peak.refusal("tap Long Sword for Orc") == "Long Sword is not fancy or sneak."


@pytest.mark.parametrize(("party", "more"), list(enumerate([0, 1, 2, 2, 2, 2], 1)))
def test_there_is_a_location_for_each_player_and_it_grows_with_the_party(party, more):
    end = position(TWO, *[HERO] * party, next_locations=["Flooded Crypt"])
    assert (end.locations, len(end.challenges)) == (party, 4 + more)
    assert {each["taps"] for each in end.challenges} == {1}


@pytest.mark.parametrize(("party", "taps"), [(3, 6), (4, 7), (6, 7)])
def test_a_large_partys_final_location_takes_one_tap_more(party, taps):
    visited = [*load(None).locations][-party + 1 :]
    end = position(TWO, *[HERO] * party, visited=visited, next_locations=["Flooded Crypt"])
    assert sum(each["taps"] for each in end.challenges) == taps


@pytest.mark.parametrize(("level", "taps"), [("hard", {2: 4, 1: 1}), ("heroic", {3: 3, 2: 2})])
def test_higher_levels_spread_more_taps_over_the_challenges(level, taps):
    end = position(TWO, HERO, options={"difficulty": level}, next_locations=["Goblin Market"])
    assert Counter(each["taps"] for each in end.challenges) == taps


def test_a_tap_that_only_weakens_costs_no_hit_and_adds_no_treasure():
    end = at(HERO, challenges=[CLIFF, CLIFF, ORCS]).say("1 tap Rope")
    assert (end.me.hits, end.cache, still_open(end)) == (0, 0, [CLIFF, ORCS])
    assert (end.say("1 tap Crowbar").cache, still_open(end)) == (1, [ORCS])


def test_the_next_adventure_can_be_harder_or_easier():
    assert TWO.usual_seats({}) == 1
    assert list(TWO.sequels(set_up(TWO))) == ["next adventure", "harder adventure"]
    assert TWO.sequels(set_up(TWO, difficulty="hard")) == {
        "next adventure": {},
        "harder adventure": {"difficulty": "heroic"},
        "easier adventure": {"difficulty": "normal"},
    }
