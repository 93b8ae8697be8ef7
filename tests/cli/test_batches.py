"""Long simulations and audits: every core, the same results, and progress on a terminal."""

import json
import os
import shutil
import sys

import pytest

from dealerless import parallel
from dealerless.cli.audit import audit_logs
from dealerless.cli.simulation import simulate as simulate_command
from dealerless.failures import Failure
from dealerless.store.files import CannotOpen
from tests.dealerless.programs import FIXTURES


@pytest.fixture
def with_workers(monkeypatch):
    """From then on, even the shortest batch is shared out."""
    return lambda: monkeypatch.setattr(parallel, "WORKER_START", 0)


def test_workers_do_the_rest_and_keep_the_order(with_workers):
    with_workers()
    here = "__import__('os').getpid()"
    results = list(parallel.work_through(eval, [f"{n}, {here}" for n in range(50)], "Adding"))
    assert [number for number, _ in results] == list(range(50))
    assert [pid == os.getpid() for _, pid in results] == [True] + [False] * 49


def test_a_worker_that_dies_is_an_error_and_not_a_hang(with_workers):
    with_workers()
    with pytest.raises(Failure, match="worker process was stopped"):
        list(parallel.work_through(eval, ["1", "__import__('os')._exit(1)", "3"], "Adding"))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_goes_only_to_a_terminal_and_is_wiped(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr(parallel, "_REDRAW_SECONDS", -1)
    assert list(parallel.work_through(abs, [-1, -2], "Adding")) == [1, 2]
    drawn = "Adding: 0 of 2\rAdding: 1 of 2\r              \r"
    assert capsys.readouterr() == ("", drawn if is_terminal else "")


def test_workers_simulate_the_same_games(capsys, monkeypatch, with_workers):
    def simulate():
        simulate_command.callback("fps", "random, easy", 12, 5, ["frags=1"], None, True)
        return json.loads(capsys.readouterr().out) | {"seconds": None}

    monkeypatch.setattr(parallel, "WORKER_START", float("inf"))
    alone = simulate()
    with_workers()
    assert simulate() == alone
    assert sum(alone["wins"]) == 12


def test_a_folder_is_audited_as_its_logs_would_be(capsys, monkeypatch, tmp_path, with_workers):
    monkeypatch.setenv("DEALERLESS_HOME", str(tmp_path / "home"))
    with pytest.raises(CannotOpen, match="holds no logs"):
        audit_logs([str(tmp_path)], True)
    logs = [tmp_path / name for name in ("a.dlog", "b.DLOG", "c.dlog", "d.dlog")]
    for log in logs:
        shutil.copy(FIXTURES / "fps-1-resigned.dlog", log)
    logs[2].write_bytes(b"junk")
    (tmp_path / "notes.txt").touch()
    monkeypatch.setattr(parallel, "WORKER_START", float("inf"))
    assert audit_logs(list(map(str, logs)), True) == 1
    one_by_one = capsys.readouterr().out
    with_workers()
    assert audit_logs([str(tmp_path)], True) == 1
    assert capsys.readouterr().out == one_by_one
    copies = [json.loads(line)["copies"] for line in one_by_one.splitlines()]
    assert copies == ["identical", "identical", None, "identical"]
