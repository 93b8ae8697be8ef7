"""Listening for peers, and reaching them, over IPv4, IPv6, relays and iroh."""

import errno
import socket
from collections.abc import Callable, Collection, Sequence
from typing import Any

from twisted.internet import error, tcp
from twisted.internet.defer import CancelledError, Deferred, FailureGroup, race
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater
from twisted.protocols.tls import TLSMemoryBIOFactory

from p2p.advice import Fix
from p2p.errors import NetError
from p2p.identity import Identity
from p2p.net.asyncio_thread import Job
from p2p.net.framing import FramedLink, TLSLink
from p2p.net.relay import Side, accept_guests, pair
from p2p.net.tcp import connect
from p2p.net.tls import KeyedTLS
from p2p.routes.address import IP, Address, own_addresses
from p2p.routes.diagnosis import Cause, Unreachable, diagnose
from p2p.routes.iroh import UNAVAILABLE, IrohAddress, Route

CONNECT_SECONDS = 10
_HEAD_START = 0.25  # for each address over the next, as in RFC 8305
_RELAY_DELAY = 1
"""More seconds for the direct addresses, which are faster and cost nobody anything."""
_RELAY_PAUSES = {Cause.HUNG_UP: 0.1, Cause.REFUSED: 1.0}
_NO_IROH = (ImportError, OSError)
"""The second is from a native library that this system cannot load."""


class _DualStackPort(tcp.Port):
    """An IPv6 port that takes IPv4 as well, which "::" alone does not on every system."""

    def createInternetSocket(self) -> socket.socket:
        listener: socket.socket = tcp.Port.createInternetSocket(self)
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        return listener


class _IncomingLink(TLSLink):
    """It is handed over once it has a transport, since its taker may hang up at once."""

    def __init__(self, reactor: Any, on_link: Callable[[TLSLink], object]) -> None:
        super().__init__(reactor)
        self._on_link = on_link

    def connectionMade(self) -> None:
        super().connectionMade()
        self._on_link(self)


class Network:
    """Listens for peers and dials them on real sockets. Simulations replace it."""

    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor

    def listen(
        self, me: Identity, interface: IP | None, port: int, on_link: Callable[[FramedLink], object]
    ) -> tuple[int, Callable[[], object]]:
        """Start listening. It gives the port, and a function that stops it."""
        listener = listen(self.reactor, me, interface, port, on_link)
        return listener.getHost().port, listener.stopListening

    def listen_at_relay(
        self,
        me: Identity,
        relay: Address,
        on_link: Callable[[FramedLink], object],
        report: Callable[[Cause | None], object],
    ) -> Callable[[], object]:
        """Take guests at a relay until the result is called. `report` hears of its outages."""
        factory = tls_server(self.reactor, me, on_link)
        waiting = Deferred.fromCoroutine(accept_guests(self.reactor, relay, factory, report))
        return waiting.addErrback(lambda failure: failure.trap(CancelledError)).cancel

    def listen_on_iroh(
        self,
        me: Identity,
        secret: bytes,
        relays: Sequence[str],
        interface: IP | None,
        port: int,
        on_link: Callable[[FramedLink], object],
        report: Callable[[bool], object],
    ) -> Job[IrohAddress]:
        """Take guests until the job is stopped. `report` hears whether a relay can be reached."""
        try:
            from p2p.net import iroh_endpoint
        except _NO_IROH:
            raise NetError(UNAVAILABLE) from None
        factory = tls_server(self.reactor, me, on_link)
        return iroh_endpoint.listen(self.reactor, secret, relays, interface, port, factory, report)

    async def dial(
        self, me: Identity, addresses: Sequence[Route], keys: Collection[bytes]
    ) -> FramedLink:
        return await dial(self.reactor, me, addresses, keys)


def listen(
    reactor: Any,
    me: Identity,
    interface: IP | None,
    port: int,
    on_link: Callable[[TLSLink], object],
) -> tcp.Port:
    """Hand each new connection to `on_link`. With no interface, listen on all of them."""
    return listen_tcp(reactor, tls_server(reactor, me, on_link), interface, port)


def listen_tcp(reactor: Any, factory: Any, interface: IP | None, port: int) -> tcp.Port:
    """Raises `NetError`."""
    everywhere = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    host = str(interface or everywhere)
    kind = _DualStackPort if host == "::" else tcp.Port
    listener = kind(port, factory, interface=host, reactor=reactor)
    try:
        listener.startListening()
    except error.CannotListenError as failure:
        raise _listen_error(failure.socketError, host, port) from failure
    return listener


