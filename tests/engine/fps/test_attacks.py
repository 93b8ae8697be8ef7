"""Attacks: who hits, how often one may try, and the cards that give an extra one."""

import pytest

from tests.engine.fps.playing import (
    EIGHT,
    FIVE,
    J_FORCE,
    NEW_HAND,
    NINE,
    SEVEN,
    SIX,
    TEN,
    Sitting,
    play,
    refusal,
    seat,
)


def hits(strike, guard, attacker=None, defender=None, verb="attack"):
    """Whether one card beats another. An empty name is no card."""
    hand = ["Careful Aim"] if "Careful Aim" in verb else []
    end = play(
        seat(hand=[*hand, strike] if strike else hand, **attacker or {}),
        seat(hand=[guard] if guard else [], health=50, **defender or {}),
        moves=[f"1 {verb} {strike}", f"2 defend {guard}"],
    )
    return end.seats[2].health < 50


def shot(card):
    return [f"1 attack {card}", "2 defend"]


@pytest.mark.parametrize(
    ("strike", "guard", "hit"),
    [
        (NINE, EIGHT, True),
        (EIGHT, EIGHT, False),
        (SEVEN, EIGHT, False),
        ("Shotguns Shoot Faster", "", True),
        ("", "Shotguns Shoot Faster", False),
        ("", "", False),
    ],
)
def test_only_a_strictly_higher_attack_hits_and_no_card_counts_zero(strike, guard, hit):
    assert hits(strike, guard) == hit


@pytest.mark.parametrize(
    ("weapons", "damage"),
    [([], 1), (["Shotgun"], 2), (["Chain Gun"], 3), (["Rocket Launcher"], 10), (["Rail Gun"], 10)],
)
def test_a_hit_deals_the_weapons_damage(weapons, damage):
    end = play(seat(hand=[TEN], weapons=weapons), seat(health=50), moves=shot(TEN))
    assert end.seats[2].health == 50 - damage


def test_only_the_active_weapon_fires():
    end = play(seat(hand=[TEN], weapons=["Shotgun", "Rail Gun"]), seat(), moves=shot(TEN))
    assert end.seats[2].health == 8


def test_both_laid_cards_are_discarded():
    end = play(seat(hand=[SIX]), seat(hand=[TEN]), moves=[f"1 attack {SIX}", f"2 defend {TEN}"])
    assert (end.discard, end.seats[1].hand, end.seats[2].hand) == ([SIX, TEN], [], [])


@pytest.mark.parametrize(
    ("move", "face_down", "left"), [(f"attack {TEN}", True, 0), ("attack", False, 1)]
)
def test_the_defender_sees_whether_a_card_was_laid_but_not_which(move, face_down, left):
    view = Sitting(seat(hand=[TEN]), seat()).say(move).view(2)
    strike = view["attack"]["strike"]
    assert (strike["face_down"], strike["card"]) == (face_down, None)
    assert view["seats"][0]["hand_size"] == left


def test_a_defender_with_an_empty_hand_is_still_asked():
    prompt = Sitting(seat(), seat()).say("attack").prompt
    assert (prompt.need.seat, [move.verb for move in prompt.moves]) == (2, ["defend"])


def test_a_defender_can_only_defend():
    reason = refusal(seat(), seat(hand=["Sweet Move"]), moves=["1 attack", "2 play Sweet Move"])
    assert "under attack" in reason


@pytest.mark.parametrize("verb", ["attack", "play Careful Aim with"])
def test_the_rocket_launchers_card_is_shown_before_the_defender_chooses(verb):
    sitting = Sitting(seat(hand=["Careful Aim", NINE], weapons=["Rocket Launcher"]), seat())
    sitting.say(f"{verb} {NINE}")
    assert sitting.prompt.need.about == "defend"
    assert sitting.view(2)["attack"]["strike"]["card"] == NINE


def test_the_rocket_launcher_may_fire_with_no_card():
    assert not hits("", "", attacker=seat(weapons=["Rocket Launcher"]))


def test_the_rail_guns_card_counts_two_less():
    rail_gun = seat(weapons=["Rail Gun"])
    assert hits(TEN, SEVEN, attacker=rail_gun)
    assert not hits(TEN, EIGHT, attacker=rail_gun)


def test_the_rail_gun_does_not_weaken_a_defence():
    assert not hits(EIGHT, EIGHT, defender=seat(weapons=["Rail Gun"]))


def test_values_are_not_clamped():
    sitting = Sitting(seat(hand=["Shotguns Shoot Faster"], weapons=["Rail Gun"]), seat(hand=[TEN]))
    sitting.say("attack Shotguns Shoot Faster", "defend")
    assert sitting.view(1)["attack"]["strike"]["value"] == -1


def test_j_force_adds_one_to_an_attack_card():
    assert hits(EIGHT, EIGHT, attacker=seat(things=[J_FORCE]))
    assert not hits(SEVEN, EIGHT, attacker=seat(things=[J_FORCE]))


def test_j_force_adds_one_to_a_defence_card():
    assert not hits(NINE, EIGHT, defender=seat(things=[J_FORCE]))
    assert hits(TEN, EIGHT, defender=seat(things=[J_FORCE]))


def test_j_force_does_not_change_the_absence_of_a_card():
    assert not hits("", "", attacker=seat(things=[J_FORCE]))
    assert hits("Shotguns Shoot Faster", "", defender=seat(things=[J_FORCE]))


