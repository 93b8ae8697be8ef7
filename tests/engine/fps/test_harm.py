"""Damage and death."""

import pytest

from tests.engine.fps.playing import J_FORCE, NEW_HAND, NINE, TEN, play, seat


def shoot(weapons, victim, **table):
    return play(
        seat(hand=[TEN], weapons=weapons),
        victim,
        draw=NEW_HAND,
        moves=[f"1 attack {TEN}", "2 defend"],
        **table,
    )


@pytest.mark.parametrize(
    ("weapons", "health", "armour"),
    [([], 9, 10), (["Shotgun"], 9, 9), (["Chain Gun"], 8, 9), (["Rail Gun"], 5, 5)],
)
def test_armour_takes_half_the_damage_rounded_down(weapons, health, armour):
    victim = shoot(weapons, seat(armour="Battle Armour")).seats[2]
    assert (victim.health, victim.armour) == (health, armour)


@pytest.mark.parametrize(("armour", "health"), [("Armour Shard", 2), ("Combat Armour", 5)])
def test_armour_takes_no_more_than_its_points_and_at_zero_is_discarded(armour, health):
    end = shoot(["Rail Gun"], seat(armour=armour))
    assert (end.seats[2].health, end.seats[2].armour, end.seats[2].armour_card) == (health, 0, None)
    assert end.discard == [TEN, armour]


@pytest.mark.parametrize(("health", "frags"), [(3, 0), (2, 1), (1, 1)])
def test_a_player_dies_at_zero_or_less_and_the_killer_scores(health, frags):
    assert shoot(["Shotgun"], seat(health=health)).seats[1].frags == frags


def test_the_active_weapon_falls_and_other_game_things_and_the_hand_are_discarded():
    end = shoot(
        [], seat(health=1, hand=["Lag"], weapons=["Shotgun", "Rail Gun"], armour="Battle Armour")
    )
    assert end.centre == ["Shotgun"]
    assert sorted(end.discard) == ["Battle Armour", "Lag", TEN, "Rail Gun"]
    assert (end.seats[2].weapon, end.seats[2].weapons, end.seats[2].armour) == ("default", [], 0)


def test_nothing_falls_from_a_player_who_wields_the_default():
    end = shoot([], seat(health=1, weapons=["Shotgun"], weapon="default"))
    assert (end.centre, end.discard) == ([], [TEN, "Shotgun"])


def test_the_dead_draw_five_and_return_at_once_while_the_killers_turn_goes_on():
    end = shoot(["Rail Gun"], seat(health=3, hand=["Lag"]))
    assert (end.seats[2].health, end.seats[2].hand, end.turn) == (10, NEW_HAND, 1)


def test_real_world_things_the_mod_and_frags_stay():
    end = shoot([], seat(health=1, things=[J_FORCE, "Cable Modem"], frags=2), mod="Point Release")
    assert (end.seats[2].things, end.seats[2].frags) == ([J_FORCE, "Cable Modem"], 2)
    assert end.mod == "Point Release"


def test_following_fire_may_go_on_after_a_kill():
    end = play(
        seat(hand=[NINE, TEN], weapons=["Chain Gun"]),
        seat(health=3),
        moves=[f"1 attack {NINE}", "2 defend", f"1 attack {TEN}", "2 defend"],
    )
    assert (end.seats[1].frags, end.seats[2].health) == (1, 7)
