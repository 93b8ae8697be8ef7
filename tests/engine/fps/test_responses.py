"""Lag, the Cable Modem, Right Out in Front of Me... and the windows in which they are played."""

import pytest

from tests.engine.fps.playing import (
    EIGHT,
    FIVE,
    NEW_HAND,
    NINE,
    RIGHT_OUT,
    SEVEN,
    SIX,
    TEN,
    Sitting,
    play,
    refusal,
    seat,
)

DODGE = [f"1 attack {EIGHT}", f"2 defend {NINE}"]


def test_the_defenders_lag_turns_a_narrow_hit_into_a_miss():
    end = play(
        seat(hand=[NINE]),
        seat(hand=[EIGHT, "Lag"]),
        moves=[f"1 attack {NINE}", f"2 defend {EIGHT}", "2 play Lag"],
    )
    assert (end.seats[2].health, end.seats[2].hand, end.discard) == (10, [], ["Lag", NINE, EIGHT])


def test_the_attackers_lag_turns_a_tie_into_a_hit():
    end = play(
        seat(hand=[EIGHT, "Lag"]),
        seat(hand=[EIGHT]),
        moves=[f"1 attack {EIGHT}", f"2 defend {EIGHT}", "1 play Lag"],
    )
    assert end.seats[2].health == 9


@pytest.mark.parametrize(("lags", "health"), [(1, 9), (2, 10)])
def test_two_lags_add_up(lags, health):
    end = play(
        seat(hand=[TEN, FIVE]),
        seat(hand=[EIGHT, "Lag", "Lag"]),
        moves=[f"1 attack {TEN}", f"2 defend {EIGHT}", *["2 play Lag"] * lags],
    )
    assert end.seats[2].health == health


def test_a_player_who_passed_may_answer_a_lag():
    end = play(
        seat(hand=[NINE, "Lag"]),
        seat(hand=[EIGHT, "Lag"]),
        moves=[f"1 attack {NINE}", f"2 defend {EIGHT}", "1 pass", "2 play Lag", "1 play Lag"],
    )
    assert end.seats[2].health == 9


def test_the_window_goes_on_until_both_pass_in_a_row():
    sitting = Sitting(seat(hand=[TEN, FIVE]), seat(hand=[SIX, SIX, "Lag"]))
    sitting.say(f"attack {TEN}", f"defend {SIX}", "pass", "play Lag")
    assert sitting.pass_windows() == [(1, "lag"), (2, "lag")]


def test_lag_can_take_a_defence_below_no_card():
    end = play(
        seat(hand=["Lag", "Lag"]),
        seat(hand=["Shotguns Shoot Faster"]),
        moves=["1 attack", "2 defend Shotguns Shoot Faster", "1 play Lag", "1 play Lag"],
    )
    assert end.seats[2].health == 9


def test_lag_cannot_undo_sweet_move():
    end = play(
        seat(hand=[TEN, "Lag"]),
        seat(hand=["Sweet Move"]),
        moves=[f"1 attack {TEN}", "2 defend Sweet Move", "1 play Lag"],
    )
    assert (end.seats[2].health, end.seats[1].hand) == (10, [])


def test_lag_cannot_target_the_absence_of_a_card():
    reason = refusal(seat(hand=["Lag"]), seat(), moves=["1 attack", "2 defend", "1 play Lag"])
    assert "needs a card to target" in reason


def test_lag_cannot_target_careful_aim_with_no_card():
    sitting = Sitting(seat(hand=["Careful Aim"]), seat(hand=["Lag"]))
    assert sitting.say("play Careful Aim", "defend").pass_windows() == []


def test_lag_waits_until_the_cards_are_revealed():
    moves = [f"1 attack {TEN}", "2 play Lag"]
    assert "under attack" in refusal(seat(hand=[TEN]), seat(hand=["Lag"]), moves=moves)


@pytest.mark.parametrize("owner", [1, 2])
def test_the_cable_modem_guards_its_owners_cards_only(owner):
    seats = [seat(hand=[TEN, "Lag"]), seat(hand=[SIX, "Lag"])]
    seats[owner - 1]["things"] = ["Cable Modem"]
    sitting = Sitting(*seats).say(f"attack {TEN}", f"defend {SIX}")
    assert sitting.pass_windows() == [(owner, "lag")]


def test_lag_lowers_the_sniper():
    end = play(
        seat(hand=["Rogue Sniper"]),
        seat(hand=[SEVEN, "Lag"], health=50),
        moves=["1 play Rogue Sniper", f"2 defend {SEVEN}", "2 play Lag"],
    )
    assert end.seats[2].health == 50


def test_the_cable_modem_guards_the_sniper():
    sitting = Sitting(
        seat(hand=["Rogue Sniper"], things=["Cable Modem"]), seat(hand=[SEVEN, "Lag"])
    )
    assert sitting.say("play Rogue Sniper", f"defend {SEVEN}").pass_windows() == []


