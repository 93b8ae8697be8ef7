"""The examples in docs/library.md, run as they stand."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import dealerless
from tests.dealerless.programs import FIXTURES, ROOT

MANUAL = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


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


def test_importing_the_package_loads_nothing_else():
    program = "import sys, dealerless; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, encoding="utf-8")
    ours = [each for each in loaded.split() if each.startswith(("dealerless", "engine", "p2p"))]
    assert ours == ["dealerless"]
    assert not hasattr(dealerless, "nonsense")
