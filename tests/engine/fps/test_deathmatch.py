"""Three to six players."""

import json
from collections import Counter

import pytest

from engine.bots import BOTS
from engine.options import SetupError
from engine.simulation import play_out
from tests.engine.fps.playing import (
    EIGHT,
    FIVE,
    FPS,
    J_FORCE,
    NINE,
    RIGHT_OUT,
    SIX,
    Sitting,
    play,
    refusal,
    seat,
)

NOBODY = seat()


def test_the_defaults_change_from_three_seats_and_can_be_overruled():
    assert FPS.set_up(2, {}).options == {"frags": 5, "cold-start": False}
    assert FPS.set_up(3, {}).options == {"frags": 3, "cold-start": True}
    given = {"Frags": 5, "cold_start": "off"}
    assert FPS.set_up(6, given).options == {"frags": 5, "cold-start": False}
    assert FPS.usual_seats({}) == 2


@pytest.mark.parametrize(("seats", "cards"), [(3, 35), (4, 70), (6, 70)])
def test_everyone_is_dealt_five_from_one_deck_or_two(seats, cards):
    sitting = Sitting(players=seats, first=seats)
    view = sitting.view(1)
    assert [each["hand_size"] for each in view["seats"]] == [5] * (seats - 1) + [6]
    assert view["draw_size"] + len(view["centre"]) + 5 * seats + 1 == cards


def test_turns_go_round_the_table_past_those_who_left():
    moves = ["3 end", "1 resign", "4 end", "2 end"]
    end = play(NOBODY, NOBODY, NOBODY, NOBODY, turn=3, moves=moves)
    assert (end.turn, end.turns) == (3, 4)


@pytest.mark.parametrize(
    ("move", "health"),
    [
        ("attack good at 3", 9),
        ("ATTACK  with good  AT seat 3", 9),
        ("play careful with good at 3", 9),
        ("play careful at 3 with good", 9),
        ("play careful at 3", 9),
        ("play rogue at 3", 5),
        ("attack at 3", 10),
    ],
)
def test_a_shot_lands_on_its_target_alone(move, health):
    shooter = seat(hand=["Good Show", "Careful Aim", "Rogue Sniper"])
    target = seat(armour="Battle Armour")
    end = play(shooter, NOBODY, target, moves=[f"1 {move}", "3 defend"])
    assert [each.health for each in end.seats.values()] == [10, 10, health]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("attack good", "Say at which seat: attack Good Show at 2 or 3."),
        ("attack good at", "Say at which seat"),
        ("play rogue", "Say at which seat: play Rogue Sniper at 2 or 3."),
        ("attack good at 1", "You cannot shoot at yourself."),
        ("attack good at 4", "Seat 4 has left the match."),
        ("attack good at 5", "The target must be seat 2 or 3."),
        ("attack good at bob", "The target must be seat 2 or 3."),
        ("end at 2", 'Leave out "at": end has no target.'),
        ("play good at 2", 'Leave out "at": play Good Show has no target.'),
    ],
)
def test_a_bad_target_is_refused_with_the_reason(move, why):
    shooter = seat(hand=["Good Show", "Rogue Sniper"])
    assert why in refusal(shooter, NOBODY, NOBODY, NOBODY, moves=["4 resign", f"1 {move}"])


@pytest.mark.parametrize("aim", ["", " at 3"])
def test_with_one_opponent_the_target_may_be_left_out(aim):
    moves = ["2 resign", f"1 attack good{aim}", "3 defend"]
    assert play(seat(hand=["Good Show"]), NOBODY, NOBODY, moves=moves).seats[3].health == 9


def test_a_duel_takes_a_named_target_too():
    end = play(seat(hand=["Good Show"]), NOBODY, moves=["1 attack good at 2", "2 defend"])
    assert end.seats[2].health == 9


def test_only_the_attacker_and_the_defender_are_asked_for_responses():
    hands = ([EIGHT, FIVE], ["Lag", RIGHT_OUT], [EIGHT, SIX])
    sitting = Sitting(*(seat(hand=hand) for hand in hands))
    sitting.say(f"attack {EIGHT} at 3", f"defend {EIGHT}")
    assert sitting.pass_windows() == [(1, "lag"), (3, "lag"), (1, "dodge"), (3, "dodge")]


def test_right_out_can_frag_a_bystander_for_the_defender():
    seats = seat(hand=[FIVE]), seat(health=1), seat(hand=[NINE, RIGHT_OUT], frags=2)
    moves = [f"1 attack {FIVE} at 3", f"3 defend {NINE}"]
    assert play(*seats, moves=[*moves, "3 play right at 2"]).winners == [3]
    assert "Say at which seat" in refusal(*seats, moves=[*moves, "3 play right"])


def test_the_killer_alone_scores_and_the_story_says_who_was_shot_at():
    moves = [f"1 attack {FIVE} at 3", "3 defend"]
    end = play(seat(hand=[FIVE]), NOBODY, seat(health=1), moves=moves)
    assert [each.frags for each in end.seats.values()] == [1, 0, 0]
    assert f"Ann fires the default weapon at Cat, laying {FIVE} face down." in end.told
    assert "Cat dies. Ann has 1 frag." in end.told


def test_three_seats_have_one_deck():
    with pytest.raises(SetupError, match="the deck has only 1 of Good Show"):
        play(seat(hand=["Good Show"]), seat(hand=["Good Show"]), NOBODY)


