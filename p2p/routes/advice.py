"""Why a table could not be reached and what to try next, for someone who knows no networking."""

from collections.abc import Sequence
from enum import Enum

from engine.words import listed
from p2p.routes.address import Address, OwnAddress, as_ip, is_inside, is_this_machine


class Why(Enum):
    """The most telling first."""

    WRONG_KEY = "another table answered"
    UNATTENDED = "the relay works, but the table is not there"
    HUNG_UP = "something else answered"
    REFUSED = "nothing is listening there"
    UNKNOWN_NAME = "no machine has that name"
    TIMED_OUT = "nobody answered"
    NO_ROUTE = "this machine has no way there"


class Unreached(Exception):
    def __init__(self, why: Why, address: Address) -> None:
        super().__init__(why, address.place)
        self.why = why
        self.address = address


_OTHER_ROUTES = (
    "ask them to host again with --map-port, which opens a way through their router. Or host the "
    "game yourself, or both join one VPN, such as Tailscale."
)
_FIREWALL = (
    "Check that your friend is still hosting, and ask them to allow Dealerless (it may be listed "
    "as Python) in their firewall."
)


def explain(misses: Sequence[Unreached], own: Sequence[OwnAddress]) -> str:
    """One cause and its remedies, when every address of a table has failed."""

    def rank(miss: Unreached) -> tuple[bool, bool, bool, int]:
        # A relay was the route meant to work. Another home's addresses were bound to fail.
        hopeless = _is_elsewhere(miss.address, own) or _needs_ipv6(miss.address, own)
        return (
            miss.why is not Why.WRONG_KEY,
            not miss.address.channel,
            hopeless,
            list(Why).index(miss.why),
        )

    best = min(misses, key=rank)
    why, address = best.why, best.address
    places = listed([miss.address.place for miss in misses if rank(miss) == rank(best)], "or")
    if why is Why.WRONG_KEY:
        return (
            f"The table at {places} is not the one that you are after: its host has another key. "
            "Ask your friend for a new invite."
        )
    if not own and not is_this_machine(address.host) and why in (Why.NO_ROUTE, Why.UNKNOWN_NAME):
        return (
            f"This machine is on no network, so it cannot reach {places}. Connect to Wi-Fi or "
            "plug in a cable."
        )
    if why is Why.UNATTENDED:
        return (
            f"The relay at {places} works, but your friend's table is not there. Check that they "
            "are still hosting, and ask for the invite on their screen now."
        )
    if address.channel:
        return (
            f"The relay at {places} could not be used: {why.value}. Ask your friend to check that "
            "it is running, and that they are still hosting. Or host the game yourself, or both "
            "join one VPN, such as Tailscale."
        )
    return _direct(why, address, places, own)


def _direct(why: Why, address: Address, places: str, own: Sequence[OwnAddress]) -> str:
    inside = is_inside(as_ip(address.host))
    otherwise = "If you are not on the same network" if inside else "If that does not help"
    remedy = f"{otherwise}, {_OTHER_ROUTES}"
    if is_this_machine(address.host):
        remedy = (
            "That address means this very machine: a friend on another must host without --listen."
        )
    if why is Why.UNKNOWN_NAME:
        return (
            f"No machine called {address.host} could be found. Check the spelling, or ask your "
            "friend for the invite."
        )
    if why is Why.HUNG_UP:
        return (
            f"Something answered at {places}, but it is not a Dealerless table. Check the port, "
            "or ask your friend for a new invite."
        )
    if why is Why.REFUSED:
        return (
            f"No table is open at {places}. Check that your friend is still hosting, and the "
            f"port. {remedy}"
        )
    if _is_elsewhere(address, own):
        return (
            f"Nobody answered at {places}, which can only be reached from your friend's own "
            f"network, and you seem to be on another. Join their Wi-Fi, or {_OTHER_ROUTES}"
        )
    if _needs_ipv6(address, own):
        return (
            f"This machine has no route to {places}, since its network lacks IPv6. To get an "
            f"address that it can use, {_OTHER_ROUTES}"
        )
    return f"Nobody answered at {places}. {_FIREWALL} {remedy}"


def _is_elsewhere(address: Address, own: Sequence[OwnAddress]) -> bool:
    """Whether it is an inside address, and of a network that this machine is not on."""
    ip = as_ip(address.host)
    return ip is not None and is_inside(ip) and not any(each.shares_network(ip) for each in own)


def _needs_ipv6(address: Address, own: Sequence[OwnAddress]) -> bool:
    ip = as_ip(address.host)
    if ip is None or ip.version == 4 or ip.is_loopback or is_inside(ip):
        return False
    return not any(each.ip.version == 6 and not is_inside(each.ip) for each in own)
