"""What players type, and what other devices claim. Nothing here opens a socket."""

import asyncio
from ipaddress import ip_interface
from types import SimpleNamespace

import pytest
from async_upnp_client.exceptions import UpnpActionError
from zeroconf import ServiceInfo

from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.preferences import load_preferences, remember
from p2p.errors import BadAddress
from p2p.routes.address import Address, OwnAddress, as_ip
from p2p.routes.nearby import SERVICE, read_announcement
from p2p.routes.relay import parse_relay
from p2p.routes.router import LEASE_SECONDS, NoMapping, Router, hear_answer

OWN = OwnAddress(ip_interface("192.168.1.2/24"), "eth0")


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("Relay.Example", "relay.example", 4001),
        (" TCP:relay.example:9\r\n", "relay.example", 9),
        ("tcp:9", "tcp", 9),
        ("tcp:[::1]:9", "::1", 9),
    ],
)
def test_a_relay_as_people_type_it(typed, host, port):
    assert parse_relay(typed) == Address(host, port)


@pytest.mark.parametrize("typed", ["", "ws://relay.example:4002/", "relay.example:0"])
def test_what_is_no_relay(typed):
    with pytest.raises(BadAddress):
        parse_relay(typed)


def announcement(hosts=("192.168.1.9",), port=7373, **changes):
    properties = {"name": "Ann", "game": "fps", "key": "ab" * 32} | changes
    info = ServiceInfo(
        SERVICE, f"t.{SERVICE}", port, properties=properties, parsed_addresses=[*hosts]
    )
    return read_announcement(info, [OWN])


def test_an_announcement_leads_only_nearby_and_to_neighbours_first():
    table = announcement(["172.17.0.1", "192.0.2.7", "192.168.1.9"])
    assert [each.host for each in table.invite.addresses] == ["192.168.1.9", "172.17.0.1"]


@pytest.mark.parametrize(
    "change",
    [
        {"name": None},
        {"name": b"\xff"},
        {"name": "x" * 200},
        {"game": ""},
        {"key": "zz"},
        {"key": "ab"},
        {"port": 0},
        {"hosts": ["192.0.2.7"]},
    ],
)
def test_a_garbled_announcement_is_passed_over(change):
    assert announcement(**change) is None


@pytest.mark.parametrize(
    ("sender", "location", "is_followed"),
    [
        ("192.168.1.1", "http://192.168.1.1:5000/root.xml", True),
        ("192.168.1.1", "http://192.0.2.7/root.xml", False),
        ("192.0.2.7", "http://192.0.2.7/root.xml", False),
        ("192.168.1.1", "http://[", False),
    ],
)
def test_a_device_can_send_us_only_to_itself(sender, location, is_followed):
    answers = asyncio.Queue()
    hear_answer(
        answers, OWN, {"_host": sender, "location": location, "st": "InternetGatewayDevice"}
    )
    assert answers.qsize() == is_followed


def router(error_for):
    """One that answers each request with an error code, or with none."""
    leases = []

    async def call(**request):
        leases.append(request["NewLeaseDuration"])
        if code := error_for(request):
            raise UpnpActionError(error_code=code)

    service = SimpleNamespace(action=lambda name: SimpleNamespace(async_call=call))
    return Router(service, OWN.ip, as_ip("192.0.2.7")), leases


@pytest.mark.parametrize("code", [725, 402])
def test_an_old_router_gets_a_permanent_lease(code):
    old, leases = router(lambda request: request["NewLeaseDuration"] and code)
    assert old.open(7373, 7373) == 7373
    assert leases == [LEASE_SECONDS, 0]


@pytest.mark.parametrize("code", [718, 501, 729])
@pytest.mark.parametrize("lease_code", [None, 402])
def test_a_taken_port_is_passed_over(code, lease_code):
    busy, _ = router(
        lambda request: (
            (request["NewLeaseDuration"] and lease_code)
            or (request["NewExternalPort"] < 7375 and code)
        )
    )
    assert busy.open(7373, 7373) == 7375


@pytest.mark.parametrize(("code", "requests"), [(606, 1), (402, 2), (718, 8), (501, 8)])
def test_an_unwilling_router_is_not_pestered(code, requests):
    unwilling, leases = router(lambda request: code)
    with pytest.raises(NoMapping, match="would not open"):
        unwilling.open(7373, 7373)
    assert len(leases) == requests


def test_the_choice_to_map_is_kept_and_a_damaged_one_is_not_replaced(tmp_path):
    store = Store(tmp_path)
    assert load_preferences(store).map_port is None
    for choice in (True, False):
        remember(store, map_port=choice)
        assert load_preferences(Store(tmp_path)).map_port is choice
    (tmp_path / "preferences.json").write_bytes(b"{")
    with pytest.raises(StoreError, match=r"preferences\.json is damaged"):
        remember(store, map_port=True)
    assert (tmp_path / "preferences.json").read_bytes() == b"{"
