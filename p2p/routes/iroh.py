"""Where a table is on iroh, which dials by key, punches through routers and falls back on a relay.

Nothing here loads the library.
"""

import re
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from engine.words import listed, quoted
from p2p.errors import BadAddress
from p2p.fair.hashing import digest
from p2p.identity import Identity
from p2p.routes.address import IP, Address, as_ip, parse_address, visible

MAX_RELAYS = 4
MAX_DIRECT = 8
UNAVAILABLE = (
    "The route across the internet needs the iroh library, which is missing or cannot run here. "
    "There is none for Intel Macs."
)
_PORTS = {"https": 443, "http": 80}
_SAVED = "iroh "


class IrohAddress(NamedTuple):
    key: bytes
    """The endpoint's, which is not the host's identity."""
    relays: tuple[str, ...]
    """URLs. With none, iroh's public relays: the host waits at whichever is nearest."""
    direct: tuple[Address, ...]
    """UDP addresses, which work without any relay."""

    @classmethod
    def checked(cls, key: bytes, relays: Iterable[str], direct: Iterable[str]) -> "IrohAddress":
        """From what a peer or a file says. Raises `BadAddress`."""
        places = tuple(map(parse_address, direct))
        if len(key) != 32 or len(places) > MAX_DIRECT or not all(map(is_direct_address, places)):
            raise BadAddress("That is not a table's address on the internet.")
        return cls(key, parse_relay_urls(relays), places)

    @property
    def place(self) -> str:
        return name_relays(self.relays)

    def __str__(self) -> str:
        return _SAVED + " ".join([self.key.hex(), *self.relays, *map(str, self.direct)])


Route = Address | IrohAddress


def parse_route(saved: str) -> Route:
    """The reverse of `str`."""
    if not (found := re.fullmatch(rf"{_SAVED}([0-9a-f]{{64}})(.*)", saved)):
        return parse_address(saved)
    words = found[2].split()
    relays = [each for each in words if "://" in each]
    direct = [each for each in words if "://" not in each]
    return IrohAddress.checked(bytes.fromhex(found[1]), relays, direct)


def parse_relay_urls(typed: Iterable[str]) -> tuple[str, ...]:
    urls = tuple(dict.fromkeys(map(_relay_url, typed)))
    if len(urls) > MAX_RELAYS:
        raise BadAddress(f"An invite has room for {MAX_RELAYS} internet relays.")
    return urls


def _relay_url(typed: str) -> str:
    """Only a scheme, a host and a port, so that an invite cannot choose what a guest requests."""
    scheme, rest = "https", visible(typed)
    if marked := re.fullmatch(r"(?i)[\s\"'`<(]*(https?)://(.*)", rest):
        scheme, rest = marked[1].lower(), marked[2]
    try:
        address = parse_address(rest, _PORTS[scheme])
    except BadAddress:
        address = None
    ip = address and as_ip(address.host)
    if not address or address.channel or "://" in rest or (ip and not _is_one_machine(ip)):
        raise BadAddress(
            f"{quoted(typed.strip())} is not an iroh relay's address. Write it like "
            "https://relay.example.org or http://192.0.2.7:3340, with no path."
        )
    return f"{scheme}://{address.place.removesuffix(f':{_PORTS[scheme]}')}"


def is_direct_address(address: Address) -> bool:
    ip = as_ip(address.host)
    return ip is not None and _is_one_machine(ip) and not address.channel


def _is_one_machine(ip: IP) -> bool:
    """Link-local addresses are left out, since a cloud machine's own services answer there."""
    ip = getattr(ip, "ipv4_mapped", None) or ip
    is_special = ip.is_unspecified or ip.is_multicast or ip.is_link_local or ip.is_reserved
    return "%" not in str(ip) and (ip.is_loopback or not is_special)


def endpoint_secret(host: Identity, invite_secret: bytes) -> bytes:
    """The same after a restart, and another for each room, so a relay cannot link rooms by it."""
    return digest("iroh endpoint", host.private_key.private_bytes_raw(), invite_secret)


def is_installed() -> bool:
    return find_spec("iroh") is not None


def name_relays(relays: Sequence[str]) -> str:
    if not relays:
        return "iroh's public relays"
    return f"the relay{'s' * (len(relays) > 1)} at {listed(relays)}"


def who_is_contacted(relays: Sequence[str]) -> str:
    """What a host is told before the route is first used."""
    owner = "" if relays else ", run by its makers, n0"
    return (
        f"To let in friends on other networks, Dealerless contacts {name_relays(relays)}{owner}. "
        "A relay learns your IP address and your friends', and when and how much you send. It "
        "cannot read names, cards or chat, or change a match. Your router is asked for a UDP "
        "port, and if your name server fails, a public one is asked for the relay's address."
    )
