"""Testing the routes to this machine or to a friend's table, for the terminal and the page."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import deferLater

from dealerless.runtime import Runtime
from p2p.advice import Notice
from p2p.errors import NetError
from p2p.identity import Identity
from p2p.net.framing import TLSLink
from p2p.net.relay import check as check_relay
from p2p.net.sockets import check_iroh, listen, reach
from p2p.routes.address import DEFAULT_PORT, Address, own_addresses
from p2p.routes.checkup import NetworkFacts, RouteCheck, check_routes, next_steps
from p2p.routes.diagnosis import Cause, Unreachable, diagnose
from p2p.routes.invite import Invite, addresses_of
from p2p.routes.iroh import IrohAddress, Route, is_installed
from p2p.routes.nearby import find_tables
from p2p.routes.router import NoMapping, find_router

_HOLE_PUNCH_SECONDS = 3
_POLL_SECONDS = 0.1


class Report(NamedTuple):
    routes: Sequence[RouteCheck]
    steps: Sequence[Notice] = ()
    problem: Notice | None = None
    """Why a table could not be reached at all."""


async def check_machine(
    runtime: Runtime, relay: Address | None, iroh_relays: Sequence[str] | None
) -> Report:
    """`iroh_relays` is None to contact none, and empty for the public ones."""

    async def try_iroh() -> Cause | None:
        if iroh_relays is None:
            return None if is_installed() else Cause.NO_IROH
        return await check_iroh(runtime.reactor, iroh_relays)

    tables, router = runtime.offload(_count_tables), runtime.offload(_ask_router)
    iroh = Deferred.fromCoroutine(try_iroh())
    trouble = await check_relay(runtime.reactor, relay) if relay else None
    try:
        port = listen(runtime.reactor, _stranger(), None, DEFAULT_PORT, lambda _: None)
        await port.stopListening()
    except NetError:
        is_free = False
    else:
        is_free = True
    facts = NetworkFacts(
        own_addresses(),
        is_free,
        await tables,
        *await router,
        relay,
        trouble,
        iroh_relays,
        await iroh,
    )
    return Report(check_routes(facts), next_steps(facts))


async def check_table(runtime: Runtime, target: Invite | Address) -> Report:
    """Try each of its addresses, without taking a seat."""
    me, keys = _stranger(), [target.key] if isinstance(target, Invite) else []
    misses: list[Unreachable] = []

    async def attempt(address: Route) -> RouteCheck:
        if isinstance(address, IrohAddress):
            name, title = "internet", "Other networks"
        elif address.channel:
            name, title = "relay", f"Relay {address.place}"
        else:
            name, title = "direct", address.place
        try:
            link = await reach(runtime.reactor, me, address, keys)
        except Unreachable as miss:
            misses.append(miss)
            return RouteCheck(name, title, False, f"{miss.cause.value.capitalize()}.")
        try:
            how = await _path(runtime, link, address) if isinstance(address, IrohAddress) else ""
        finally:
            link.abort()
        return RouteCheck(name, title, True, f"The table answered{how}.")

    attempts = [Deferred.fromCoroutine(attempt(each)) for each in addresses_of(target)]
    found = await gatherResults(attempts)
    if any(route.found for route in found):
        return Report(found, ["Join with the same invite or address."])
    return Report(found, problem=diagnose(misses, own_addresses()))


async def _path(runtime: Runtime, link: TLSLink, address: IrohAddress) -> str:
    """A connection starts at the relay, and moves off it if the routers allow."""
    for _ in range(round(_HOLE_PUNCH_SECONDS / _POLL_SECONDS)):
        if link.is_lost:
            return ""
        if link.transport.is_direct():
            return " directly"
        await deferLater(runtime.reactor, _POLL_SECONDS)
    return f" through {address.place}"


def _stranger() -> Identity:
    """Nobody needs to learn who is asking."""
    return Identity(secrets.token_bytes(32), "doctor")


def _count_tables() -> int | None:
    try:
        return len(find_tables())
    except NetError:
        return None


def _ask_router() -> tuple[str | None, str]:
    try:
        return find_router().public_host(), ""
    except NoMapping as refusal:
        return None, str(refusal)