def tls_server(
    reactor: Any, me: Identity, on_link: Callable[[TLSLink], object]
) -> TLSMemoryBIOFactory:
    links = Factory.forProtocol(lambda: _IncomingLink(reactor, on_link))
    return TLSMemoryBIOFactory(KeyedTLS(me), False, links, reactor)


def _listen_error(cause: OSError, host: str, port: int) -> NetError:
    if cause.errno == errno.EADDRINUSE:
        return NetError(f"Port {port} is in use, perhaps by another table.", Fix.ANY_PORT)
    if cause.errno == errno.EADDRNOTAVAIL:
        return NetError(
            f"{host} is not an address of this machine, so no table can listen there.",
            Fix.LISTEN_EVERYWHERE,
        )
    place = Address(host, port)
    return NetError(f"No table can listen at {place}: {cause.strerror}.", Fix.ANY_PORT)


async def dial(
    reactor: Any, me: Identity, addresses: Sequence[Route], keys: Collection[bytes]
) -> TLSLink:
    """A link to the first address that answers, with one of these keys if any are given."""
    attempts = [
        Deferred.fromCoroutine(_after(reactor, delay, me, address, keys))
        for delay, address in _starts(addresses)
    ]
    try:
        _, link = await race(attempts)
    except FailureGroup as group:
        misses = []
        for failure in group.failures:
            if not isinstance(failure.value, Unreachable):
                failure.raiseException()
            misses.append(failure.value)
        raise NetError(diagnose(misses, own_addresses())) from None
    return link


async def reach(reactor: Any, me: Identity, address: Route, keys: Collection[bytes]) -> TLSLink:
    """A link by this one address. Raises `Unreachable`."""
    deadline = reactor.seconds() + CONNECT_SECONDS
    while True:
        try:
            return await _attempt(reactor, me, address, keys, deadline - reactor.seconds())
        except Unreachable as miss:
            # A relay may be restarting, and it hangs up on all other guests as it pairs one.
            pause = _RELAY_PAUSES.get(miss.cause) if _is_transit(address) else None
            if pause is None or reactor.seconds() + 2 * pause >= deadline:
                raise
        await deferLater(reactor, pause)


async def check_iroh(reactor: Any, relays: Sequence[str]) -> Cause | None:
    """What keeps this machine from using these relays, or else the public ones, if anything."""
    try:
        from p2p.net import iroh_endpoint
    except _NO_IROH:
        return Cause.NO_IROH
    try:
        return None if await iroh_endpoint.check(reactor, relays) else Cause.TIMED_OUT
    except NetError:
        return Cause.NO_ROUTE


def _is_transit(address: Route) -> bool:
    return isinstance(address, Address) and bool(address.channel)


def _starts(addresses: Sequence[Route]) -> list[tuple[float, Route]]:
    """When to try each address. A guest who gets in directly contacts no relay."""
    relays = [each for each in addresses if isinstance(each, IrohAddress) or each.channel]
    direct = [each for each in addresses if each not in relays]
    late = len(direct) * _HEAD_START + _RELAY_DELAY if direct else 0
    return [(index * _HEAD_START, each) for index, each in enumerate(direct)] + [
        (late + index * _HEAD_START, each) for index, each in enumerate(relays)
    ]


async def _after(
    reactor: Any, delay: float, me: Identity, address: Route, keys: Collection[bytes]
) -> TLSLink:
    await deferLater(reactor, delay)
    return await reach(reactor, me, address, keys)


async def _attempt(
    reactor: Any, me: Identity, address: Route, keys: Collection[bytes], seconds: float
) -> TLSLink:
    link = TLSLink(reactor)
    factory = TLSMemoryBIOFactory(KeyedTLS(me), True, Factory.forProtocol(lambda: link), reactor)
    if isinstance(address, IrohAddress):
        try:
            from p2p.net import iroh_endpoint
        except _NO_IROH:
            raise Unreachable(Cause.NO_IROH, address) from None
        await iroh_endpoint.connect(reactor, address, factory, seconds)
    elif address.channel:
        await pair(reactor, address, Side.GUEST, factory, seconds)
    else:
        await connect(reactor, address, factory, seconds)
    timer = reactor.callLater(CONNECT_SECONDS, link.abort)
    try:
        if not await link.secured:
            raise Unreachable(Cause.HUNG_UP if timer.active() else Cause.TIMED_OUT, address)
        if keys and link.key not in keys:
            raise Unreachable(Cause.WRONG_KEY, address)
    except (Unreachable, CancelledError):
        link.abort()
        raise
    finally:
        if timer.active():
            timer.cancel()
    return link
