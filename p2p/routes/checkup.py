"""What `doctor` concludes: which routes lead to this machine, and what to try next. No I/O."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.words import listed
from p2p.advice import Advice, Fix, Notice
from p2p.routes.address import DEFAULT_PORT, Address, OwnAddress, is_inside
from p2p.routes.diagnosis import Cause
from p2p.routes.iroh import UNAVAILABLE, name_relays

_VPN_ADAPTER = re.compile(r"^(u?tun|tap|wg|zt|ham)|tailscale|zerotier|wireguard|hamachi|vpn", re.I)


class NetworkFacts(NamedTuple):
    """What was found out about this machine's network."""

    own: Sequence[OwnAddress]
    port_is_free: bool
    tables_nearby: int | None
    """None if this machine cannot look."""
    public_host: str | None
    """The router's, if it would open a port that the internet can reach."""
    router_trouble: str = ""
    relay: Address | None = None
    relay_trouble: Cause | None = None
    iroh_relays: Sequence[str] | None = None
    """Those that were tried, if any. Empty for the public ones."""
    iroh_trouble: Cause | None = None


class RouteCheck(NamedTuple):
    """Whether one route works: a row of the report."""

    name: str
    title: str
    found: bool
    detail: Notice


def check_routes(facts: NetworkFacts) -> list[RouteCheck]:
    vpn = [each for each in facts.own if _VPN_ADAPTER.search(each.adapter)]
    rest = [each for each in facts.own if each not in vpn]
    public = [each for each in rest if not is_inside(each.ip)]

    def by_address(name: str, title: str, own: Sequence[OwnAddress], otherwise: str) -> RouteCheck:
        places = listed([f"{each.ip} ({each.adapter})" for each in own]) if own else ""
        return RouteCheck(name, title, bool(own), f"{places}." if own else otherwise)

    return [
        by_address(
            "lan",
            "Same network",
            [each for each in rest if each not in public],
            "This machine is on no home or office network.",
        ),
        _discovery(facts),
        _iroh(facts),
        by_address(
            "ipv4",
            "Internet, direct",
            [each for each in public if each.ip.version == 4],
            "This machine has no internet address of its own, as is usual at home.",
        ),
        by_address(
            "ipv6",
            "Internet, IPv6",
            [each for each in public if each.ip.version == 6],
            "This network does not give out the newer kind of address.",
        ),
        RouteCheck(
            "router",
            "Router (UPnP)",
            facts.public_host is not None,
            facts.router_trouble
            or f"Your router takes requests for a port at {facts.public_host}.",
        ),
        by_address("vpn", "VPN", vpn, "None was recognised."),
        _relay(facts),
    ]


def next_steps(facts: NetworkFacts) -> list[Notice]:
    if not facts.own:
        return ["Connect to Wi-Fi or plug in a cable, and run this again."]
    steps: list[Notice] = [
        Advice(
            "For a friend on the same network:",
            Fix.HOST_NEARBY,
            "If they cannot get in, allow Dealerless (it may be listed as Python) in this "
            "machine's firewall.",
        ),
        Advice("For a friend elsewhere:", _step_for_remote_friend(facts)),
    ]
    if not facts.port_is_free:
        in_use = f"Port {DEFAULT_PORT} is in use, perhaps by a table of yours."
        steps.insert(0, Advice(in_use, Fix.ANY_PORT))
    return steps


def _step_for_remote_friend(facts: NetworkFacts) -> Notice:
    found = {route.name for route in check_routes(facts) if route.found}
    last_resort = (
        "let your friend host, since their router may be more willing. Failing that, both "
        "install one VPN, such as Tailscale, and host as usual."
    )
    if facts.relay and "relay" in found:
        flag = (
            f"--map-port --relay {facts.relay}" if "router" in found else f"--relay {facts.relay}"
        )
        return f'run "dealerless host fps {flag}" and send them the invite.'
    first: str | Fix
    if "internet" in found and facts.iroh_relays:
        first = f"host with {name_relays(facts.iroh_relays)}, and send them the invite."
    elif facts.iroh_trouble is None:
        first = Fix.HOST_ON_INTERNET
    elif "ipv4" in found:
        first = f"allow port {DEFAULT_PORT} in the firewall, host, and send them the invite."
    elif "router" in found:
        first = Fix.HOST_WITH_MAPPED_PORT
    elif "vpn" in found:
        first = "have them join your VPN, then host as usual and send them the invite."
    elif "ipv6" in found:
        first = "host as usual and send them the invite, which may get through by IPv6."
    else:
        return f"they cannot reach this machine as it is. So {last_resort}"
    if facts.iroh_trouble is None and "router" in found:
        return Advice(first, "If that does not work,", Fix.HOST_WITH_MAPPED_PORT)
    return Advice(first, f"If that does not work, {last_resort}")


def _discovery(facts: NetworkFacts) -> RouteCheck:
    count = facts.tables_nearby
    if count is None or not facts.own:
        return RouteCheck("discovery", "Nearby tables", False, "This machine cannot look for them.")
    detail = f"This machine can look for them, and sees {count or 'none'} now."
    return RouteCheck("discovery", "Nearby tables", True, detail)


def _iroh(facts: NetworkFacts) -> RouteCheck:
    relays, trouble = facts.iroh_relays, facts.iroh_trouble
    detail: Notice
    if trouble is Cause.NO_IROH:
        detail = UNAVAILABLE
    elif relays is None:
        detail = Advice("No public relay was contacted.", Fix.TEST_INTERNET)
    else:
        detail = f"This machine {'cannot reach' if trouble else 'reaches'} {name_relays(relays)}."
    return RouteCheck("internet", "Other networks", relays is not None and not trouble, detail)


def _relay(facts: NetworkFacts) -> RouteCheck:
    if facts.relay is None:
        return RouteCheck("relay", "Relay", False, "No magic-wormhole relay was named.")
    if facts.relay_trouble:
        detail = f"{facts.relay} cannot be used: {facts.relay_trouble.value}."
        return RouteCheck("relay", "Relay", False, detail)
    return RouteCheck("relay", "Relay", True, f"{facts.relay} works.")
