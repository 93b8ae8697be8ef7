"""The example in docs/adding-a-game.md, added as that page says, on every screen."""

import os
import re
import select
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.dealerless.programs import ROOT, Player
from tests.web.browsing import NO_DISPLAY, assert_accessible, outcome, press, visiting

CARD = re.compile(r"Cards: \d")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the program, whose `engine` has the example in it."""
    copy = tmp_path_factory.mktemp("source")
    for package in ("dealerless", "engine", "p2p", "replays"):
        shutil.copytree(ROOT / package, copy / package)
    engine = copy / "engine"
    manual = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    (rules,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (engine / "highcard").mkdir()
    (engine / "highcard" / "__init__.py").touch()
    (engine / "highcard" / "game.py").write_text(rules, encoding="utf-8")
    with (engine / "registry.py").open("a", encoding="utf-8") as registry:
        registry.write("from engine.highcard.game import HighCard\nALL_VERSIONS += [HighCard()]\n")
    return copy


@pytest.fixture
def ann(source, tmp_path):
    path = {"PYTHONPATH": str(source), "PYTHONSAFEPATH": "1"}
    return Player(tmp_path / "home", LOGNAME="Ann", **path, **NO_DISPLAY)


def test_it_is_played_and_replayed_in_plain_lines_and_json(ann):
    assert "after a bet the higher wins" in ann.run("rules", "highcard").out
    played = ann.run("play", "highcard", "--plain", typed="help\ntable\n1\n").out
    assert CARD.search(played) and "1. bet" in played and " wins." in played
    lines = ann.run("play", "highcard", "--json", typed="bet\n").lines
    assert [line["moves"] for line in lines if line["type"] == "prompt"] == [["bet", "fold"]]
    stepped = ann.run("replay", lines[-1]["log"], "--step", typed="quit\n").out
    assert re.search(r"Cards: \d, \d", stepped) and "Verdict: complete" in stepped


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_is_played_on_a_full_screen(ann):
    ours, theirs = os.openpty()
    command, shown = [sys.executable, "-m", "dealerless", "play", "highcard"], b""
    environment = ann.environment | {"TERM": "xterm", "NO_COLOR": ""}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=environment, **streams) as game:
        try:
            for awaited, key in ((b"fold", b"1\r"), (b"wins.", b"")):
                while awaited not in shown:
                    assert select.select([ours], [], [], 60)[0], shown[-2000:]
                    shown += os.read(ours, 65536)
                os.write(ours, key)
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
    assert b"\x1b[?1049h" in shown and b"Cards:" in shown


def test_it_is_played_from_the_lobby_and_replayed_both_served_and_saved(ann, page, tmp_path):
    board, caption = page.locator(".t-board"), page.locator(".caption")
    with visiting(page, ann) as lobby:
        page.get_by_role("region", name="Games").get_by_role("button", name="High Card").click()
        press(page, "Normal")
        expect(board).to_contain_text(CARD)
        assert_accessible(page)
        press(page, "bet")
        expect(outcome(page)).to_be_visible()
        (log,) = ann.home.glob("matches/*.dlog")
        page.goto(f"{lobby.url}#replay={log.stem}")
        expect(caption).to_contain_text("wins.")
        assert_accessible(page)
    ann.run("replay", log, "--seat", 2, "--html", file := tmp_path / "match.html")
    page.goto(file.as_uri())
    expect(caption).to_contain_text("wins.")
    expect(board).to_contain_text(re.compile(r"Cards: \d\s+Winners: \d"))
