"""Listening and dialling on iroh. The library is slow to load, so import this only when needed.

Only the relays that it is given are contacted: iroh's own address lookup service is left out.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any

import iroh
from twisted.internet.interfaces import IProtocolFactory

from p2p.errors import NetError
from p2p.net.asyncio_thread import AsyncioThread, Job
from p2p.net.iroh_transport import IrohTransport
from p2p.routes.address import IP, Address, as_ip, is_inside, parse_address
from p2p.routes.diagnosis import Cause, Unreachable
from p2p.routes.iroh import MAX_DIRECT, IrohAddress, is_direct_address

INVITE_WAIT_SECONDS = 3
"""For a relay, which tells the host its public address. The invite works without that."""
OUTAGE_SECONDS = 10
MAX_CONNECTIONS = 256
_HANDSHAKE_SECONDS = 10
_RECEIVE_WINDOW = 2**20
_ALPN = b"dealerless"

_thread = cache(AsyncioThread)


def listen(
    reactor: Any,
    secret: bytes,
    relays: Sequence[str],
    interface: IP | None,
    port: int,
    factory: IProtocolFactory,
    report: Callable[[bool], object],
) -> Job[IrohAddress]:
    """Take guests until stopped. `report` hears when no relay can be reached, and when one can."""

    async def serve(ready: Callable[[IrohAddress], None]) -> None:
        binds = _binds(interface, port)
        async with _endpoint(relays, binds, secret) as endpoint, asyncio.TaskGroup() as group:
            group.create_task(_accept_guests(reactor, endpoint, factory))
            await _is_online(endpoint, INVITE_WAIT_SECONDS)
            ready(IrohAddress(endpoint.id().to_bytes(), tuple(relays), _direct(endpoint)))
            was_online = True
            while True:
                if (is_online := await _is_online(endpoint, OUTAGE_SECONDS)) != was_online:
                    reactor.callFromThread(report, is_online)
                    was_online = is_online
                await asyncio.sleep(1)

    return _thread(reactor).start(serve)


async def connect(
    reactor: Any, address: IrohAddress, factory: IProtocolFactory, seconds: float
) -> None:
    """Connect the factory's protocol to a table, under a new key. Raises `Unreachable`."""

    async def call(ready: Callable[[Cause | None], None]) -> None:
        async with _endpoint(address.relays) as endpoint:
            try:
                async with asyncio.timeout(seconds):
                    connection = await _first_connection(endpoint, address)
                    _limit(connection, streams=0)
                    stream = await connection.open_bi()
            except (TimeoutError, iroh.IrohError):
                ready(Cause.UNATTENDED if await _is_online(endpoint, 0.2) else Cause.TIMED_OUT)
                return
            await IrohTransport(reactor, connection, stream).carry(factory, lambda: ready(None))

    try:
        cause = await _thread(reactor).start(call).ready
    except NetError:
        cause = Cause.NO_ROUTE
    if cause:
        raise Unreachable(cause, address)


async def check(reactor: Any, relays: Sequence[str]) -> bool:
    """Whether one of these relays can be reached."""

    async def try_them(ready: Callable[[bool], None]) -> None:
        async with _endpoint(relays) as endpoint:
            ready(await _is_online(endpoint, OUTAGE_SECONDS))

    return await _thread(reactor).start(try_them).ready


def relay_urls(relays: Sequence[str]) -> list[str]:
    return list(relays) or iroh.RelayMode.default_mode().relay_map().urls()


def _binds(interface: IP | None, port: int) -> list[list[str]]:
    """The UDP sockets to ask for, best first. The table's port keeps them the same on resuming.

    iroh listens everywhere in any IP version that it is given no address for.
    """
    if interface is None or str(interface) == "::":
        hosts = ["0.0.0.0", "::"]
    else:
        hosts = [str(interface), "::1" if interface.version == 4 else "127.0.0.1"]
    choices = [(each, number) for number in (port, 0) for each in (hosts, hosts[:1])]
    return [[Address(host, number).place for host in each] for each, number in choices]


@asynccontextmanager
async def _endpoint(
    relays: Sequence[str], binds: Sequence[Sequence[str]] = ((),), secret: bytes | None = None
) -> AsyncIterator[iroh.Endpoint]:
    """With a secret, it takes connections."""
    for sockets in binds:
        try:
            builder = iroh.EndpointBuilder()
            builder.apply_minimal()
            builder.relay_mode(iroh.RelayMode.custom_from_urls(relay_urls(relays)))
            if secret:
                builder.secret_key(secret)
                builder.alpns([_ALPN])
            for socket in sockets:
                builder.bind_addr(socket)
            endpoint = await builder.bind()
            break
        except iroh.IrohError as error:  # the port is taken, or this machine has no IPv6
            reason = error.message()
    else:
        raise NetError(f"The route across the internet could not be opened: {reason}.")
    try:
        yield endpoint
    finally:
        await asyncio.shield(endpoint.close())  # peers are told, even if the job is stopped now


async def _is_online(endpoint: iroh.Endpoint, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            await endpoint.online()
    except TimeoutError:
        return False
    return True


def _direct(endpoint: iroh.Endpoint) -> tuple[Address, ...]:
    """Public addresses first, since the invite's TCP addresses serve the same network."""
    found = filter(is_direct_address, map(parse_address, endpoint.addr().direct_addresses()))
    return tuple(sorted(found, key=lambda each: is_inside(as_ip(each.host)))[:MAX_DIRECT])


async def _first_connection(endpoint: iroh.Endpoint, address: IrohAddress) -> iroh.Connection:
    """The host waits at one relay, and may since have moved to another, so all are tried."""
    key, direct = iroh.EndpointId.from_bytes(address.key), list(map(str, address.direct))
    attempts = [
        asyncio.create_task(endpoint.connect(iroh.EndpointAddr(key, url, direct), _ALPN))
        for url in relay_urls(address.relays)
    ]
    try:
        for attempt in asyncio.as_completed(attempts):
            with suppress(iroh.IrohError):
                return await attempt
        return attempts[0].result()  # which raises
    finally:
        for each in attempts:
            each.cancel()
        await asyncio.gather(*attempts, return_exceptions=True)


async def _accept_guests(reactor: Any, endpoint: iroh.Endpoint, factory: IProtocolFactory) -> None:
    guests: set[asyncio.Task[None]] = set()
    async with asyncio.TaskGroup() as group:
        while incoming := await endpoint.accept_next():
            if len(guests) >= MAX_CONNECTIONS:
                await incoming.refuse()
                continue
            guests.add(guest := group.create_task(_serve_guest(reactor, incoming, factory)))
            guest.add_done_callback(guests.discard)


async def _serve_guest(reactor: Any, incoming: iroh.Incoming, factory: IProtocolFactory) -> None:
    try:
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            connection = await (await incoming.accept()).connect()
            _limit(connection, streams=1)
            stream = await connection.accept_bi()
    except (TimeoutError, iroh.IrohError):
        return
    await IrohTransport(reactor, connection, stream).carry(factory)


def _limit(connection: iroh.Connection, streams: int) -> None:
    connection.set_max_concurrent_bi_streams(streams)
    connection.set_max_concurrent_uni_streams(0)
    connection.set_receive_window(_RECEIVE_WINDOW)
