"""The greedy bot does the obvious things, and none of the silly ones."""

import pytest

from engine.bots import BOTS
from engine.simulation import play_out
from tests.engine.fps.playing import EIGHT, FIVE, FPS, NINE, SIX, TEN, Sitting, seat

ARMED = {"weapons": ["Rail Gun"]}


def choice(sitting):
    return FPS.spell(FPS.greedy(sitting.prompt))


@pytest.mark.parametrize(
    ("hand", "theirs", "move"),
    [
        ([FIVE, TEN], [SIX], f"attack {TEN}"),
        ([FIVE, TEN], [], f"attack {FIVE}"),
        (["Shotguns Shoot Faster", FIVE], [], f"attack {FIVE}"),
        (["Shotguns Shoot Faster"], [], "end"),
        (["Sweet Move"], [SIX], "end"),
        (["Careful Aim", TEN], [], "play Careful Aim"),
    ],
)
def test_it_spends_no_more_on_an_attack_than_could_help(hand, theirs, move):
    assert choice(Sitting(seat(hand=hand, **ARMED), seat(hand=theirs))) == move


def test_it_takes_the_best_weapon_with_its_worst_card():
    sitting = Sitting(seat(hand=[TEN, FIVE]), seat(), centre=["Shotgun", "Rocket Launcher"])
    assert choice(sitting) == f"take Rocket Launcher with {FIVE}"


def test_it_does_not_buy_a_weapon_that_it_is_about_to_make_dormant():
    sitting = Sitting(seat(hand=["Insta-Gib", FIVE, TEN]), seat(**ARMED), centre=["Chain Gun"])
    assert choice(sitting) == "play Insta-Gib"


def test_it_meets_a_shown_card_with_the_cheapest_that_stops_it():
    sitting = Sitting(
        seat(hand=[EIGHT], weapons=["Rocket Launcher"]), seat(hand=[TEN, SIX, EIGHT, "Sweet Move"])
    )
    assert choice(sitting.say(f"attack {EIGHT}")) == f"defend {EIGHT}"


@pytest.mark.parametrize(("strike", "move"), [(NINE, "play Lag"), (TEN, "pass")])
def test_it_plays_lag_only_to_turn_an_attack(strike, move):
    sitting = Sitting(seat(hand=[strike], weapons=["Chain Gun"]), seat(hand=[EIGHT, "Lag"]))
    assert choice(sitting.say(f"attack {strike}", f"defend {EIGHT}")) == move


def test_it_beats_the_random_bot():
    setup, bots = FPS.set_up(2, {"frags": 3}), [BOTS["random"], BOTS["greedy"]]
    assert sum(play_out(FPS, setup, bots, seed).table.winners == (2,) for seed in range(30)) >= 28
