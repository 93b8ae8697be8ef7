"""Picking up Game Things: weapons, armour, health, and Hard to Reach."""

import pytest

from tests.engine.fps.playing import EIGHT, NINE, TEN, play, refusal, seat


def after_taking(thing, **player):
    return play(
        seat(hand=[TEN], **player), seat(), centre=[thing], moves=[f"1 take {thing} with {TEN}"]
    )


def test_a_pick_up_costs_one_card_and_a_taken_weapon_is_active():
    end = after_taking("Rail Gun", weapons=["Shotgun"])
    assert (end.seats[1].weapon, end.seats[1].weapons) == ("Rail Gun", ["Shotgun", "Rail Gun"])
    assert (end.centre, end.discard, end.seats[1].hand) == ([], [TEN], [])


def test_a_stashed_weapon_is_not_active():
    end = play(seat(hand=[TEN]), seat(), centre=["Shotgun"], moves=[f"1 stash Shotgun with {TEN}"])
    assert (end.seats[1].weapon, end.seats[1].weapons) == ("default", ["Shotgun"])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (f"take Rail Gun with {TEN}", "Rail Gun is not in the centre."),
        (f"take Chain Gun with {TEN}", "Chain Gun is not in the centre."),
        (f"take Cable Modem with {TEN}", "Cable Modem is not in the centre."),
        (f"take Medi-Kit with {TEN}, {NINE}", "Medi-Kit costs 1 card."),
        (f"take Medi-Kit with {TEN}, {TEN}", f"You hold only one {TEN}."),
        (f"stash Medi-Kit with {TEN}", "Only a weapon can be stashed. Take Medi-Kit instead."),
    ],
)
def test_pick_ups_that_are_refused(move, reason):
    seats = seat(hand=[NINE, TEN]), seat(weapons=["Rail Gun"], things=["Cable Modem"])
    position = {"centre": ["Medi-Kit"], "discard": ["Chain Gun"]}
    assert refusal(*seats, moves=[f"1 {move}"], **position) == reason


@pytest.mark.parametrize("weapon", ["Rail Gun", "default"])
def test_you_may_change_to_a_weapon_that_you_hold_or_to_the_default(weapon):
    end = play(seat(weapons=["Shotgun", "Rail Gun"]), seat(), moves=[f"1 wield {weapon}"])
    assert (end.seats[1].weapon, end.seats[1].weapons) == (weapon, ["Shotgun", "Rail Gun"])


@pytest.mark.parametrize(
    ("weapon", "reason"), [("Rail Gun", "not one of your weapons"), ("Shotgun", "already active")]
)
def test_you_may_not_change_to_any_other(weapon, reason):
    assert reason in refusal(seat(weapons=["Shotgun"]), seat(), moves=[f"1 wield {weapon}"])


def test_you_change_weapon_once_a_turn():
    seats = seat(weapons=["Shotgun"]), seat()
    assert "already changed" in refusal(*seats, moves=["1 wield default", "1 wield Shotgun"])
    end = play(*seats, moves=["1 wield default", "1 end", "2 end", "1 wield Shotgun"])
    assert end.seats[1].weapon == "Shotgun"


def test_making_a_weapon_active_as_you_pick_it_up_is_free():
    end = play(
        seat(hand=[NINE, TEN]),
        seat(),
        centre=["Shotgun", "Rail Gun"],
        moves=[f"1 take Shotgun with {NINE}", "1 wield default", f"1 take Rail Gun with {TEN}"],
    )
    assert end.seats[1].weapon == "Rail Gun"


@pytest.mark.parametrize(
    ("armour", "points"), [("Battle Armour", 10), ("Combat Armour", 5), ("Armour Shard", 2)]
)
def test_armour_is_worn(armour, points):
    end = after_taking(armour)
    assert (end.seats[1].armour, end.seats[1].armour_card, end.discard) == (points, armour, [TEN])


@pytest.mark.parametrize("old", ["Battle Armour", "Armour Shard"])
def test_new_armour_replaces_the_old_even_if_it_is_worse(old):
    end = after_taking("Combat Armour", armour=old)
    assert (end.seats[1].armour, end.seats[1].armour_card) == (5, "Combat Armour")
    assert end.discard == [TEN, old]


@pytest.mark.parametrize(("before", "after"), [(10, 12), (1, 3)])
def test_the_shard_adds_two_to_worn_armour_with_no_cap(before, after):
    end = after_taking("Armour Shard", armour="Battle Armour", armour_points=before)
    assert (end.seats[1].armour, end.seats[1].armour_card) == (after, "Battle Armour")
    assert end.discard == [TEN, "Armour Shard"]


