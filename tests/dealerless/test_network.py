import os
import re
import signal
from pathlib import Path
from unittest.mock import ANY

import pytest

from p2p.routes.address import Address
from p2p.routes.invite import parse_target
from tests.dealerless.programs import BOT


def events(lines):
    return [line for line in lines if line["type"] == "event"]


def test_two_processes_play_five_frags_and_hold_the_same_log(ann, bob):
    with ann.host(*BOT, "--name", "Ann") as host:
        guest = bob.run("join", host.next("listening")["invite"], *BOT, "--name", "Bob")
        host.finish()
    results = [host.lines[-1], guest.lines[-1]]
    logs = [Path(result.pop("log")) for result in results]
    result = results[0]
    assert result == results[1]
    assert logs[0].read_bytes() == logs[1].read_bytes()
    assert logs[0].stat().st_size <= 12_000 + 3_500 * result["turns"]
    assert [(each["type"], each["seat"]) for each in (host.lines[1], guest.lines[0])] == [
        ("started", 1),
        ("started", 2),
    ]
    for report in ann.json("audit", *logs):
        assert (report["verdict"], report["copies"]) == ("complete", "identical")
        assert all(report[key] == result[key] for key in ("match", "winners", "state_hash"))
        assert report["seats"][1] == {
            "name": "Bob",
            "fingerprint": bob.json("whoami")[0]["fingerprint"],
            "bot": ANY,
            "held_by": None,
        }
    for seat, player, live in [(1, ann, host), (2, bob, guest)]:
        replay = player.json("replay", result["match"][:6], "--seat", seat)
        assert events(replay) == events(live.lines)
        assert replay[-1]["state_hash"] == result["state_hash"]
    assert any("5 frags" in each["text"] for each in events(host.lines))
    assert list((ann.home / "secrets").iterdir()) == []


def test_a_match_over_ipv6_by_address_at_an_open_table(ann, bob):
    with ann.host(*BOT, "--open", "--set", "frags=1", listen="::1") as host:
        guest = bob.run("join", f"[::1]:{host.next('listening')['port']}", *BOT)
        host.finish()
    assert host.lines[1]["phrase"] == guest.lines[0]["phrase"] is not None
    assert host.lines[-1]["state_hash"] == guest.lines[-1]["state_hash"]


def test_a_bot_host_refuses_a_bare_address_and_a_full_table_refuses_anyone(ann, bob, cat):
    with ann.host(*BOT) as host:
        table = host.next("listening")
        refusal = bob.run("join", f"127.0.0.1:{table['port']}", *BOT, code=1)
        assert "did not let you in" in refusal.err
        assert (
            "in use"
            in cat.run("host", "fps", "--listen", "127.0.0.1", "--port", table["port"], code=1).err
        )
        with bob.start("join", table["invite"], "--json") as guest:
            guest.next("prompt")
            assert "full" in cat.run("join", table["invite"], *BOT, code=1).err
            assert guest.finish("Resign\n").lines[-1]["winners"] == [1]
        assert host.finish().lines[-1]["winners"] == [1]


def test_a_person_approves_a_join_and_a_rematch_swaps_who_starts(ann, bob):
    with ann.host("--name", "Ann") as host:
        address = re.search(r"127\.0\.0\.1:\d+", host.read_until("open at"))[0]
        with bob.start("join", address, "--name", "Bob") as guest:
            phrase = re.search(r"phrase: ([a-z ]+)", guest.read_until("phrase"))[1]
            assert phrase in host.read_until("asks to join")
            host.type(" YES")
            starters = []
            for again in ("r", "q"):
                starters.append(host.read_until("goes first"))
                guest.type("resign")
                for each in (host, guest):
                    each.read_until("What next?")
                host.type("")
                guest.type(again)
            guest.finish()
            assert "has left" in host.read_until("has left")
            host.finish("leave\n")
    assert sorted(starters) == ["Ann goes first.", "Bob goes first."]
    saved = ann.json("matches")
    assert [(each["status"], each["winners"]) for each in saved] == [("finished", [1])] * 2


@pytest.mark.parametrize("how", ["killed", "interrupted", "input ends"])
def test_a_dropped_peer_leaves_sound_unfinished_logs(ann, bob, how):
    if how == "interrupted" and os.name == "nt":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    with ann.host(*BOT, "--wait", 0) as host:
        with bob.start(
            "join", host.next("listening")["invite"], "--json", "--name", "Bob"
        ) as guest:
            guest.next("prompt")
            if how == "killed":
                guest.process.kill()
            else:
                if how == "interrupted":
                    guest.process.send_signal(signal.SIGINT)
                    guest.process.wait()
                assert "dealerless resume" in guest.finish(code=1).err
        gone = "Bob is not connected" if how == "killed" else "Bob has left the match"
        assert gone in host.finish(code=1).err
    logs = [host.lines[1]["log"], guest.lines[0]["log"]]
    for report in ann.json("audit", *logs, code=3):
        assert (report["verdict"], report["due"], report["winners"]) == ("unfinished", 2, [])


def test_advertised_addresses_replace_the_machines_own(ann):
    with ann.host(*BOT, "--advertise", "example.org:99", "--advertise", "::1") as host:
        table = host.next("listening")
    addresses = (Address("example.org", 99), Address("::1", table["port"]))
    assert parse_target(table["invite"]).addresses == addresses


def test_a_peers_name_cannot_drive_the_terminal(ann, bob):
    name = "\x1b[2J[bold]\u202e\x9b<b>{0}"
    with ann.host("--bot", "greedy", "--set", "frags=1") as host:
        invite = host.read_until("dealerless join").split()[-1]
        bob.run("join", invite, *BOT, "--name", name)
        host.finish()
    match = ann.json("matches")[0]["match"]
    commands = [["replay", match], ["replay", match, "--step"], ["audit", match], ["matches"]]
    for text in (host.out, *(ann.run(*each).out for each in commands)):
        assert r"\x1b[2J[bold]\u202e\x9b<b>{0}" in text
        assert text.replace("\n", "").isprintable()
