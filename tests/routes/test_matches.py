"""Whole matches between real programs, over each kind of route."""

import signal
from pathlib import Path

from p2p.routes.address import Address
from p2p.routes.invite import parse_target
from tests.routes.lab import RELAY

HOST = ("host", "fps", "--set", "frags=2")
BOT = ("--bot", "greedy", "--json")
EAVESDROPPER = """
from socket import *
ear = socket(AF_INET, SOCK_DGRAM)
ear.bind(("", 5353))
ear.setsockopt(IPPROTO_IP, IP_ADD_MEMBERSHIP, inet_aton("224.0.0.251") + inet_aton("{}"))
print("ready")
print(ear.recv(9000).hex())
"""


def assert_one_result(*players):
    """All end well and in one state, and the first two hold the same log."""
    results = [player.finish().lines[-1] for player in players]
    assert {result["type"] for result in results} == {"result"}
    assert len({(result["state_hash"], *result["winners"]) for result in results}) == 1
    assert len({Path(result["log"]).read_bytes() for result in results[:2]}) == 1


def play_a_little(guest):
    """A scripted guest then holds the match open, by leaving a prompt unanswered."""
    guest.type(guest.next("prompt")["moves"][0])
    return guest.next("prompt")


def play_until_the_host_moves(guest, line):
    while line.get("seat") != 1 or line["type"] != "event":
        if line["type"] == "prompt":
            guest.type("end" if "end" in line["moves"] else line["moves"][0])
        line = guest.next("prompt", "event")


def test_a_table_found_on_the_lan_is_played_and_resumed(lab):
    home = lab.home()
    ann, bob = home.computer("fd00::2/64"), home.computer()
    ear = home.python(EAVESDROPPER.format(f"{home.inside}.1"))
    ear.read_line()
    host = ann.dealerless(*HOST, *BOT, "--open", "--name", "Ann \x1b[2J")
    invite = parse_target(host.next("listening")["invite"])
    assert [each.host for each in invite.addresses] == [ann.address, "fd00::2"]
    heard = bytes.fromhex(ear.read_line())
    assert invite.key.hex().encode() in heard
    for secret in (invite.secret, invite.secret.hex().encode(), b"dl1_"):
        assert secret not in heard

    (table,) = bob.dealerless("join", "--json").finish().lines
    assert (table["name"], table["game"]) == ("Ann \x1b[2J", "fps")
    assert parse_target(table["target"]) == invite._replace(secret=None)
    guest = bob.dealerless("join", table["target"], "--json")
    assert guest.next("started")["phrase"] == host.next("started")["phrase"] is not None
    play_a_little(guest)
    assert "No table was found" in bob.dealerless("join").finish(code=1).err

    guest.process.kill()
    ann.firewall("input", "meta nfproto ipv4 tcp dport 7373 drop")
    bob.ip("address add fd00::3/64 dev eth0 nodad")  # now only the second address works
    assert_one_result(bob.dealerless("resume", *BOT), host)


def test_a_match_through_a_mapped_port_is_resumed_on_the_same_one(lab):
    internet = lab.internet()
    home, away = lab.home().go_online(internet), lab.home().go_online(internet)
    ann, bob = home.computer(), away.computer()
    home.start_upnp()
    host = ann.dealerless(*HOST, *BOT, "--map-port", "--port", 0)
    table = host.next("listening")
    port = table["port"]
    assert parse_target(table["invite"]).addresses[-1] == Address(home.outside, port)
    assert home.open_ports() == {port: f"{ann.address}:{port}"}
    guest = bob.dealerless("join", table["invite"], "--json")
    play_a_little(guest)

    guest.process.kill()
    host.process.send_signal(signal.SIGINT)
    assert f"lets friends in at {home.outside}:{port}" in host.finish(code=1).err
    assert home.open_ports() == {}

    host = ann.dealerless("resume", *BOT)
    assert host.next("listening")["invite"] == table["invite"]
    assert_one_result(bob.dealerless("resume", *BOT), host)
    assert home.open_ports() == {}


def test_a_match_between_two_nats_outlives_its_relay_and_its_host(lab):
    internet = lab.internet()
    ann, bob, cat = (lab.home().go_online(internet).computer() for _ in range(3))
    relay = internet.start_relay()
    host = ann.dealerless(*HOST, *BOT, "--relay", RELAY)
    table = host.next("listening")
    seats, watchers = (
        parse_target(table[kind]).addresses[-1] for kind in ("invite", "watch_invite")
    )
    assert seats.place == watchers.place == RELAY
    assert seats.channel != watchers.channel
    spectator = cat.dealerless("watch", table["watch_invite"], "--json")
    guest = bob.dealerless("join", table["invite"], "--json")
    prompt = play_a_little(guest)
    spectator.next("started")

    relay.process.kill()
    relay.process.wait()
    internet.start_relay()
    for news in ("no connection to the host", "Everyone is here"):
        assert any(news in line for line in guest.process.stderr)
    play_until_the_host_moves(guest, prompt)
    guest.process.kill()
    host.process.kill()

    host = ann.dealerless("resume", *BOT)
    assert host.next("listening")["invite"] == table["invite"]
    assert_one_result(bob.dealerless("resume", *BOT), host, spectator)