def test_sweet_move_as_a_defence_makes_any_attack_miss():
    assert not hits(TEN, "Sweet Move", seat(things=[J_FORCE]), verb="play Careful Aim with")


def test_sweet_move_as_an_attack_is_only_a_five():
    assert not hits("Sweet Move", FIVE)


def test_you_attack_once_a_turn():
    seats = seat(hand=[NINE, TEN]), seat()
    assert "already attacked" in refusal(*seats, moves=[*shot(NINE), f"1 attack {TEN}"])
    assert play(*seats, moves=[*shot(NINE), "1 end", "2 end", *shot(TEN)]).seats[2].health == 8


def test_an_attack_with_no_card_is_still_the_turns_attack():
    reason = refusal(seat(hand=[TEN]), seat(), moves=[*shot(""), f"1 attack {TEN}"])
    assert "already attacked" in reason


def test_the_chain_gun_has_following_fire():
    end = play(
        seat(hand=[EIGHT, NINE, TEN], weapons=["Chain Gun"]),
        seat(),
        moves=[*shot(EIGHT), *shot(NINE), *shot(TEN)],
    )
    assert end.seats[2].health == 1


def test_an_attack_after_the_first_needs_a_card():
    reason = refusal(seat(weapons=["Chain Gun"]), seat(), moves=[*shot(""), "1 attack"])
    assert reason == "Each attack after the turn's first needs a card."


def test_following_fire_may_follow_another_weapons_attack():
    end = play(
        seat(hand=[NINE, TEN], weapons=["Shotgun", "Chain Gun"]),
        seat(),
        moves=[*shot(NINE), "1 wield Chain Gun", *shot(TEN)],
    )
    assert end.seats[2].health == 5


def test_another_weapon_may_not_follow_following_fire():
    reason = refusal(
        seat(hand=[NINE, TEN], weapons=["Chain Gun", "Shotgun"]),
        seat(),
        moves=[*shot(NINE), "1 wield Shotgun", f"1 attack {TEN}"],
    )
    assert "no Following Fire" in reason


def test_careful_aim_attacks_at_plus_two():
    assert hits(SEVEN, EIGHT, verb="play Careful Aim with")
    assert not hits(SIX, EIGHT, verb="play Careful Aim with")


@pytest.mark.parametrize("attacker", [seat(), seat(weapons=["Rail Gun"]), seat(things=[J_FORCE])])
def test_careful_aim_with_no_card_totals_two_whatever_would_change_a_card(attacker):
    assert hits("", "Shotguns Shoot Faster", attacker, verb="play Careful Aim")
    assert not hits("", "Insta-Gib", attacker, verb="play Careful Aim")


def test_careful_aim_cannot_be_its_own_attack_card():
    moves = ["1 play Careful Aim with Careful Aim"]
    assert "only one" in refusal(seat(hand=["Careful Aim", TEN]), seat(), moves=moves)


def test_careful_aim_helps_only_its_own_attack():
    end = play(
        seat(hand=["Careful Aim", EIGHT]),
        seat(hand=[EIGHT]),
        moves=["1 play Careful Aim", "2 defend", f"1 attack {EIGHT}", f"2 defend {EIGHT}"],
    )
    assert end.seats[2].health == 9


@pytest.mark.parametrize(("card", "damage"), [("Careful Aim", 2), ("Rogue Sniper", 10)])
@pytest.mark.parametrize("extra_first", [True, False])
def test_an_extra_attack_is_apart_from_the_turns_own(card, damage, extra_first):
    extra = [f"1 play {card}", "2 defend"]
    end = play(
        seat(hand=[card, TEN], weapons=["Shotgun"]),
        seat(health=50),
        moves=extra + shot(TEN) if extra_first else shot(TEN) + extra,
    )
    assert end.seats[2].health == 50 - 2 - damage


@pytest.mark.parametrize("things", [[], [J_FORCE]])
@pytest.mark.parametrize(("guard", "health"), [(SEVEN, 40), (EIGHT, 50), ("Sweet Move", 50)])
def test_the_sniper_attacks_at_eight_for_ten_with_or_without_j_force(things, guard, health):
    end = play(
        seat(hand=["Rogue Sniper"], things=things),
        seat(hand=[guard], health=50),
        moves=["1 play Rogue Sniper", f"2 defend {guard}"],
    )
    assert (end.seats[2].health, end.discard) == (health, ["Rogue Sniper", guard])


def test_j_force_helps_a_defence_against_the_sniper():
    end = play(
        seat(hand=["Rogue Sniper"]),
        seat(hand=[SEVEN], things=[J_FORCE], health=50),
        moves=["1 play Rogue Sniper", f"2 defend {SEVEN}"],
    )
    assert end.seats[2].health == 50


def test_the_sniper_takes_no_attack_card():
    moves = [f"1 play Rogue Sniper with {TEN}"]
    reason = refusal(seat(hand=["Rogue Sniper", TEN]), seat(), moves=moves)
    assert reason == "Rogue Sniper is not played with another card."


def test_a_kill_by_the_sniper_scores_no_frag():
    end = play(
        seat(hand=["Rogue Sniper"], frags=4),
        seat(weapons=["Shotgun"]),
        draw=NEW_HAND,
        moves=["1 play Rogue Sniper", "2 defend"],
    )
    assert (end.seats[1].frags, end.winners) == (4, [])
    assert (end.centre, end.seats[2].hand, end.seats[2].health) == (["Shotgun"], NEW_HAND, 10)
