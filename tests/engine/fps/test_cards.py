"""The deck, and what each card is worth when its effect is ignored."""

from collections import Counter

import pytest

from engine.fps.cards import DECK
from tests.engine.fps.playing import J_FORCE, RIGHT_OUT, play, refusal, seat

GAME_THINGS = [
    *("Shotgun", "Chain Gun", "Rocket Launcher", "Rail Gun"),
    *("Battle Armour", "Combat Armour", "Armour Shard", "Medi-Kit", "Medi-Kit", "Mega Health"),
]
PLAIN = [f"Playing the Game {av}" for av in (5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10)]
VALUES = {
    "Insta-Gib": 2,
    "Point Release": 3,
    "Shotguns Shoot Faster": 1,
    J_FORCE: 4,
    "Cable Modem": 8,
    "Smooth Move": 8,
    "Good Show": 10,
    "Rogue Sniper": 6,
    "Sweet Move": 5,
    RIGHT_OUT: 6,
    "Careful Aim": 4,
    "Lag": 7,
    "Hard to Reach": 5,
    **{f"Playing the Game {av}": av for av in range(5, 11)},
}


def test_the_deck_is_these_35_cards():
    named = [card for card in VALUES if card not in PLAIN]
    assert Counter(DECK) == Counter([*GAME_THINGS, *PLAIN, *named, "Lag"])
    assert len(DECK) == 35


@pytest.mark.parametrize(("card", "av"), VALUES.items())
def test_any_card_attacks_at_its_value_and_does_nothing_else(card, av):
    end = play(seat(hand=[card]), seat(), moves=[f"1 attack {card}", "2 defend"])
    assert f"{av} against no card: hit." in end.told
    assert (end.discard, end.mod, end.seats[1].things, end.seats[2].health) == ([card], None, [], 9)


@pytest.mark.parametrize(
    ("card", "av"), [each for each in VALUES.items() if "Sweet" not in each[0]]
)
def test_any_card_defends_at_its_value_and_does_nothing_else(card, av):
    end = play(seat(), seat(hand=[card]), moves=["1 attack", f"2 defend {card}"])
    assert f"No card against {av}: miss." in end.told
    assert (end.discard, end.mod, end.seats[2].things) == ([card], None, [])
    assert end.seats[1].health == 10


@pytest.mark.parametrize("card", VALUES)
def test_any_card_pays_and_does_nothing_else(card):
    end = play(seat(hand=[card]), seat(), centre=["Shotgun"], moves=[f"1 take Shotgun with {card}"])
    assert (end.discard, end.mod, end.attack) == ([card], None, None)
    assert (end.seats[1].things, end.seats[1].weapons) == ([], ["Shotgun"])


@pytest.mark.parametrize("card", ["Smooth Move", "Good Show", *sorted(set(PLAIN))])
def test_an_action_with_no_effect_may_be_played_for_nothing(card):
    end = play(seat(hand=[card]), seat(), moves=[f"1 play {card}"])
    assert (end.discard, end.seats[1].hand, end.told) == ([card], [], [f"Ann plays {card}."])


@pytest.mark.parametrize(
    ("card", "moment"),
    [("Lag", "is a response"), ("Sweet Move", "as your defence"), (RIGHT_OUT, "after a dodge")],
)
def test_three_cards_have_their_own_moments(card, moment):
    assert moment in refusal(seat(hand=[card]), seat(), moves=[f"1 play {card}"])


@pytest.mark.parametrize("card", [J_FORCE, "Cable Modem"])
def test_a_real_world_thing_stays_in_front_of_you(card):
    end = play(seat(hand=[card]), seat(), moves=[f"1 play {card}", "1 end"])
    assert (end.seats[1].things, end.seats[1].hand, end.discard) == ([card], [], [])


def test_a_card_must_be_in_your_hand():
    reason = refusal(seat(hand=["Lag"]), seat(hand=["Good Show"]), moves=["1 attack Good Show"])
    assert reason == "Good Show is not in your hand."
