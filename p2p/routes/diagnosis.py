"""Why a table could not be reached and what to try next, for someone who knows no networking."""

from collections.abc import Sequence
from enum import Enum

from engine.words import listed
from p2p.advice import Advice, Fix, Notice
from p2p.routes.address import Address, OwnAddress, as_ip, is_inside, is_this_machine
from p2p.routes.iroh import UNAVAILABLE, IrohAddress, Route


class Cause(Enum):
    """Why one address failed, the most telling first."""

    WRONG_KEY = "another table answered"
    UNATTENDED = "the relay works, but the table is not there"
    HUNG_UP = "something else answered"
    REFUSED = "nothing is listening there"
    UNKNOWN_NAME = "no machine has that name"
    TIMED_OUT = "nobody answered"
    NO_ROUTE = "this machine has no way there"
    NO_IROH = "the iroh library is missing or cannot run here"


class Unreachable(Exception):
    """One address of a table failed."""

    def __init__(self, cause: Cause, address: Route) -> None:
        super().__init__(cause, address.place)
        self.cause = cause
        self.address = address


_OTHER_ROUTES = Advice(
    Fix.FRIEND_USES_INTERNET, "Or host the game yourself, or both join one VPN, such as Tailscale."
)
_FIREWALL = (
    "Check that your friend is still hosting, and ask them to allow Dealerless (it may be listed "
    "as Python) in their firewall."
)


def diagnose(failures: Sequence[Unreachable], own: Sequence[OwnAddress]) -> Notice:
    """One cause and its remedies, when every address of a table has failed."""

    def rank(failure: Unreachable) -> tuple[bool, bool, bool, int]:
        # A relay was the route meant to work. Another home's addresses were bound to fail.
        address = failure.address
        if isinstance(address, IrohAddress):
            is_direct = hopeless = False
        else:
            is_direct = not address.channel
            hopeless = _is_elsewhere(address, own) or _needs_ipv6(address, own)
        cause = failure.cause
        return cause is not Cause.WRONG_KEY, is_direct, hopeless, list(Cause).index(cause)

    best = min(failures, key=rank)
    cause, address = best.cause, best.address
    places = listed(
        [failure.address.place for failure in failures if rank(failure) == rank(best)], "or"
    )
    if cause is Cause.WRONG_KEY:
        return (
            f"The table at {places} is not the one that you are after: its host has another key. "
            "Ask your friend for a new invite."
        )
    if isinstance(address, IrohAddress):
        return _across_internet(cause, address, own)
    if (
        not own
        and not is_this_machine(address.host)
        and cause in (Cause.NO_ROUTE, Cause.UNKNOWN_NAME)
    ):
        return (
            f"This machine is on no network, so it cannot reach {places}. Connect to Wi-Fi or "
            "plug in a cable."
        )
    if cause is Cause.UNATTENDED:
        return (
            f"The relay at {places} works, but your friend's table is not there. Check that they "
            "are still hosting, and ask for the invite on their screen now."
        )
    if address.channel:
        return (
            f"The relay at {places} could not be used: {cause.value}. Ask your friend to check "
            "that it is running, and that they are still hosting. Or host the game yourself, or "
            "both join one VPN, such as Tailscale."
        )
    return _direct(cause, address, places, own)


def _across_internet(cause: Cause, address: IrohAddress, own: Sequence[OwnAddress]) -> Notice:
    if cause is Cause.NO_IROH:
        return Advice(
            f"Nobody answered directly. {UNAVAILABLE} If your friend is still hosting,",
            Fix.FRIEND_MAPS_PORT,
            "Or both join one VPN, such as Tailscale.",
        )
    if not own:
        return "This machine is on no network. Connect to Wi-Fi or plug in a cable."
    if cause is Cause.UNATTENDED:
        return (
            f"This machine reaches {address.place}, but your friend's table is not there. Check "
            "that they are online and still hosting, and ask for the invite on their screen now."
        )
    return (
        f"Neither your friend's table nor {address.place} answered. Check that this machine is "
        "online. If its network blocks the relay, try another, such as a phone's hotspot."
    )


def _direct(cause: Cause, address: Address, places: str, own: Sequence[OwnAddress]) -> Notice:
    inside = is_inside(as_ip(address.host))
    otherwise = "If you are not on the same network" if inside else "If that does not help"
    remedy = Advice(f"{otherwise},", _OTHER_ROUTES)
    if is_this_machine(address.host):
        remedy = Advice("That address means this very machine:", Fix.FRIEND_LISTENS_EVERYWHERE)
    if cause is Cause.UNKNOWN_NAME:
        return (
            f"No machine called {address.host} could be found. Check the spelling, or ask your "
            "friend for the invite."
        )
    if cause is Cause.HUNG_UP:
        return (
            f"Something answered at {places}, but it is not a Dealerless table. Check the port, "
            "or ask your friend for a new invite."
        )
    if cause is Cause.REFUSED:
        return Advice(
            f"No table is open at {places}. Check that your friend is still hosting, and the port.",
            remedy,
        )
    if _is_elsewhere(address, own):
        return Advice(
            f"Nobody answered at {places}, which can only be reached from your friend's own "
            "network, and you seem to be on another. Join their Wi-Fi, or",
            _OTHER_ROUTES,
        )
    if _needs_ipv6(address, own):
        return Advice(
            f"This machine has no route to {places}, since its network lacks IPv6. To get an "
            "address that it can use,",
            _OTHER_ROUTES,
        )
    return Advice(f"Nobody answered at {places}.", _FIREWALL, remedy)


def _is_elsewhere(address: Address, own: Sequence[OwnAddress]) -> bool:
    """Whether it is an inside address, and of a network that this machine is not on."""
    ip = as_ip(address.host)
    return ip is not None and is_inside(ip) and not any(each.shares_network(ip) for each in own)


def _needs_ipv6(address: Address, own: Sequence[OwnAddress]) -> bool:
    ip = as_ip(address.host)
    if ip is None or ip.version == 4 or ip.is_loopback or is_inside(ip):
        return False
    return not any(each.ip.version == 6 and not is_inside(each.ip) for each in own)