@pytest.mark.parametrize(("before", "after"), [(1, 4), (7, 10), (9, 10), (10, 10)])
def test_a_medi_kit_heals_three_not_past_ten(before, after):
    end = after_taking("Medi-Kit", health=before)
    assert (end.seats[1].health, end.seats[1].things, end.discard) == (after, [], [TEN, "Medi-Kit"])


def test_a_medi_kit_leaves_health_above_ten_as_it_is():
    assert after_taking("Medi-Kit", health=14, things=["Mega Health"]).seats[1].health == 14


@pytest.mark.parametrize(("before", "after"), [(10, 20), (1, 11)])
def test_mega_health_adds_ten(before, after):
    player = after_taking("Mega Health", health=before).seats[1]
    assert (player.health, player.things) == (after, ["Mega Health"])


def test_mega_health_fades_at_the_start_of_your_own_turns_whatever_your_armour():
    seats = seat(health=20, things=["Mega Health"], armour="Battle Armour"), seat()
    assert play(*seats, moves=["1 end"]).seats[1].health == 20
    player = play(*seats, moves=["1 end", "2 end"]).seats[1]
    assert (player.health, player.armour) == (19, 10)


def test_mega_health_goes_when_it_has_faded_to_ten():
    end = play(seat(), seat(health=11, things=["Mega Health"]), moves=["1 end", "2 end", "1 end"])
    assert (end.seats[2].health, end.seats[2].things, end.discard) == (10, [], ["Mega Health"])


def test_mega_health_fades_before_the_draw():
    end = play(seat(), seat(health=12, things=["Mega Health"]), draw=["Lag"], moves=["1 end"])
    assert end.told[1:] == ["Mega Health fades, taking Bob from 12 to 11 health.", "Bob draws Lag."]


@pytest.mark.parametrize(("health", "things"), [(13, ["Mega Health"]), (12, []), (11, [])])
def test_mega_health_goes_as_soon_as_damage_leaves_ten_or_less(health, things):
    end = play(
        seat(hand=[TEN], weapons=["Shotgun"]),
        seat(health=health, things=["Mega Health"]),
        moves=[f"1 attack {TEN}", "2 defend"],
    )
    assert (end.seats[2].health, end.seats[2].things) == (health - 2, things)


def test_hard_to_reach_stays_on_its_thing_and_binds_its_own_player_too():
    seats = seat(hand=["Hard to Reach", TEN]), seat()
    moves = ["1 play Hard to Reach on Shotgun", f"1 take Shotgun with {TEN}"]
    end = play(*seats, centre=["Shotgun"], moves=moves[:1])
    assert (end.hard_to_reach, end.discard, end.seats[1].hand) == ("Shotgun", [], [TEN])
    reason = refusal(*seats, centre=["Shotgun"], moves=moves)
    assert reason == "Shotgun costs 2 cards, since it is Hard to Reach."


@pytest.mark.parametrize("verb", ["take", "stash"])
def test_two_cards_pick_it_up_and_hard_to_reach_is_discarded(verb):
    end = play(
        seat(hand=[TEN, TEN]),
        seat(),
        centre=["Shotgun"],
        hard_to_reach="Shotgun",
        moves=[f"1 {verb} Shotgun with {TEN}, {TEN}"],
    )
    assert (end.seats[1].weapons, end.hard_to_reach) == (["Shotgun"], None)
    assert end.discard == [TEN, TEN, "Hard to Reach"]


def test_hard_to_reach_leaves_other_things_at_one_card():
    end = play(
        seat(hand=[TEN]),
        seat(),
        centre=["Shotgun", "Rail Gun"],
        hard_to_reach="Shotgun",
        moves=[f"1 take Rail Gun with {TEN}"],
    )
    assert (end.centre, end.hard_to_reach) == (["Shotgun"], "Shotgun")


def test_hard_to_reach_goes_only_on_a_thing_in_the_centre():
    reason = refusal(
        seat(hand=["Hard to Reach"]),
        seat(weapons=["Shotgun"]),
        moves=["1 play Hard to Reach on Shotgun"],
    )
    assert reason == "Hard to Reach goes on a Game Thing in the centre."


@pytest.mark.parametrize(("paid", "still_hard"), [(EIGHT, "Medi-Kit"), (f"{EIGHT}, {NINE}", None)])
def test_with_two_medi_kits_the_payment_picks_which(paid, still_hard):
    end = play(
        seat(hand=["Hard to Reach", EIGHT, NINE]),
        seat(),
        centre=["Medi-Kit", "Medi-Kit"],
        moves=["1 play Hard to Reach on Medi-Kit", f"1 take Medi-Kit with {paid}"],
    )
    assert (end.centre, end.hard_to_reach) == (["Medi-Kit"], still_hard)
    assert ("Hard to Reach" in end.discard) == (still_hard is None)
