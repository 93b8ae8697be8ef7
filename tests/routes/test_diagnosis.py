"""What a guest is told when every address fails. Nothing here opens a socket."""

from ipaddress import ip_interface
from itertools import product

import pytest

from p2p.advice import for_command_line
from p2p.routes.address import Address, OwnAddress
from p2p.routes.diagnosis import Cause, Unreachable, diagnose

HOME = Address("192.168.1.9", 7373)
OTHER_HOME = Address("192.168.7.9", 7373)
PUBLIC = Address("192.0.2.7", 7373)
IPV6 = Address("2001:db8::7", 7373)
MESH = Address("100.101.1.2", 7373)
RELAY = Address("relay.example", 4001, bytes(range(12)))


def told(failures, own=("192.168.1.2/24",)):
    misses = [Unreachable(why, address) for address, why in failures.items()]
    return for_command_line(
        diagnose(misses, [OwnAddress(ip_interface(each), "eth0") for each in own])
    )


@pytest.mark.parametrize(
    ("failures", "words"),
    [
        ({HOME: Cause.TIMED_OUT}, "in their firewall"),
        ({HOME: Cause.NO_ROUTE}, "in their firewall"),
        ({OTHER_HOME: Cause.TIMED_OUT, IPV6: Cause.NO_ROUTE}, "you seem to be on another"),
        ({MESH: Cause.TIMED_OUT}, "you seem to be on another"),
        ({IPV6: Cause.NO_ROUTE}, "lacks IPv6"),
        (
            {OTHER_HOME: Cause.REFUSED, PUBLIC: Cause.TIMED_OUT},
            "Nobody answered at 192.0.2.7:7373.",
        ),
        ({HOME: Cause.TIMED_OUT, PUBLIC: Cause.REFUSED}, "No table is open at 192.0.2.7:7373."),
        ({HOME: Cause.REFUSED, RELAY: Cause.UNATTENDED}, "table is not there"),
        ({PUBLIC: Cause.TIMED_OUT, RELAY: Cause.REFUSED}, "relay at relay.example:4001 could not"),
        ({HOME: Cause.WRONG_KEY, RELAY: Cause.UNATTENDED}, "another key"),
    ],
)
def test_the_likeliest_cause_is_the_one_given(failures, words):
    assert words in told(failures)


def test_the_guests_own_networks_change_the_advice():
    assert "firewall" in told({MESH: Cause.TIMED_OUT}, own=["100.64.0.9/32"])
    assert "firewall" in told({IPV6: Cause.TIMED_OUT}, own=["2001:db8:1::2/64"])
    assert "Connect to Wi-Fi" in told({PUBLIC: Cause.NO_ROUTE}, own=[])


def test_every_failure_names_its_place_and_ends_with_something_to_try():
    places = [HOME, OTHER_HOME, PUBLIC, IPV6, RELAY, Address("::1", 1)]
    for address, why, own in product(places, Cause, [[], ["192.168.1.2/24"]]):
        text = told({address: why}, own)
        last = text.split(". ")[-1].lower()
        assert any(verb in last for verb in ("ask ", "check ", "connect ", "host ")), text
        assert address.host in text
        assert RELAY.channel.hex() not in text
