"""The iroh route between real programs. Each is given a relay's address within its own network.

Those that start a relay skip without one. The path that a match took is told from the bytes that
the host's machine exchanged with the relay, and by UDP with the friend.
"""

import signal
from functools import partial

import pytest

from dealerless.store.folder import Store
from dealerless.store.preferences import Preferences, load_preferences
from p2p.routes.invite import parse_target
from tests.routes.lab import INTERNET, IROH_RELAY, wait_until
from tests.routes.test_matches import (
    BOT,
    HOST,
    assert_one_result,
    play_a_little,
    play_until_the_host_moves,
)

ON_IROH = ("--internet-relay", IROH_RELAY)
OTHER_RELAY = f"http://{INTERNET}.1:3341"
A_MATCH = 20_000
"""Fewer bytes than any match takes, and more than an idle relay or a failed hole punch does."""
WITHOUT_IROH = "import sys; sys.modules['iroh'] = None"
OWN_RELAYS_AS_PUBLIC = f"""
import iroh
iroh.RelayMode.default_mode = lambda: iroh.RelayMode.custom_from_urls({[OTHER_RELAY, IROH_RELAY]})
"""


def run_after(patch, machine, *arguments):
    return machine.python(
        f"{patch}\nimport sys; sys.argv[1:] = {arguments}\nfrom dealerless.cli import main; main()"
    )


def homes(lab, count=2):
    internet = lab.internet()
    return internet, *(lab.home().go_online(internet) for _ in range(count))


def watch_paths(machine):
    """Gives a way to ask which paths have carried a match's worth of bytes to a machine since."""
    counts = {
        "relay": machine.count_bytes("input", "tcp sport 3340"),
        "direct": machine.count_bytes("input", "meta l4proto udp udp sport != { 1900, 5353 }"),
    }
    return lambda: {path for path, count in counts.items() if count() > A_MATCH}


def internet_row(doctor, code=0):
    (row,) = [line for line in doctor.finish(code=code).lines if line.get("route") == "internet"]
    return row["found"], row["detail"]


def test_with_no_relay_a_match_goes_by_the_invites_udp_addresses_and_outlives_its_host(lab):
    _, home = homes(lab, 1)
    ann, bob, cat = home.computer(), home.computer(), home.computer()
    ann.firewall("input", "tcp dport 7373 reject with tcp reset")
    paths = watch_paths(ann)
    elsewhere = home.count_bytes("forward", f'oifname "wan" ip daddr != {INTERNET}.1')
    host = ann.dealerless(*HOST, *BOT, *ON_IROH)
    table = host.next("listening")
    invite = parse_target(table["invite"])
    assert invite.iroh.relays == (IROH_RELAY,)
    assert [each.place for each in invite.iroh.direct] == [f"{ann.address}:7373"]
    assert invite.iroh.key != invite.key
    assert "learns your IP address" in host.process.stderr.readline()
    doctor = cat.dealerless("doctor", "--json", table["invite"])
    spectator = cat.dealerless("watch", table["watch_invite"], "--json")
    guest = bob.dealerless("join", table["invite"], "--json")
    play_a_little(guest)
    spectator.next("started")
    assert internet_row(doctor) == (True, "The table answered directly.")

    guest.process.kill()
    host.process.send_signal(signal.SIGINT)
    host.finish(code=1)
    host = ann.dealerless("resume", *BOT)
    assert host.next("listening")["invite"] == table["invite"]
    assert_one_result(bob.dealerless("resume", *BOT), host, spectator)
    assert "learns your IP address" not in host.err
    assert paths() == {"direct"}
    assert elsewhere() == 0, "nobody but the relay is contacted"


def test_the_choice_is_told_once_and_remembered_and_a_neighbour_contacts_no_relay(lab):
    _, home = homes(lab, 1)
    ann, bob = home.computer(), home.computer()

    def open_and_close(*flags):
        host = ann.dealerless("host", "fps", "--json", *flags)
        invite = parse_target(host.next("listening")["invite"])
        host.process.terminate()
        return invite.iroh, "learns your IP address" in host.finish(code=1).err

    first, is_told = open_and_close("--internet-relay", f" {IROH_RELAY.upper()}/ ")
    assert is_told
    chosen = Preferences(internet=True, internet_relays=(IROH_RELAY,))
    assert load_preferences(Store(ann.home)) == chosen

    from_bob = bob.count_bytes("output", f"ip daddr {INTERNET}.1")
    host = ann.dealerless(*HOST, *BOT)
    invite = host.next("listening")["invite"]
    second = parse_target(invite).iroh
    assert second.relays == first.relays
    assert second.key != first.key, "a relay cannot link two rooms by their keys"
    assert_one_result(bob.dealerless("join", invite, *BOT), host)
    assert "learns your IP address" not in host.err
    assert from_bob() == 0

    sent = ann.count_packets("output")
    assert open_and_close("--listen", "127.0.0.1") == (None, False)
    assert open_and_close("--no-internet", "--no-announce") == (None, False)
    assert open_and_close("--no-announce") == (None, False)
    assert sent() == 0


