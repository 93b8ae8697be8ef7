"""The three Mods."""

import pytest

from tests.engine.fps.playing import EIGHT, NEW_HAND, NINE, RIGHT_OUT, TEN, play, refusal, seat

FASTER = "Shotguns Shoot Faster"


def two_shots(attacker):
    defence = f"{3 - attacker} defend"
    return [f"{attacker} attack {NINE}", defence, f"{attacker} attack {TEN}", defence]


@pytest.mark.parametrize(
    ("old", "new"),
    [("Insta-Gib", "Point Release"), ("Point Release", FASTER), (FASTER, "Insta-Gib")],
)
def test_a_mod_sends_the_earlier_one_to_the_discards(old, new):
    end = play(seat(hand=[new]), seat(), mod=old, moves=[f"1 play {new}"])
    assert (end.mod, end.discard, end.seats[1].hand) == (new, [old], [])


def test_point_release_does_nothing_of_its_own():
    player = seat(weapons=["Shotgun"], armour="Combat Armour")
    end = play(seat(hand=["Point Release"]), player, moves=["1 play Point Release"])
    assert (end.mod, end.discard) == ("Point Release", [])
    assert end.seats == play(seat(), player).seats


def test_shotguns_shoot_faster_for_whoever_holds_one():
    end = play(
        seat(hand=[FASTER]),
        seat(hand=[NINE, TEN], weapons=["Shotgun"]),
        moves=[f"1 play {FASTER}", "1 end", *two_shots(2)],
    )
    assert end.seats[1].health == 6


@pytest.mark.parametrize(
    ("weapons", "mod"),
    [
        (["Shotgun"], ""),
        ([], FASTER),
        (["Rocket Launcher", "Shotgun"], FASTER),
        (["Chain Gun"], "Insta-Gib"),
    ],
)
def test_nothing_else_has_following_fire(weapons, mod):
    attacker = seat(hand=[NINE, TEN], weapons=weapons)
    assert "no Following Fire" in refusal(attacker, seat(), mod=mod, moves=two_shots(1)[:3])


def test_insta_gib_discards_all_armour_worn_or_in_the_centre():
    end = play(
        seat(hand=["Insta-Gib"], armour="Battle Armour"),
        seat(armour="Armour Shard"),
        centre=["Shotgun", "Combat Armour", "Medi-Kit"],
        moves=["1 play Insta-Gib"],
    )
    assert [(each.armour, each.armour_card) for each in end.seats.values()] == [(0, None)] * 2
    assert end.centre == ["Shotgun", "Medi-Kit"]
    assert sorted(end.discard) == ["Armour Shard", "Battle Armour", "Combat Armour"]


@pytest.mark.parametrize(("target", "after"), [("Combat Armour", None), ("Shotgun", "Shotgun")])
def test_hard_to_reach_goes_with_armour_that_insta_gib_sweeps_away(target, after):
    end = play(
        seat(hand=["Insta-Gib"]),
        seat(),
        centre=["Shotgun", "Combat Armour"],
        hard_to_reach=target,
        moves=["1 play Insta-Gib"],
    )
    assert (end.hard_to_reach, "Hard to Reach" in end.discard) == (after, after is None)


def test_armour_that_arrives_later_can_be_picked_up():
    end = play(
        seat(hand=["Insta-Gib"]),
        seat(),
        draw=["Battle Armour", TEN],
        moves=["1 play Insta-Gib", "1 end", f"2 take Battle Armour with {TEN}"],
    )
    assert end.seats[2].armour == 10


@pytest.mark.parametrize(("guard", "health"), [("", 40), (EIGHT, 50)])
def test_under_insta_gib_both_fire_a_rail_gun_penalty_and_all(guard, health):
    end = play(
        seat(hand=[TEN], weapons=["Shotgun"]),
        seat(hand=[EIGHT], health=50),
        mod="Insta-Gib",
        moves=[f"1 attack {TEN}", f"2 defend {guard}"],
    )
    assert [each.weapon for each in end.seats.values()] == ["Rail Gun", "Rail Gun"]
    assert end.seats[2].health == health


def test_a_dormant_rocket_launcher_does_not_show_its_card():
    attacker = seat(hand=[TEN], weapons=["Rocket Launcher"])
    end = play(attacker, seat(), mod="Insta-Gib", moves=[f"1 attack {TEN}"])
    assert end.attack["strike"]["face_down"]


def test_right_out_fires_the_rail_gun_under_insta_gib():
    end = play(
        seat(),
        seat(hand=[TEN, RIGHT_OUT]),
        mod="Insta-Gib",
        moves=["1 attack", f"2 defend {TEN}", f"2 play {RIGHT_OUT}"],
    )
    assert end.seats[2].frags == 1


@pytest.mark.parametrize(
    "move", ["wield default", f"take Chain Gun with {TEN}", f"stash Chain Gun with {TEN}"]
)
def test_under_insta_gib_nobody_changes_or_picks_up_weapons(move):
    reason = refusal(
        seat(hand=[TEN], weapons=["Shotgun"]),
        seat(),
        mod="Insta-Gib",
        centre=["Chain Gun"],
        moves=[f"1 {move}"],
    )
    assert "while Insta-Gib is in play" in reason


def test_dormant_weapons_work_again_when_the_mod_goes():
    end = play(
        seat(hand=["Insta-Gib", "Point Release", NINE, TEN], weapons=["Chain Gun"]),
        seat(),
        moves=["1 play Insta-Gib", "1 play Point Release", *two_shots(1)],
    )
    assert (end.seats[1].weapon, end.seats[2].health) == ("Chain Gun", 4)


def test_a_dormant_active_weapon_falls_to_the_centre():
    end = play(
        seat(hand=[TEN]),
        seat(weapons=["Shotgun", "Chain Gun"]),
        mod="Insta-Gib",
        draw=NEW_HAND,
        moves=[f"1 attack {TEN}", "2 defend"],
    )
    assert (end.centre, end.discard, end.mod) == (["Shotgun"], [TEN, "Chain Gun"], "Insta-Gib")
