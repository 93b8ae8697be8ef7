"""The `doctor` command, which tests the routes to this machine or to a friend's table."""

import secrets
import textwrap
from collections.abc import Sequence

import click
from twisted.internet import reactor
from twisted.internet.defer import Deferred, gatherResults

from dealerless.cli import options
from dealerless.failures import BadUsage, Failure
from dealerless.output import emit, say
from dealerless.runtime import Runtime
from p2p.errors import NetError
from p2p.identity import Identity
from p2p.net.relay import check as check_relay
from p2p.net.sockets import listen, reach
from p2p.routes import diagnosis
from p2p.routes.address import DEFAULT_PORT, Address, own_addresses
from p2p.routes.checkup import NetworkFacts, RouteCheck, check_routes, next_steps
from p2p.routes.diagnosis import Unreachable
from p2p.routes.invite import Invite, parse_target
from p2p.routes.nearby import find_tables
from p2p.routes.relay import parse_relay
from p2p.routes.router import NoMapping, find_router

_WIDTH = 79


@click.command()
@click.argument("words", nargs=-1, metavar="[INVITE]")
@click.option("--relay", "typed_relay", metavar="HOST:PORT", help="Test this relay too.")
@options.as_json
def doctor(words: tuple[str, ...], typed_relay: str | None, as_json: bool) -> None:
    """Say how friends can reach this machine, or try each address of an invite."""
    target = parse_target(" ".join(words)) if words else None
    relay = None if typed_relay is None else parse_relay(typed_relay)
    if target and relay:
        raise BadUsage("Give a table or --relay, not both. An invite names its own relay.")
    runtime = Runtime(reactor)
    stranger = Identity(secrets.token_bytes(32), "doctor")  # nobody needs to learn who is asking

    async def command() -> None:
        if not as_json:
            say("Checking, which takes a few seconds…")
        if target:
            await _check_table(runtime, stranger, target, as_json)
        else:
            facts = await _examine(runtime, stranger, relay)
            _show(check_routes(facts), next_steps(facts), as_json)

    runtime.run(command)


async def _examine(runtime: Runtime, me: Identity, relay: Address | None) -> NetworkFacts:
    tables, router = runtime.offload(_count_tables), runtime.offload(_ask_router)
    relay_trouble = await check_relay(runtime.reactor, relay) if relay else None
    try:
        await listen(runtime.reactor, me, None, DEFAULT_PORT, lambda _: None).stopListening()
    except NetError:
        port_is_free = False
    else:
        port_is_free = True
    return NetworkFacts(
        own_addresses(), port_is_free, await tables, *await router, relay, relay_trouble
    )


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


async def _check_table(
    runtime: Runtime, me: Identity, target: Invite | Address, as_json: bool
) -> None:
    addresses, keys = (
        (target.addresses, [target.key]) if isinstance(target, Invite) else ((target,), [])
    )
    misses: list[Unreachable] = []

    async def attempt(address: Address) -> RouteCheck:
        name = "relay" if address.channel else "direct"
        title = f"Relay {address.place}" if address.channel else address.place
        try:
            (await reach(runtime.reactor, me, address, keys)).abort()
        except Unreachable as miss:
            misses.append(miss)
            return RouteCheck(name, title, False, f"{miss.cause.value.capitalize()}.")
        return RouteCheck(name, title, True, "The table answered.")

    found = await gatherResults([Deferred.fromCoroutine(attempt(each)) for each in addresses])
    if any(route.found for route in found):
        _show(found, ['Run "dealerless join" with the same invite or address.'], as_json)
    else:
        _show(found, [], as_json)
        raise Failure(diagnosis.diagnose(misses, own_addresses()))


def _show(found: Sequence[RouteCheck], steps: Sequence[str], as_json: bool) -> None:
    if as_json:
        for name, title, is_found, detail in found:
            emit(type="route", route=name, title=title, found=is_found, detail=detail)
        for step in steps:
            emit(type="advice", text=step)
        return
    say()
    column = max(len(route.title) for route in found)
    for route in found:
        _wrap(f"{route.title:{column}}  {'yes' if route.found else 'no':3}  ", route.detail)
    say()
    if steps:
        say("What to try next")
    for step in steps:
        _wrap("- ", step)


def _wrap(start: str, text: str) -> None:
    width = max(_WIDTH, len(start) + 40)
    for line in textwrap.wrap(
        text,
        width,
        break_on_hyphens=False,
        initial_indent=start,
        subsequent_indent=" " * len(start),
    ):
        say(line)
