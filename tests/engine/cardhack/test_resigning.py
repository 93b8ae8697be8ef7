"""Someone who must go does not stop the rest."""

from random import Random

import pytest

from tests.engine.cardhack.one import adapter as one
from tests.engine.cardhack.playing import (
    ONE,
    TWO,
    Adventure,
    both_versions,
    position,
    set_up,
    sheet,
)
from tests.engine.cardhack.two import adapter as two

KNIGHT = {"hand": ["Sword", "Shield", "Cloak"], "backpack": ["Dagger"]}
ROPER = {"hand": ["Rope", "Long Sword"], "gold": 100}
PLAYER = {"dealer": "player"}
PLACES = list(two.CARDS.locations)


def table_of(game, seats):
    veteran = (one if game is ONE else two).VETERAN
    options = {"challenges": 3, "dealer": "player" if seats == 6 else "program"}
    return set_up(game, seats, {1: veteran, 3: veteran}, **options if game is ONE else {})


@both_versions
@pytest.mark.parametrize("seats", range(3, 7))
def test_players_can_leave_at_any_moment_and_the_rest_finish(game, seats):
    setup = table_of(game, seats)
    for seed in range(8):
        chance, left = Random(seed), []
        adventure = Adventure(game, setup, seed=seed)
        while prompt := adventure.prompt:
            assert prompt.need.seat not in left
            if chance.random() < (0.2 if adventure.table.loot and adventure.table.won else 0.03):
                left.append(chance.choice([s for s in range(1, seats + 1) if s not in left]))
                adventure.say(f"{left[-1]} resign")
            else:
                adventure.say(f"{prompt.need.seat} {game.spell(game.greedy(prompt))}")
        assert adventure.over and adventure.told
        assert set(left).isdisjoint(adventure.winners)
        for seat in left:
            came_with = setup.sheets.get(seat)
            assert adventure.sheet(seat) == (came_with and came_with | {"adventures": 2})


def test_a_leaver_under_attack_takes_it_with_them():
    end = position(ONE, KNIGHT, KNIGHT, KNIGHT, challenge="Bandit Queen").say("1 use Sword")
    assert (end.say("1 resign").due, end.me.out) == ((2, "act"), True)


def test_only_challenges_not_yet_met_are_sized_for_those_who_remain():
    end = position(ONE, *[KNIGHT] * 3, challenge="Bandit Queen", wounds=8, next=["The Goose"])
    assert end.say("2 resign").challenge["toughness"] == 9
    assert end.say("1 use Sword").challenge["toughness"] == 8


def test_the_party_loses_if_its_last_conscious_member_leaves():
    end = position(ONE, KNIGHT, KNIGHT | {"hits": 3}, {}, options=PLAYER, challenge="The Goose")
    assert end.say("1 resign").winners == [3]


def test_if_a_player_who_deals_resigns_the_party_wins_the_rewards_so_far():
    table = {"challenge": "The Goose", "beaten": ["Hedge Wizard"], "rewards": ["Jar of Bees"]}
    end = position(ONE, KNIGHT, KNIGHT, {}, options=PLAYER, **table).say("3 resign")
    assert (end.winners, "Jar of Bees" in end.me.owns) == ([1, 2], True)


def test_if_a_player_who_deals_is_removed_nobody_wins():
    end = position(ONE, KNIGHT, KNIGHT, {}, options=PLAYER, challenge="The Goose")
    assert (end.say("3 is removed").over, end.winners) == (True, [])


def test_an_adventurer_who_is_removed_fares_as_one_who_resigns():
    resigned, removed = (
        position(TWO, ROPER, ROPER, ROPER).say(f"2 {how}") for how in ("resign", "is removed")
    )
    assert resigned.view == removed.view
    assert "Bob is removed." in removed.told


def test_a_leaver_keeps_the_backpack_and_gold_that_they_came_with():
    end = position(TWO, ROPER, ROPER, ROPER, store=["Torch"])
    end.say("1 sell Rope", "1 buy Torch", "1 resign").until()
    assert end.sheet(1) == sheet("Rope", "Long Sword", gold=100)


def test_the_journey_shrinks_to_those_who_remain_but_never_ends_where_they_are():
    table = {"location": PLACES[0], "challenges": ["Orc"], "next_locations": ["Flooded Crypt"]}
    end = position(TWO, *[ROPER] * 4, **table)
    assert [end.say(f"{seat} resign").locations for seat in (4, 3, 2)] == [3, 2, 2]
    assert len(end.say("1 tap Long Sword").challenges) == 4


def test_a_leavers_share_goes_back_to_be_divided_and_agreed_afresh():
    table = {"visited": PLACES[:2], "location": PLACES[2], "challenges": ["Orc"], "cache": 5}
    end = position(TWO, *[ROPER] * 3, **table).say("1 tap Long Sword", "1 propose", "1 resign")
    assert end.due == (2, "propose")
    end.say("2 propose", "3 agree")
    assert (end.winners, len(end.seats[2].owns + end.seats[3].owns)) == ([2, 3], 4 + 6)
