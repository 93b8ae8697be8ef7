"""`module:Class`."""

import sys

import pytest

from dealerless.api.bots import BotFailed, load_bot
from engine import simulation
from engine.options import SetupError
from engine.registry import find_game

FIRST = "class Bot:\n    def choose(self, decision):\n        return decision.moves[0]\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(source, path="own.py"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(source, encoding="utf-8")

    yield write
    for name in ("own", "bots.own", "bots"):
        sys.modules.pop(name, None)


def play(name, game="fps", seats=2):
    rules = find_game(game)
    bots = [load_bot(name) for _ in range(seats)]
    return simulation.play_out(rules, rules.set_up(seats, {}), bots, 0).table


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("own.py", " own : Bot "),
        ("own.py", "own.py:Bot"),
        ("bots/own.py", "bots.own:Bot"),
        ("my bots/own.py", "my bots/own.py:Bot"),
    ],
)
def test_a_bot_is_found_by_its_module_or_its_file(write, path, name):
    write(FIRST, path)
    assert play(name).winners


def test_a_bot_that_would_hunt_for_ever_is_stopped(write):
    write(FIRST)
    assert play("own:Bot", "cardrpg", 1).battles == 20


def test_bots_that_never_finish_are_given_up_on(write, monkeypatch):
    write(FIRST.replace("[0]", "[-1]"))
    monkeypatch.setattr(simulation, "MOST_DECISIONS", 200)
    with pytest.raises(simulation.Endless, match="200 decisions"):
        play("own:Bot")


@pytest.mark.parametrize(
    ("source", "name", "said"),
    [
        (FIRST, ":Bot", "named module:Class"),
        (FIRST, "own:", "named module:Class"),
        (FIRST, "absent.deeper:Bot", 'no module "absent.deeper"'),
        (FIRST, "own:bot", r'no class "bot" in .*own\.py'),
        (FIRST, "json.py:Bot", "name of another module"),
        ("import absent", "own:Bot", r"did not load: .*'absent' \(own\.py, line 1\)"),
        ("def (", "own:Bot", r"SyntaxError.*own\.py, line 1"),
        ("raise SystemExit(3)", "own:Bot", "SystemExit: 3"),
        ("class Bot: pass", "own:Bot", "needs a method choose"),
        (FIRST + "    def __init__(self, depth): pass", "own:Bot", r"Bot\(\) failed: .*depth"),
    ],
)
def test_a_bot_that_cannot_be_made_says_why(write, source, name, said):
    write(source)
    write(FIRST, "json.py")
    with pytest.raises(SetupError, match=said):
        load_bot(name)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("1 / 0", r"ZeroDivisionError: division by zero \(own\.py, line 3\)"),
        ("None", "must return one of decision.moves, not None"),
        ("'resign'", "must return one of decision.moves"),
        ("'defend'", 'chose "defend": Nobody is attacking you'),
    ],
)
def test_a_bot_that_gives_no_legal_move_says_why(write, answer, said):
    write(FIRST.replace("decision.moves[0]", answer))
    with pytest.raises(BotFailed, match=said):
        play("own:Bot")