def test_a_machine_without_iroh_says_so_and_goes_on(lab):
    _, home, away = homes(lab)
    ann, bob = home.computer(), away.computer()
    bob.ip(f"route add unreachable {home.inside}.0/24")  # quicker than waiting for silence
    host = ann.dealerless("host", "fps", "--json", *ON_IROH)
    old_mac = run_after(WITHOUT_IROH, bob, "host", "fps", "--json", *ON_IROH)
    assert parse_target(old_mac.next("listening")["invite"]).iroh is None
    old_mac.process.terminate()
    assert "none for Intel Macs" in old_mac.finish(code=1).err
    guest = run_after(WITHOUT_IROH, bob, "join", host.next("listening")["invite"])
    assert "host again with --map-port" in guest.finish(code=1).err


def test_iroh_is_loaded_only_for_its_route(lab):
    script = (
        "import sys, dealerless.cli.rooms, dealerless.cli.doctor, dealerless.web.entry\n"
        "print('iroh' in sys.modules)"
    )
    assert lab.machine().python(script).finish().out.split() == ["False"]


@pytest.mark.parametrize("udp_is_blocked", [False, True])
def test_two_nats_without_upnp(lab, udp_is_blocked):
    internet, *three = homes(lab, 3)
    ann, bob, cat = (home.computer() for home in three)
    internet.start_iroh_relay()
    # As with the public relays, the host waits at only one, and a guest may be nearer another.
    internet.start_iroh_relay(3341)
    ann.firewall("output", "tcp dport 3341 reject with tcp reset")
    for home in three if udp_is_blocked else ():
        home.firewall("forward", "meta l4proto udp drop")
    paths = watch_paths(ann)
    run = partial(run_after, OWN_RELAYS_AS_PUBLIC)
    host = run(ann, *HOST, *BOT, "--internet")
    table = host.next("listening")
    assert parse_target(table["invite"]).iroh.relays == ()
    spectator = run(cat, "watch", table["watch_invite"], "--json")
    guest = run(bob, "join", table["invite"], "--json")
    play_a_little(guest)
    spectator.next("started")
    guest.process.kill()
    assert_one_result(run(bob, "resume", *BOT), host, spectator)
    assert paths() == {"relay"}


def test_two_nats_go_direct_if_one_router_has_upnp(lab):
    internet, home, away = homes(lab)
    ann, bob = home.computer(), away.computer()
    internet.start_iroh_relay()
    home.start_upnp()
    paths = watch_paths(ann)
    host = ann.dealerless(*HOST, *BOT, *ON_IROH)
    invite = host.next("listening")["invite"]
    wait_until(home.open_ports)
    assert_one_result(bob.dealerless("join", invite, *BOT), host)
    assert paths() == {"direct"}


def test_a_match_outlives_a_restart_of_its_relay(lab):
    internet, home, away = homes(lab)
    ann, bob = home.computer(), away.computer()
    relay = internet.start_iroh_relay()
    host = ann.dealerless(*HOST, *BOT, *ON_IROH)
    guest = bob.dealerless("join", host.next("listening")["invite"], "--json")
    prompt = play_a_little(guest)

    relay.kill()
    assert any("cannot reach the relay" in line for line in host.process.stderr)
    paths = watch_paths(ann)
    internet.start_iroh_relay()
    play_until_the_host_moves(guest, prompt)
    guest.process.kill()
    assert_one_result(bob.dealerless("resume", *BOT), host)
    assert paths() == {"relay"}


def test_a_match_follows_its_host_to_another_home_and_through_a_restart(lab):
    internet, home, away, cafe = homes(lab, 3)
    ann, bob = home.computer(), away.computer()
    internet.start_iroh_relay()
    host = ann.dealerless(*HOST, *BOT, *ON_IROH)
    guest = bob.dealerless("join", host.next("listening")["invite"], "--json")
    prompt = play_a_little(guest)

    def move_to(place, leaving, adapter):
        ann.ip(f"link delete {leaving}")
        ann.plug_into(place, "lan", adapter, f"{place.inside}.77/24")
        ann.ip(f"route add default via {place.inside}.1")

    move_to(cafe, "eth0", "eth1")
    play_until_the_host_moves(guest, prompt)
    guest.process.kill()
    host.kill()
    move_to(home, "eth1", "eth2")
    paths = watch_paths(ann)
    host = ann.dealerless("resume", *BOT)
    assert_one_result(bob.dealerless("resume", *BOT), host)
    assert paths() == {"relay"}


def test_the_doctor_tries_the_route_from_both_ends(lab):
    internet, home, away = homes(lab)
    ann, bob = home.computer(), away.computer()
    internet.start_iroh_relay()
    dead = bob.dealerless("doctor", "--json", "--internet-relay", OTHER_RELAY)
    host = ann.dealerless("host", "fps", "--json", *ON_IROH)
    invite = host.next("listening")["invite"]
    near, far = ann.dealerless("doctor", "--json"), bob.dealerless("doctor", "--json", invite)
    assert internet_row(near) == (True, f"This machine reaches the relay at {IROH_RELAY}.")
    assert internet_row(far) == (True, f"The table answered through the relay at {IROH_RELAY}.")
    assert internet_row(dead) == (False, f"This machine cannot reach the relay at {OTHER_RELAY}.")
    host.kill()
    assert "your friend's table is not there" in bob.dealerless("join", invite).finish(code=1).err