@pytest.mark.parametrize(
    ("spare", "discard", "windows"),
    [
        ([FIVE], [], [(1, "lag"), (2, "lag"), (1, "dodge"), (2, "dodge")]),
        ([], [], [(2, "lag"), (2, "dodge")]),
        ([FIVE], ["Lag", RIGHT_OUT], [(1, "lag"), (2, "lag")]),
        ([FIVE], ["Lag", "Lag"], [(1, "dodge"), (2, "dodge")]),
    ],
)
def test_windows_open_attacker_first_unless_public_facts_rule_them_out(spare, discard, windows):
    sitting = Sitting(seat(hand=[EIGHT, *spare]), seat(hand=[NINE, SIX]), discard=discard)
    assert sitting.say(f"attack {EIGHT}", f"defend {NINE}").pass_windows() == windows


def test_laid_cards_are_in_sight_too():
    sitting = Sitting(seat(hand=[RIGHT_OUT, FIVE]), seat(hand=["Lag", SIX]), discard=["Lag"])
    assert sitting.say(f"attack {RIGHT_OUT}", "defend Lag").pass_windows() == []


@pytest.mark.parametrize(("player", "healths"), [(1, [10, 8]), (2, [7, 10])])
def test_after_a_dodge_either_player_hits_at_once_with_their_own_weapon(player, healths):
    seats = [seat(hand=[EIGHT], weapons=["Shotgun"]), seat(hand=[NINE], weapons=["Chain Gun"])]
    seats[player - 1]["hand"].append(RIGHT_OUT)
    end = play(*seats, moves=[*DODGE, f"{player} play {RIGHT_OUT}"])
    assert [each.health for each in end.seats.values()] == healths
    assert (end.turn, end.discard) == (1, [RIGHT_OUT, EIGHT, NINE])


@pytest.mark.parametrize(
    ("strike", "guard", "dodged"),
    [
        (f"attack {NINE}", NINE, True),
        (f"attack {TEN}", "Sweet Move", True),
        ("attack", NINE, True),
        ("play Rogue Sniper", NINE, True),
        (f"attack {TEN}", NINE, False),
        ("attack", "", False),
    ],
)
def test_a_dodge_is_a_miss_against_a_laid_card(strike, guard, dodged):
    sitting = Sitting(seat(hand=[NINE, TEN, "Rogue Sniper"]), seat(hand=[NINE, "Sweet Move"]))
    assert ((2, "dodge") in sitting.say(strike, f"defend {guard}").pass_windows()) == dodged


def test_a_miss_made_by_lag_is_a_dodge():
    end = play(
        seat(hand=[NINE]),
        seat(hand=[EIGHT, "Lag", RIGHT_OUT]),
        moves=[f"1 attack {NINE}", f"2 defend {EIGHT}", "2 play Lag", f"2 play {RIGHT_OUT}"],
    )
    assert (end.seats[1].health, end.seats[2].health) == (9, 10)


def test_after_the_sniper_is_dodged_your_own_weapon_fires_and_scores():
    end = play(
        seat(hand=["Rogue Sniper", RIGHT_OUT], weapons=["Shotgun"]),
        seat(hand=[NINE], health=2),
        moves=["1 play Rogue Sniper", f"2 defend {NINE}", f"1 play {RIGHT_OUT}"],
    )
    assert "Bob takes 2 from the Shotgun: health 2 to 0." in end.told
    assert end.seats[1].frags == 1


def test_armour_counts_against_right_out():
    end = play(
        seat(hand=[EIGHT], armour="Battle Armour"),
        seat(hand=[NINE, RIGHT_OUT], weapons=["Rail Gun"]),
        moves=[*DODGE, f"2 play {RIGHT_OUT}"],
    )
    assert (end.seats[1].health, end.seats[1].armour) == (5, 5)


def test_right_out_is_not_the_turns_attack():
    end = play(
        seat(hand=["Careful Aim", RIGHT_OUT, TEN]),
        seat(hand=[NINE]),
        moves=[
            *("1 play Careful Aim", f"2 defend {NINE}", f"1 play {RIGHT_OUT}"),
            *(f"1 attack {TEN}", "2 defend"),
        ],
    )
    assert end.seats[2].health == 8


def test_dying_on_your_own_turn_ends_it():
    end = play(
        seat(hand=[EIGHT, TEN], health=1),
        seat(hand=[NINE, RIGHT_OUT]),
        draw=[*NEW_HAND, "Lag"],
        moves=[*DODGE, f"2 play {RIGHT_OUT}"],
    )
    assert (end.turn, end.seats[2].frags, end.seats[2].hand) == (2, 1, ["Lag"])
    assert (end.seats[1].health, end.seats[1].hand) == (10, NEW_HAND)


def test_right_out_can_win_the_match_on_the_losers_turn():
    end = play(
        seat(hand=[EIGHT], health=1),
        seat(hand=[NINE, RIGHT_OUT], frags=4),
        moves=[*DODGE, f"2 play {RIGHT_OUT}"],
    )
    assert (end.winners, end.turns, end.attack) == ([2], 1, None)
