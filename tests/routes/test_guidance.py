"""What the real program touches, asks and advises."""

import pytest

from dealerless.store.folder import Store
from dealerless.store.preferences import load_preferences
from tests.routes.lab import INTERNET, RELAY


def found(doctor):
    lines = doctor.finish().lines
    assert doctor.err == ""
    assert lines[-1]["type"] == "advice"
    routes = {line["route"] for line in lines if line["type"] == "route" and line["found"]}
    return routes, lines[-1]["text"]


def test_the_doctor_tells_homes_apart(lab):
    internet = lab.internet()
    willing, shut, nested = (lab.home() for _ in range(3))
    nested.outside = "10.0.0.2"
    ann, bob, cat = (home.go_online(internet).computer() for home in (willing, shut, nested))
    ann.ip("address add 2001:db8::2/64 dev eth0 nodad")
    ann.ip("link add unplugged type bridge", "address add 10.9.9.9/24 dev unplugged")
    bob.add_bridge("tailscale0", "100.64.0.2/32")
    willing.start_upnp()
    nested.start_upnp()
    internet.start_relay()
    doctors = [
        ann.dealerless("doctor", "--json", "--relay", f"{INTERNET}.1:4002"),
        bob.dealerless("doctor", "--json", "--relay", f" tcp:{RELAY} "),
        cat.dealerless("doctor"),
        lab.machine().dealerless("doctor", "--json"),
    ]
    routes, advice = found(doctors[0])
    assert routes == {"lan", "discovery", "ipv6", "router"}
    assert advice.index("--internet") < advice.index("--map-port")
    assert willing.open_ports() == {}
    routes, advice = found(doctors[1])
    assert routes == {"lan", "discovery", "vpn", "relay"}
    assert f"fps --relay {RELAY}" in advice
    text = " ".join(doctors[2].finish().out.split())
    assert "behind another" in text
    assert "let your friend host" in text
    assert found(doctors[3]) == (set(), "Connect to Wi-Fi or plug in a cable, and run this again.")


def test_a_guest_elsewhere_learns_why_and_a_neighbour_that_the_way_is_clear(lab):
    internet = lab.internet()
    home, away = lab.home().go_online(internet), lab.home().go_online(internet)
    ann, bob = home.computer(), away.computer()
    bob.ip(f"route add unreachable {home.inside}.0/24")  # quicker than waiting for silence
    left_home = internet.count_packets("prerouting")
    host = ann.dealerless("host", "fps", "--json", "--map-port")
    invite = host.next("listening")["invite"]
    assert "UPnP setting is off" in host.process.stderr.readline()
    guest, neighbour = bob.dealerless("join", invite), home.computer().dealerless("doctor", invite)
    assert "you seem to be on another" in guest.finish(code=1).err
    assert "The table answered" in neighbour.finish().out
    assert left_home() == 0, "no third party is contacted"


@pytest.mark.parametrize(
    "flags", [("--listen", "127.0.0.1", "--map-port"), ("--no-announce",)], ids=" ".join
)
def test_a_quiet_table_sends_nothing(lab, flags):
    ann = lab.home().computer()
    sent = ann.count_packets("output")
    host = ann.dealerless("host", "fps", "--json", *flags)
    host.next("listening")
    host.process.terminate()  # an announcer would finish announcing, and say goodbye
    host.finish(code=1)
    assert sent() == 0


def test_a_table_on_loopback_refuses_a_relay_elsewhere(lab):
    host = lab.machine().dealerless("host", "fps", "--listen", "::1", "--relay", RELAY)
    assert "Leave out one of the two" in host.finish(code=2).err


def test_a_person_is_asked_about_the_internet_once_and_picks_a_table_by_number(lab):
    home = lab.home()
    ann, bob = home.computer(), home.computer()
    with ann.at_keyboard("host", "fps", typed="N\n") as host:
        host.read_until("Your room is open")
    assert "public relays" in host.out
    assert load_preferences(Store(ann.home)).internet is False
    with ann.at_keyboard("host", "fps", "--name", "Ann\x1b[2J", typed="") as host:
        host.read_until("Your room is open")
        assert "public relays" not in host.out
        with bob.at_keyboard("join", "--name", "Bob", typed="7\n 1 \n") as guest:
            assert "Ann\\x1b[2J" in guest.read_until("hosts")
            guest.read_until("Safety phrase")
            host.read_until("Bob")
