"""Scenario files: laying out a position, and saying what is wrong with one."""

import json
import tomllib

import pytest

from engine.moves import MoveError
from engine.options import SetupError
from engine.scenario import run_scenario
from tests.engine.fps.playing import EIGHT, NINE, TEN, play, refusal, seat

EXAMPLE = """
game = "fps"
moves = ["1 attack Good Show", "2 defend Smooth Move"]

[options]
frags = 3

[table]
turn = 1
centre = ["Medi-Kit"]
mod = "Point Release"
draw = ["Lag", "Shotgun"]
discard = []

[[seat]]
hand = ["Good Show"]
weapons = ["Chain Gun"]
things = ["Cable Modem"]

[[seat]]
hand = ["Smooth Move"]
health = 8
armour = "Combat Armour"
frags = 2
"""


def test_a_whole_file_gives_the_fields_that_scripts_rely_on():
    end = json.loads(json.dumps(run_scenario(tomllib.loads(EXAMPLE)).view()))
    table = [end[field] for field in ("turn", "winners", "centre", "mod", "discard")]
    assert table == [1, [], ["Medi-Kit"], "Point Release", ["Good Show", "Smooth Move"]]
    fields = ("health", "armour", "frags", "hand", "weapon", "weapons", "things")
    assert [[each[field] for field in fields] for each in end["seats"]] == [
        [10, 0, 0, [], "Chain Gun", ["Chain Gun"], ["Cable Modem"]],
        [6, 4, 2, [], "default", [], []],
    ]


def test_only_the_game_and_the_seats_are_required():
    end = run_scenario({"game": "fps", "seat": [{}, {}]}).view()
    assert (end["turn"], end["mod"], end["draw_size"]) == (1, None, 35)
    assert [each["hand"] for each in end["seats"]] == [[], []]


def test_the_seat_on_turn_has_already_drawn_and_faded():
    end = play(seat(), seat(health=15, things=["Mega Health"]), turn=2)
    assert (end.turn, end.seats[2].hand, end.seats[2].health) == (2, [], 15)


def test_mega_health_on_ten_or_less_is_discarded_at_once():
    end = play(seat(things=["Mega Health"]), seat())
    assert (end.seats[1].things, end.discard) == ([], ["Mega Health"])


def test_names_in_a_position_are_read_like_those_in_a_move():
    end = play(seat(hand=["good"], weapons=["SHOTGUN", "rail"], weapon="rail"), seat(), mod="shot")
    assert (end.seats[1].hand, end.seats[1].weapon) == (["Good Show"], "Rail Gun")
    assert end.mod == "Shotguns Shoot Faster"


def test_the_seed_decides_what_the_file_leaves_open():
    def drawn(seed):
        return play(seat(), seat(), seed=seed, moves=["1 end"]).seats[2].hand[0]

    assert [drawn(seed) for seed in range(8)] == [drawn(seed) for seed in range(8)]
    assert len({drawn(seed) for seed in range(8)}) > 1


def test_windows_pass_by_themselves_and_play_runs_on_to_the_next_decision():
    seats = seat(hand=[NINE, "Lag"]), seat(hand=[EIGHT, "Lag"])
    moves = [f"1 attack {NINE}", f"2 defend {EIGHT}"]
    end = play(*seats, moves=moves)
    assert (end.attack, end.seats[2].health, end.seats[2].hand) == (None, 9, ["Lag"])
    assert play(*seats, moves=[*moves, "1 end"]).turn == 2


def test_a_defence_is_never_made_for_you():
    assert play(seat(hand=[TEN]), seat(), moves=[f"1 attack {TEN}"]).seats[2].health == 10
    assert refusal(seat(), seat(), moves=["1 attack", "1 end"]) == "It is seat 2's move."


def test_an_illegal_move_is_named_with_its_reason():
    with pytest.raises(MoveError) as caught:
        play(seat(), seat(), moves=["1 end", "2 wield Shotgun"])
    assert str(caught.value) == 'Move 2, "2 wield Shotgun": Shotgun is not one of your weapons.'


@pytest.mark.parametrize("move", ["end", "3 end", "0 end", ""])
def test_a_move_starts_with_its_seat(move):
    assert refusal(seat(), seat(), moves=[move]) == "Start it with its seat, 1 to 2."


@pytest.mark.parametrize(
    ("player", "table", "message"),
    [
        (seat(hand=["Lag"] * 3), {}, "Seat 1's hand: the deck has only 2 of Lag."),
        (seat(hand=["Good Show"]), {"draw": ["Good Show"]}, "The draw pile: the deck has only 1"),
        (seat(hand=["Shotgun"]), {}, "Seat 1's hand: Shotgun (Game Thing) cannot go there."),
        (seat(hand=["Lagg"]), {}, 'No card is called "Lagg". Did you mean Lag?'),
        (seat(hand=["Playing"]), {}, '"Playing" could be Playing the Game 5, '),
        (seat(weapons=["Medi-Kit"]), {}, "Seat 1's weapons: Medi-Kit (Game Thing) cannot go"),
        (seat(weapon="Shotgun"), {}, "Seat 1's active weapon: Shotgun"),
        (seat(things=["Shotgun"]), {}, "Seat 1's things: Shotgun"),
        (seat(armour="Lag"), {}, "Seat 1's armour: Lag (Action) cannot go there."),
        (seat(armour_points=3), {}, "Seat 1 has armour-points, but no armour."),
        (seat(frags=5), {}, "Seat 1 has already reached the limit of 5 frags."),
        (seat(frags=-1), {}, "field frags:"),
        (seat(health=0), {}, "field health:"),
        (seat(health=True), {}, "field health:"),
        (seat(hand="Lag"), {}, "field hand:"),
        (seat(helth=3), {}, 'Seat 1 has an unknown field, "helth". Did you mean health?'),
        (seat(health=3, Health=4), {}, "Seat 1 gives one field twice"),
        (seat(), {"turn": 3}, "[table]: there is no seat 3 to have the turn"),
        (seat(), {"centre": ["Lag"]}, "The centre: Lag (Action) cannot go there."),
        (seat(), {"mod": "Lag"}, "The Mod: Lag (Action) cannot go there."),
        (seat(), {"hard_to_reach": "Shotgun"}, "hard-to-reach: Shotgun"),
    ],
)
def test_an_impossible_position_says_what_is_wrong(player, table, message):
    with pytest.raises(SetupError) as caught:
        play(player, seat(), **table)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"seat": [{}, {}]}, "field game: it is missing"),
        ({"game": "fps"}, "field seat: it is missing"),
        ({"game": "chess", "seat": [{}, {}]}, 'There is no game "chess".'),
        ({"game": "fps", "seat": [{}]}, "First-Person Shooter is for 2 to 6 players, not 1."),
        ({"game": "fps", "seat": [{}, {}], "move": []}, 'unknown field, "move"'),
    ],
)
def test_an_impossible_file_says_what_is_wrong(document, message):
    with pytest.raises(SetupError) as caught:
        run_scenario(document)
    assert message in str(caught.value)
