"""The examples in docs/library.md and docs/adding-a-game.md, run as they stand."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import dealerless
from engine import registry
from tests.dealerless.programs import FIXTURES, ROOT
from tests.p2p.tables import Peers

MANUAL = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


def blocks(language, page=MANUAL):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    (bot,) = blocks("python")
    (tmp_path / "mybot.py").write_text(bot, encoding="utf-8")
    shutil.copy(FIXTURES / "fps-1.dlog", tmp_path / "match.dlog")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("DEALERLESS_HOME", str(tmp_path / "home"))


def test_the_examples_print_what_they_show(readers_folder):
    examples = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "library", "", 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert tuple(runner.run(examples)) == (0, MANUAL.count(">>> "))


def test_the_command_seats_the_example_bot(readers_folder):
    (command,) = blocks("sh")
    # -P leaves the current folder off the path, as the installed command does.
    program = [sys.executable, "-P", "-m", *shlex.split(command)]
    assert "Seat 1, mybot:Bluffer: " in subprocess.check_output(program, encoding="utf-8")


@pytest.mark.parametrize("name", dealerless.__all__)
def test_every_public_name_exists_and_is_in_the_manual(name):
    assert getattr(dealerless, name).__name__ == name
    assert f"`{name}" in MANUAL


def test_importing_the_package_loads_only_its_check_of_names():
    program = "import sys, dealerless; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, encoding="utf-8")
    ours = [each for each in loaded.split() if each.startswith(("dealerless", "engine", "p2p"))]
    assert sorted(ours) == ["dealerless", "dealerless.name_clash"]
    assert not hasattr(dealerless, "nonsense")


@pytest.fixture
def high_card(monkeypatch):
    (source,) = blocks("python", (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8"))
    names = {}
    exec(source, names)
    monkeypatch.setattr(registry, "ALL_VERSIONS", [*registry.ALL_VERSIONS, names["HighCard"]()])


def test_search_plays_the_example_game_well(high_card):
    chosen = {}
    for seed in range(60):
        match = dealerless.start("highcard", seed=seed)
        chosen[match.view(1)["cards"][0]] = dealerless.make_bot("search").choose(match.decision())
    assert [chosen[card] for card in "1289"] == ["fold", "fold", "bet", "bet"]


def test_the_example_game_is_dealt_fairly_and_audited_with_no_more_code(high_card):
    log = dealerless.read_log(Peers("highcard").finish().log())
    (winner,) = log.winners
    assert log.verdict == "complete"
    assert log.events() == [f"{log.players[winner].name} wins."]
    assert log.view(seat=winner)["cards"] > log.view(seat=3 - winner)["cards"]
