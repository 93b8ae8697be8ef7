"""Python for Windows, under Wine. scripts/check_platforms sets it up."""

import os
import shutil
from pathlib import Path

import pytest

from tests.dealerless.programs import BOT, ROOT, STUCK_SECONDS, Player, finish_together

PYTHON = os.environ.get("DEALERLESS_WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="Windows is tried by scripts/check_platforms.")


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsPlayer(Player):
    command = ("wine", PYTHON, "-m", "dealerless")

    def __init__(self, home, **environment):
        super().__init__(home, DEALERLESS_HOME=on_drive(home), **environment)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Wine is slow to open files, and a first run opens thousands."""
    monkeypatch.setattr("tests.dealerless.programs.STUCK_SECONDS", 5 * STUCK_SECONDS)


@pytest.fixture
def win(tmp_path):
    return WindowsPlayer(tmp_path / "Zoë's data")


def run_python(player, source):
    player.command = ("wine", PYTHON, "-c", source)
    return player.run().out.strip()


def test_windows_hosts_linux_then_backs_up_and_audits_by_a_wildcard(win, bob, tmp_path):
    name = "Ca$$h 😀 %OS%"
    with (
        win.host(*BOT, "--name", name, game="cardhack1") as host,
        bob.start("join", host.next("listening")["invite"], *BOT) as guest,
    ):
        finish_together(host, guest)
    assert guest.lines[0]["seats"][0]["name"] == name
    (log,) = (win.home / "matches").glob("*.dlog")
    assert log.read_bytes() == Path(guest.lines[-1]["log"]).read_bytes()
    win.run("backup", on_drive(tmp_path / "backup.zip"))
    moved = Player(tmp_path / "moved")
    moved.run("restore", tmp_path / "backup.zip")
    assert moved.json("heroes")[0]["matches"] == 1
    (report,) = win.json("audit", on_drive(log.with_name("*.dlog")))
    assert report["verdict"] == "complete"


def test_windows_joins_linux_chats_quits_and_resumes(win, ann):
    with ann.host(*BOT, "--set", "frags=2", "--wait", STUCK_SECONDS) as host:
        with win.start("join", host.next("listening")["invite"], "--json") as guest:
            before = guest.next("prompt")
            guest.type("say 😀 Zoë")
            assert host.next("chat")["text"] == "😀 Zoë"
            assert "is saved" in guest.finish(code=1).err
        with win.start("resume", "--json") as guest:
            assert guest.next("prompt") == before
            guest.finish("resign\r\n")
        assert host.finish().lines[-1]["state_hash"] == guest.lines[-1]["state_hash"]


def test_a_save_waits_for_a_reader_nul_is_no_terminal_and_adapters_are_read(win):
    source = """if True:
        import os, threading
        from dealerless.output import is_terminal
        from dealerless.store.home import open_store
        from p2p.routes.address import reachable_hosts
        store = open_store()
        store.write(path := store.home / "file", b"old")
        threading.Timer(0.5, path.open("rb").close).start()
        store.write(path, b"new")
        nul = os.open("NUL", os.O_RDWR)
        print(store.read(path), os.isatty(nul), is_terminal(nul), bool(reachable_hosts(None)))
    """
    assert run_python(win, source) == "b'new' True False True"


def test_the_play_script_sets_itself_up_and_plays_linux(ann, tmp_path):
    checkout = tmp_path / "My games"
    left_out = shutil.ignore_patterns(".*", "node_modules", "tests", "__pycache__")
    shutil.copytree(ROOT, checkout, ignore=left_out)
    wheels = on_drive(os.environ["DEALERLESS_WINDOWS_WHEELS"])
    win = WindowsPlayer(tmp_path / "data", PIP_NO_INDEX="1", PIP_FIND_LINKS=wheels, PYTHONPATH="")
    win.command = ("wine", PYTHON, on_drive(checkout / "scripts" / "play.py"))
    with ann.host(*BOT, "--set", "frags=1") as host:
        guest = win.run("join", host.next("listening")["invite"], *BOT)
        assert host.finish().lines[-1]["state_hash"] == guest.lines[-1]["state_hash"]
    assert "Setting up" in guest.err
    win.command = ("wine", checkout / ".venv" / "Scripts" / "dealerless.exe")
    assert win.json("matches")[0]["status"] == "finished"
