"""The end of an adventure: who wins, and who gets what."""

import pytest

from engine.cardhack.two.cards import load
from tests.engine.cardhack.playing import TWO, position, sheet

CARDS = load(None)
HERO = {"hand": ["Long Sword"]}
TREASURE = ["Phoenix Feather", "Crowbar", "Rope", "Half a Brick"]


def final(*seats, **table):
    *visited, location = [*CARDS.locations][: len(seats)]
    table = {"cache": 3, "treasure": TREASURE, **table}
    return position(TWO, *seats, visited=visited, location=location, challenges=["Orc"], **table)


def cleared(*seats, **table):
    return final(*seats, **table).say("1 tap Long Sword")


def shares(end):
    return [seat.share for seat in end.seats.values()]


def test_a_lone_winner_takes_a_card_for_every_beaten_challenge():
    end = cleared(HERO)
    assert (end.winners, end.sheet(1)) == ([1], sheet("Long Sword", *TREASURE, wins=1))


def test_the_cache_holds_equipment_and_never_techniques():
    treasure = cleared(HERO, HERO, cache=98, treasure=()).treasure
    assert len(treasure) == 99
    assert set(treasure) == {card for card, item in CARDS.items.items() if not item.technique}


def test_the_cache_is_lost_if_nobody_is_left_at_the_final_location():
    end = final(HERO, HERO).say("1 run", "2 run")
    assert (end.over, end.winners, end.sheet(1)) == (True, [], sheet("Long Sword"))


@pytest.mark.parametrize(
    ("party", "earlier", "wins"), [(2, 0, True), (3, 0, False), (3, 1, True), (5, 1, False)]
)
def test_a_win_takes_half_of_all_locations_but_the_cache_does_not(party, earlier, wins):
    end = cleared(*[HERO] * party, cleared=earlier).until()
    assert end.winners == list(range(1, party + 1)) * wins
    assert "Phoenix Feather" in end.sheet(1)["backpack"]


def test_the_lowest_seat_with_a_share_proposes_and_all_must_agree():
    end = cleared(HERO, HERO, HERO)
    assert shares(end) == [["Phoenix Feather"], ["Crowbar"], ["Rope", "Half a Brick"]]
    end.say("1 give Phoenix to 3", "1 give Rope to 1", "1 propose", "2 agree")
    assert (end.over, end.refusal("give Rope to 3")) == (
        False,
        "Agree to the division, or say draft.",
    )
    end.say("3 agree")
    assert end.sheet(1)["backpack"] == ["Long Sword", "Rope"]
    assert end.sheet(3)["backpack"] == ["Half a Brick", "Long Sword", "Phoenix Feather"]


def test_one_objection_starts_a_draft_in_seat_order():
    end = cleared(HERO, HERO, HERO).say("1 propose", "2 agree", "3 draft")
    end.say("1 take Rope", "2 take Phoenix", "3 take Crowbar")
    assert end.over
    assert end.sheet(1)["backpack"] == ["Half a Brick", "Long Sword", "Rope"]


def test_a_proposer_cannot_rearrange_for_ever():
    end = cleared(HERO, HERO).say(*["1 give Phoenix to 2", "1 give Phoenix to 1"] * 2)
    assert end.moves == ["propose", "draft"]


def test_whoever_ran_from_the_final_location_wins_with_no_share_and_no_say():
    end = final(HERO, HERO, HERO | {"hits": 3}).say("1 run", "2 tap Long Sword")
    assert end.refusal("give Rope to 1") == "An item goes from one seat with a share to another."
    end.say("2 propose", "3 agree")
    assert (end.winners, end.sheet(1)["backpack"]) == ([1, 2, 3], ["Long Sword"])
    assert len(end.sheet(3)["backpack"]) == 3


def test_what_does_not_fit_is_sold_the_cheapest_first():
    end = cleared(HERO | {"backpack": ["Chalk"] * 17})
    assert set(end.me.owns) == {"Long Sword", "Chalk", "Phoenix Feather", "Crowbar"}
    assert end.sheet(1)["gold"] == 75


@pytest.mark.parametrize(("level", "bounty"), [("normal", 0), ("hard", 150), ("heroic", 400)])
def test_higher_levels_pay_a_bounty(level, bounty):
    end = cleared(HERO | {"gold": 5}, options={"difficulty": level})
    assert end.sheet(1)["gold"] == 5 + bounty