def four(first, **rest):
    return play(first, NOBODY, NOBODY, NOBODY, **rest)


def test_two_copies_of_a_real_world_thing_do_not_add_up():
    end = four(seat(hand=[FIVE], things=[J_FORCE] * 2), moves=[f"1 attack {FIVE} at 2", "2 defend"])
    assert "5 + 1 J-Force against no card: hit." in end.told


@pytest.mark.parametrize(("health", "left"), [(20, 2), (12, 0)])
def test_two_mega_healths_both_fade_and_both_go(health, left):
    end = four(seat(health=health, things=["Mega Health"] * 2), turn=4, moves=["4 end"])
    assert (end.seats[1].health, len(end.seats[1].things)) == (health - 2, left)


def test_careful_aim_can_be_played_with_the_other_copy():
    sitting = Sitting(seat(hand=["Careful Aim"] * 2), NOBODY, NOBODY, NOBODY)
    assert "play Careful Aim with Careful Aim at 4" in map(FPS.spell, sitting.prompt.moves)


def test_each_hard_to_reach_lies_on_a_copy_of_its_own():
    hand, twice = ["Hard to Reach"] * 2 + [FIVE, SIX], ["1 play hard on shotgun"] * 2
    seats = seat(hand=hand), NOBODY, NOBODY, NOBODY
    assert "already Hard to Reach" in refusal(*seats, moves=twice, centre=["Shotgun"])
    both = {"centre": ["Shotgun"] * 2}
    assert "costs 2" in refusal(*seats, moves=[*twice, f"1 take shotgun with {SIX}"], **both)
    end = play(*seats, moves=[*twice, f"1 take shotgun with {FIVE}, {SIX}"], **both)
    assert (end.all_hard_to_reach, end.discard.count("Hard to Reach")) == (["Shotgun"], 1)


def test_whoever_leaves_drops_their_things_and_their_hand_goes_unseen_into_the_pile():
    leaver = seat(
        hand=["Good Show", "Lag"],
        weapons=["Shotgun", "Rail Gun"],
        armour="Combat Armour",
        things=["Mega Health", J_FORCE],
        health=15,
    )
    end = play(leaver, NOBODY, NOBODY, moves=["1 resign"], turn=2)
    assert sorted(end.centre) == ["Combat Armour", "Mega Health", "Rail Gun", "Shotgun"]
    assert (end.discard, end.draw_size, end.winners) == ([J_FORCE], 30, [])
    assert (end.seats[1].gone, end.seats[1].hand, end.seats[1].armour) == (True, [], 0)
    assert not any("Good Show" in sentence for sentence in end.told)


@pytest.mark.parametrize("leaver", [2, 3])
def test_an_open_attack_lapses_whoever_leaves_and_can_be_made_again(leaver):
    moves = ["1 attack good at 2", f"{leaver} resign"]
    seats = seat(hand=["Good Show"]), NOBODY, NOBODY
    end = play(*seats, moves=moves)
    assert (end.attack, end.seats[1].hand, end.seats[2].health) == (None, ["Good Show"], 10)
    other = 5 - leaver
    assert play(*seats, moves=[*moves, "1 attack good", f"{other} defend"]).seats[other].health == 9


def test_cards_that_were_turned_over_are_spent_on_an_attack_that_lapses():
    shooter = seat(hand=["Good Show"], weapons=["Rocket Launcher"])
    end = play(shooter, NOBODY, NOBODY, moves=["1 attack good at 2", "1 resign"])
    assert (end.discard, end.turn, end.seats[2].health) == (["Good Show"], 2, 10)


def test_the_last_one_left_wins_and_nobody_leaves_twice():
    assert play(NOBODY, NOBODY, NOBODY, moves=["1 resign", "3 resign"]).winners == [2]
    assert "already left" in refusal(NOBODY, NOBODY, NOBODY, moves=["2 resign", "2 resign"])


def test_a_view_gives_the_numbers_of_the_cards_in_it_and_of_no_other():
    mine = seat(hand=["Lag"], weapons=["Rail Gun"], armour="Combat Armour")
    view = Sitting(mine, seat(hand=["Good Show"]), centre=["Medi-Kit"]).view(1)
    assert "Good Show" not in json.dumps(view)
    thing = {"kind": "Game Thing", "av": None}
    gun = {"following_fire": False, "shows_card": False}
    assert view["cards"] == {
        "Lag": {"kind": "Action", "av": 7},
        "Rail Gun": thing | gun | {"damage": 10, "aim": -2},
        "Combat Armour": thing | {"armour": 5},
        "Medi-Kit": thing | {"health": 3},
        "default": {"kind": None, "av": None} | gun | {"damage": 1, "aim": 0},
    }


def test_the_greedy_bot_takes_a_kill_and_of_two_the_leaders():
    shooter = seat(hand=["Good Show"], weapons=["Shotgun"])
    rivals = seat(hand=[FIVE]), seat(hand=[SIX], health=2), seat(hand=[SIX], health=2, frags=1)
    assert FPS.spell(FPS.greedy(Sitting(shooter, *rivals).prompt)) == "attack Good Show at 4"


def test_the_greedy_bot_picks_on_no_seat_for_its_number():
    setup, bots = FPS.set_up(3, {}), [BOTS["greedy"]] * 3
    wins = Counter(play_out(FPS, setup, bots, seed).table.winners for seed in range(150))
    assert min(wins.values()) > 32 and len(wins) == 3
