"""A user's own module with the name of one of our top-level packages."""

import os
import subprocess
import sys

import pytest

from tests.dealerless.programs import ROOT


def run(folder, name, *arguments, path=(ROOT,)):
    (folder / f"{name}.py").write_text("raise SystemExit('This is not yours to run.')")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["engine", "p2p", "replays"])
def test_the_library_names_the_clash_and_the_command_is_not_troubled(tmp_path, name):
    library = run(tmp_path, name, "-c", "import dealerless; dealerless.read_log")
    assert f'package called "{name}", and {tmp_path / name}.py hides it' in library.stderr
    assert "fps" in run(tmp_path, name, "-m", "dealerless", "games").stdout


def test_what_does_not_need_the_hidden_package_works(tmp_path):
    assert run(tmp_path, "replays", "-c", "import dealerless as d; d.start('fps')").returncode == 0


def test_the_command_names_a_clash_that_it_cannot_avoid(tmp_path):
    said = run(tmp_path, "engine", "-m", "dealerless", "games", path=(tmp_path, ROOT)).stderr
    assert said.startswith('Dealerless has a package called "engine"') and said.count("\n") == 1
