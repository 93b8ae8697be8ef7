"""Tables on the local network, announced and found by multicast DNS (RFC 6762 and 6763).

Anyone on the network can read an announcement or forge one. So it holds no secret, and what it
leads to is a request that the host must approve, with a safety phrase.
"""

import asyncio
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import NamedTuple

from zeroconf import (
    BadTypeInNameException,
    InterfaceChoice,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p.errors import NetError
from p2p.identity import tidy_name
from p2p.routes.address import IP, Address, OwnAddress, is_inside, own_addresses, reachable_hosts
from p2p.routes.invite import MAX_ADDRESSES, Invite

SERVICE = "_dealerless._tcp.local."
LOOK_SECONDS = 2
"""Long enough for a second query, since Wi-Fi loses multicast packets."""
MAX_TABLES = 50
_DETAILS_MILLISECONDS = 1000
_MAX_VALUE = 250
"""Bytes. A key and its value share 255."""


class NearbyTable(NamedTuple):
    """A table that was announced. Its name and game are a stranger's text."""

    name: str
    game: str
    invite: Invite
    """It has no secret."""


@contextmanager
def announced(name: str, game: str, key: bytes, interface: IP | None, port: int) -> Iterator[None]:
    """Announce a table within the block. It blocks for about half a second at each end."""
    label = f"table-{secrets.token_hex(6)}"
    info = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port,
        properties={"name": name.encode()[:_MAX_VALUE], "game": game, "key": key.hex()},
        server=f"{label}.local.",
        parsed_addresses=reachable_hosts(interface)[:MAX_ADDRESSES],
    )
    everywhere = interface is None or interface.is_unspecified
    interfaces = InterfaceChoice.All if everywhere else [str(interface)]
    with _needing_multicast(), Zeroconf(interfaces) as responder:
        # A random label needs no probing for a clash, which would take a second.
        responder.register_service(info, cooperating_responders=True)
        yield


def find_tables(seconds: float = LOOK_SECONDS) -> list[NearbyTable]:
    """Listen for announcements, and block meanwhile."""
    with _needing_multicast():
        found = asyncio.run(_browse(seconds))
    own = own_addresses()
    tables = (table for info in found if (table := read_announcement(info, own)))
    return sorted(tables, key=lambda table: (table.name.casefold(), table.game, str(table.invite)))


def read_announcement(info: ServiceInfo, own: Sequence[OwnAddress]) -> NearbyTable | None:
    def text(key: bytes) -> str:
        return (info.properties.get(key) or b"").decode(errors="ignore")

    def is_neighbour(ip: IP) -> bool:
        return ip.is_loopback or any(each.shares_network(ip) for each in own)

    try:
        name, game, key = tidy_name(text(b"name")), text(b"game"), bytes.fromhex(text(b"key"))
    except ValueError:
        return None
    # A forged announcement must not send a player out onto the internet.
    named = map(ip_address, info.parsed_addresses())
    near = (ip for ip in named if is_neighbour(ip) or is_inside(ip))
    hosts = sorted(near, key=lambda ip: not is_neighbour(ip))[:MAX_ADDRESSES]
    if not (game and len(key) == 32 and hosts and info.port):
        return None
    addresses = tuple(Address(str(host), info.port) for host in hosts)
    return NearbyTable(name, game, Invite(key, None, addresses))


async def _browse(seconds: float) -> list[AsyncServiceInfo]:
    names: set[str] = set()

    def hear(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            names.discard(name)
        elif len(names) < MAX_TABLES:
            names.add(name)

    async with AsyncZeroconf() as mdns:
        async with AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[hear]):
            await asyncio.sleep(seconds)
        found = []
        for name in names:
            with suppress(BadTypeInNameException):
                found.append(AsyncServiceInfo(SERVICE, name))
        await asyncio.gather(
            *(info.async_request(mdns.zeroconf, _DETAILS_MILLISECONDS) for info in found)
        )
    return found


@contextmanager
def _needing_multicast() -> Iterator[None]:
    try:
        yield
    except (OSError, ZeroconfError, RuntimeError) as error:  # the last, with no interface at all
        raise NetError(
            "This machine cannot announce tables or look for them on its network. "
            "An invite works all the same."
        ) from error
