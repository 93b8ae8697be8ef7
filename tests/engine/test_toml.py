"""The errors and limits of the files that players write."""

import pytest

from engine.options import SetupError
from engine.scenario import run_scenario
from engine.toml import read_toml

DOTS = "a." * 50
SEATS = "\n[[seat]]\n[[seat]]\n"


def refusal(text):
    with pytest.raises(SetupError) as caught:
        run_scenario(read_toml(text, "It"))
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "a." * 500_000 + "a=1",
        "a.b.c.d.e = 1",
        "[" + "a . " * 50 + "a]",
        "x = {" + "'=,#'." * 50 + "a = 1}",
        '"\\"=".' * 50 + "a = 1",
        'x = """a""""\n' + DOTS + "a = 1",
        "x = '''\\'''\n" + DOTS + "a = 1",
        "# '''\n" + DOTS + "a = 1",
    ],
    ids=range(8),
)
def test_a_key_of_too_many_parts_is_refused_however_it_is_written(text):
    assert "at most 4 names" in refusal(text)


def test_dots_in_text_comments_and_numbers_do_not_count():
    text = f'# {DOTS}\na.b.c.d = ["\\"{DOTS}", \'{DOTS}\', """\n"{DOTS}""", 1.5, 1.5, 1.5, 1.5]'
    values = [f'"{DOTS}', DOTS, f'"{DOTS}', 1.5, 1.5, 1.5, 1.5]
    assert read_toml(text, "It") == {"a": {"b": {"c": {"d": values}}}}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("game = “fps”", "curly quotes"),
        ("flavour = “Wait.... Oh. No. A rat.”", "curly quotes"),
        ('moves = ["1 end", \u2018 2 end\u2019]', "curly quotes"),
        ('game = "fps”', "closing quote is missing, or is a curly one"),
        ("game = 'fps", "closing quote is missing"),
        ("ran = True", "true and false in small letters"),
        ("ran = FALSE", "true and false in small letters"),
        ("game = fps", "Put text in quotes"),
        ("game =", "A value is missing"),
        ('game: "fps"', "name = value"),
        ('game\u00a0= "fps"', "special space"),
        ('moves = ["1 end" "2 end"]', "commas between"),
        ('game = "C:\\games"', "backslash twice"),
        ("seed = 2", "given twice"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n"])
def test_a_slip_is_named_with_its_line(line, words, ending):
    text = refusal(f"seed = 1\n{line}{ending}")
    assert "at line 2." in text
    assert words in text
    assert text.endswith(line)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'game = "fps"{SEATS}health = "8"', "health: it must be a whole number from 1 to 999,"),
        (f'game = "fps"{SEATS}frags = -1', "Seat 2, field frags: it must be a whole number, 0 or"),
        (f'game = "fps"{SEATS}hand = "Lag"', "[square brackets], and each value in it text, in"),
        (f'game = "fps"{SEATS}armour-points = 0', "it must be a whole number from 1 to 999,"),
        (f'game = "cardrpg"{SEATS}hand = [1.5]', "a whole number, without quotes, or text, in"),
        (f'game = "cardhack2"{SEATS}ran = "yes"', "field ran: it must be true or false"),
        (f'game = "fps"\nseed = 2026-01-01{SEATS}', "field seed: it must be a whole number,"),
        (f'game = "fps"\n[[table]]{SEATS}', "starts with [table], in single brackets"),
        ('game = "fps"\n[seat]', "start with [[seat]], in double brackets"),
        (f'game = "cardrpg"{SEATS}hand = [0x{"f" * 5000}]', "over 1,000 characters"),
    ],
    ids=range(10),
)
def test_a_scenarios_wrong_value_is_told_in_plain_words(text, words):
    assert words in refusal(text)
