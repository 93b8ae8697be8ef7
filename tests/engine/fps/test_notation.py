"""Moves as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.fps.cards import FACES
from engine.fps.notation import FORMS
from engine.moves import AmbiguousMove, IllegalMove, MalformedMove, Move, MoveError, UnfinishedMove
from tests.engine.fps.playing import FPS, RIGHT_OUT, SEVEN, TEN, Sitting, seat

HAND = ["Careful Aim", "Hard to Reach", "Shotguns Shoot Faster", "Good Show", RIGHT_OUT, SEVEN, TEN]
PROMPT = Sitting(
    seat(hand=HAND, weapons=["Rail Gun", "Chain Gun"]),
    seat(),
    centre=["Shotgun", "Medi-Kit", "Mega Health"],
).prompt


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("attack", Move("attack")),
        (f"attack {SEVEN}", Move("attack", lays=SEVEN)),
        ("defend", Move("defend")),
        ("defend Good Show", Move("defend", lays="Good Show")),
        ("take Shotgun with Good Show", Move("take", ("Shotgun",), ("Good Show",))),
        (f"stash Shotgun with Good Show, {TEN}", Move("stash", ("Shotgun",), ("Good Show", TEN))),
        ("wield Chain Gun", Move("wield", ("Chain Gun",))),
        ("wield default", Move("wield", ("default",))),
        (f"play {RIGHT_OUT}", Move("play", shows=(RIGHT_OUT,))),
        ("play Hard to Reach on Medi-Kit", Move("play", ("Medi-Kit",), ("Hard to Reach",))),
        ("play Careful Aim", Move("play", shows=("Careful Aim",))),
        (f"play Careful Aim with {TEN}", Move("play", shows=("Careful Aim",), lays=TEN)),
        ("pass", Move("pass")),
        ("end", Move("end")),
        ("discard Good Show", Move("discard", shows=("Good Show",))),
    ],
)
def test_every_form_round_trips_in_any_case_and_spacing(text, move):
    assert FPS.spell(move) == text
    for typed in (text, text.upper(), text.lower(), " " + text.replace(" ", " \t ") + "\r\n"):
        assert FPS.parse(typed, PROMPT) == move


@pytest.mark.parametrize("card", FACES)
def test_every_cards_full_name_is_read_as_that_card(card):
    assert FPS.parse(f"discard {card}", PROMPT).shows == (card,)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("attack g", "attack Good Show"),
        ("attack with good", "attack Good Show"),
        ("attack playing the game 1", f"attack {TEN}"),
        ("attack r", f"attack {RIGHT_OUT}"),
        ("attack Right Out in Front of Me…", f"attack {RIGHT_OUT}"),
        ("take s with s", "take Shotgun with Shotguns Shoot Faster"),
        ("take med with h,g", "take Medi-Kit with Good Show, Hard to Reach"),
        ("take med with g and h", "take Medi-Kit with Good Show, Hard to Reach"),
        ("wield c", "wield Chain Gun"),
        ("wield d", "wield default"),
        ("play h on meg", "play Hard to Reach on Mega Health"),
    ],
)
def test_a_start_is_enough_if_it_is_unique_among_the_cards_that_could_be_meant(typed, meant):
    assert FPS.spell(FPS.parse(typed, PROMPT)) == meant


def test_a_full_name_always_wins():
    assert FPS.read("attack Shotguns", PROMPT).lays == "Shotguns Shoot Faster"
    with pytest.raises(IllegalMove, match="Shotgun is not in your hand"):
        FPS.read("attack Shotgun", PROMPT)


@pytest.mark.parametrize(
    ("typed", "error", "message"),
    [
        ("", MalformedMove, "No move was given. Moves start with attack, "),
        ("xyzzy", MalformedMove, '"xyzzy" is not a move. Moves start with attack, '),
        ("atack", MalformedMove, "Did you mean attack?"),
        ("resign now", MalformedMove, "say resign and nothing else"),
        ("attack God Show", MalformedMove, "Did you mean Good Show?"),
        ("attack with", MalformedMove, "A card's name is missing."),
        ("defend with", MalformedMove, "A card's name is missing."),
        ("take Shotgun with Good Show,", MalformedMove, "A card's name is missing."),
        ("play Careful Aim with", MalformedMove, "A card's name is missing."),
        ("end now", MalformedMove, "That move is written: end."),
        ("wield", MalformedMove, "That move is written: wield WEAPON|default."),
        ("take with Good Show", MalformedMove, "That move is written: take THING with"),
        ("take Shotgun", UnfinishedMove, "Say how you pay: take Shotgun with CARD."),
        ("play Hard to Reach", UnfinishedMove, "play Hard to Reach on THING."),
        ("attack Playing the Game", AmbiguousMove, f"could be {SEVEN} or {TEN}."),
        ("take me with Good Show", AmbiguousMove, "could be Medi-Kit or Mega Health."),
        ("attack Lag", IllegalMove, "Lag is not in your hand."),
        ("wield Shotgun", IllegalMove, "not one of your weapons"),
        ("play Good Show on Shotgun", IllegalMove, "Good Show is not played on anything."),
    ],
)
def test_malformed_ambiguous_and_illegal_moves_differ_and_say_why(typed, error, message):
    with pytest.raises(MoveError) as caught:
        FPS.read(typed, PROMPT)
    assert caught.type is error
    assert message in str(caught.value)


WORDS = st.sampled_from([*FORMS, *FACES, "with", "on", "and", ",", "default"]) | st.text(max_size=3)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.sampled_from(list(FORMS)), st.lists(WORDS, max_size=5))
def test_any_text_is_a_listed_move_or_a_move_error(verb, words):
    try:
        move = FPS.read(" ".join([verb, *words]), PROMPT)
    except MoveError:
        return
    assert move in PROMPT.moves
