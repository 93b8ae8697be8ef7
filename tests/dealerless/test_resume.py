"""Real processes, killed in the middle of a match."""

import shutil
import time
from contextlib import ExitStack
from pathlib import Path

from tests.dealerless.programs import BOT, STUCK_SECONDS, Player, finish_together

DOOR = ("--host", "--listen", "127.0.0.1", "--port", 0)


def same_log(*results):
    return len({Path(each["log"]).read_bytes() for each in results}) == 1


def wait_for_the_same_log(*seats):
    deadline = time.monotonic() + STUCK_SECONDS
    while not same_log(*seats):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_everyone_is_killed_and_goes_on_at_the_same_decision_with_the_same_hand(ann, bob):
    with ann.host(*BOT, "--set", "frags=2") as host:
        table = host.next("listening")
        with bob.start("join", table["invite"], "--json") as guest:
            before = guest.play(prompts=2)
            host.kill()
            guest.kill()
    with bob.start("resume", "--json") as guest, ann.start("resume", *BOT) as host:
        assert host.next("listening") == table
        assert guest.next("prompt") == before
        assert "another window" in bob.run("resume", *BOT, code=1).err
        guest.kill()
        results = [bob.json("resume", *BOT[:2])[-1], host.finish().lines[-1]]
    assert same_log(*results)
    assert bob.json("audit", results[0]["log"])[0]["verdict"] == "complete"
    assert "no unfinished match" in ann.run("resume", code=1).err
    assert "is over" in ann.run("resume", results[0]["match"][:5], code=1).err


def test_a_guest_from_an_old_backup_takes_over_hosting_and_catches_up(ann, bob, tmp_path):
    with (
        ann.host(*BOT, "--set", "frags=2") as host,
        bob.start("join", host.next("listening")["invite"], "--json") as guest,
    ):
        first = guest.next("prompt")
        bob.run("backup", tmp_path / "old.zip")
        guest.type(first["moves"][0])
        before = guest.play(prompts=2)
        # The guest is prompted before the host has saved the guest's last entries.
        wait_for_the_same_log(guest.lines[0], host.next("started"))
        host.kill()
    shutil.rmtree(bob.home)
    bob.run("restore", tmp_path / "old.zip")
    assert "Add --host" in bob.run("resume", "--port", 0, code=2).err
    with (
        bob.start("resume", *DOOR, "--json") as host,
        ann.start("resume", "--join", host.next("listening")["invite"], *BOT) as guest,
    ):
        assert host.next("prompt")["view"] == before["view"]
        results = [host.finish("resign\n").lines[-1], guest.finish().lines[-1]]
    assert same_log(*results)
    assert results[0]["winners"] == [1]


def test_a_match_against_a_bot_is_resumed_too(ann):
    with ann.start("play", "fps", "--json", "--set", "frags=2") as game:
        before = game.play(prompts=2)
        game.kill()
    with ann.start("resume", "--json") as game:
        assert game.next("prompt") == before
        result = game.finish("resign\n").lines[-1]
    assert ann.json("audit", result["log"])[0]["verdict"] == "complete"


def test_a_stalled_match_can_be_abandoned_once_the_clock_runs_out(ann, bob):
    with ann.host("--json", "--clock", 1, "--name", "Ann") as host:
        with bob.start("join", host.next("listening")["invite"], *BOT, "--wait", 0) as guest:
            host.next("prompt")
            assert "Ann's time for this move has run out" in guest.finish(code=1).err
        assert "abandoned" in bob.run("resume", "--abandon").out
    (report,) = bob.json("audit", guest.lines[0]["log"], code=3)
    assert (report["due"], report["winners"]) == (1, [])
    assert "closed" in bob.run("resume", report["match"], code=1).err


def test_the_rest_play_on_when_the_host_of_three_never_comes_back(ann, bob, cat):
    with ann.host("--json", "--seats", 3, game="cardhack2") as host, ExitStack() as guests:
        invite = host.next("listening")["invite"]
        seats = [guests.enter_context(each.start("join", invite, *BOT)) for each in (bob, cat)]
        host.next("prompt")
        for guest in seats:
            guest.next("started")
    with bob.start("resume", *DOOR, *BOT, "--wait", 10) as host:
        invite = host.next("listening")["invite"]
        results = [cat.json("resume", "--join", invite, *BOT[:2], "--wait", 10)[-1]]
        results.append(host.finish().lines[-1])
    assert same_log(*results)
    (report,) = cat.json("audit", results[0]["log"])
    assert (report["verdict"], "removed seat 1" in report["reason"]) == ("complete", True)


def test_six_processes_finish_an_adventure_with_identical_logs(tmp_path):
    first, *others = [Player(tmp_path / str(seat)) for seat in range(6)]
    table = ("--seats", 6, "--set", "dealer=player")
    with first.host(*BOT, *table, game="cardhack1") as host, ExitStack() as stack:
        invite = host.next("listening")["invite"]
        guests = [stack.enter_context(each.start("join", invite, *BOT)) for each in others]
        results = [each.lines[-1] for each in finish_together(host, *guests)]
    assert same_log(*results)
    assert "Waiting for 4 more" in host.err
    assert first.json("audit", results[0]["log"])[0]["verdict"] == "complete"
    assert first.json("heroes")[0]["adventures"] == 1
