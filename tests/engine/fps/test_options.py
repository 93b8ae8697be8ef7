"""Reading options. What they do is tested with the turn."""

import pytest

from engine.options import SetupError
from tests.engine.fps.playing import FPS


@pytest.mark.parametrize(
    ("given", "frags", "cold_start"),
    [
        ({}, 5, False),
        ({"frags": 1}, 1, False),
        ({"FRAGS": " 50"}, 50, False),
        ({"cold-start": True}, 5, True),
        ({"cold_start": "Yes"}, 5, True),
        ({"cold-start": "false"}, 5, False),
    ],
)
def test_options_come_from_a_file_or_a_command_line(given, frags, cold_start):
    assert FPS.set_up(2, given).options == {"frags": frags, "cold-start": cold_start}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"frags": 0}, 'The option frags takes 1 to 50, not "0".'),
        ({"frags": 51}, 'The option frags takes 1 to 50, not "51".'),
        ({"frags": True}, 'The option frags takes 1 to 50, not "True".'),
        ({"frags": 2.5}, 'The option frags takes 1 to 50, not "2.5".'),
        ({"cold-start": "maybe"}, 'The option cold-start takes true or false, not "maybe".'),
        ({"frag": 3}, 'There is no option "frag". Did you mean frags?'),
        ({"zzz": 3}, 'There is no option "zzz". The options are frags, cold-start and warm-up.'),
    ],
)
def test_a_bad_option_says_what_would_do(given, message):
    with pytest.raises(SetupError) as caught:
        FPS.set_up(2, given)
    assert str(caught.value) == message


@pytest.mark.parametrize("first", [0, 3])
def test_the_first_player_must_have_a_seat(first):
    with pytest.raises(SetupError, match=f"no seat {first}"):
        FPS.set_up(2, {}, first)
