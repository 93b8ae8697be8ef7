"""Listening for peers, and reaching them, over IPv4 and IPv6."""

import errno
import socket
from collections.abc import Callable, Collection, Sequence
from typing import Any

from twisted.internet import error, tcp
from twisted.internet.defer import CancelledError, Deferred, FailureGroup, race
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater
from twisted.protocols.tls import TLSMemoryBIOFactory

from engine.words import listed
from p2p.identity import Identity
from p2p.net.address import IP, Address
from p2p.net.errors import NetError
from p2p.net.framing import FramedLink, TLSLink
from p2p.net.tls import KeyedTLS

CONNECT_SECONDS = 10
_HEAD_START = 0.25  # for each address over the next, as in RFC 8305

# The most telling first: when every address fails, the player hears the first that applies.
_FAILURES = {
    "wrong key": "The table at {} is not the one that you are after: its host has another key. "
    "Ask your friend for a new invite.",
    "not a table": "Something answered at {}, but it is not a Dealerless table. Check the port.",
    "refused": "No table is open at {}. Check that your friend is still hosting, and the port.",
    "unknown name": "No machine called {} could be found. Check the spelling.",
    "no route": "This machine has no route to {}. Check that you are on your friend's network.",
    "timed out": "Nobody answered at {}. Check that your friend's table is still open, and that "
    "their firewall or router lets the port through.",
}


class _Unreached(Exception):
    def __init__(self, why: str, place: object) -> None:
        self.why = why
        self.place = place


class _DualStackPort(tcp.Port):
    """Takes IPv4 as well, which "::" alone does not on every system."""

    def createInternetSocket(self) -> socket.socket:
        listener: socket.socket = tcp.Port.createInternetSocket(self)
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        return listener


class Network:
    """The real one. Simulations put a faulty one in its place."""

    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor

    def listen(
        self, me: Identity, interface: IP | None, port: int, knock: Callable[[FramedLink], object]
    ) -> tuple[int, Callable[[], object]]:
        """Gives the port, and the way to stop listening."""
        listener = listen(self.reactor, me, interface, port, knock)
        return listener.getHost().port, listener.stopListening

    async def dial(
        self, me: Identity, addresses: Sequence[Address], keys: Collection[bytes]
    ) -> FramedLink:
        return await dial(self.reactor, me, addresses, keys)


def listen(
    reactor: Any, me: Identity, interface: IP | None, port: int, knock: Callable[[TLSLink], object]
) -> tcp.Port:
    """Hand each new connection to `knock`. With no interface, listen on all of them."""

    def new_link() -> TLSLink:
        link = TLSLink(reactor)
        knock(link)
        return link

    factory = TLSMemoryBIOFactory(KeyedTLS(me), False, Factory.forProtocol(new_link), reactor)
    everywhere = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    host = str(interface or everywhere)
    kind = _DualStackPort if host == "::" else tcp.Port
    listener = kind(port, factory, interface=host, reactor=reactor)
    try:
        listener.startListening()
    except error.CannotListenError as failure:
        raise NetError(_why_not(failure.socketError, host, port)) from failure
    return listener


def _why_not(cause: OSError, host: str, port: int) -> str:
    if cause.errno == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another table. Try --port 0, which picks one."
    if cause.errno == errno.EADDRNOTAVAIL:
        return f"{host} is not an address of this machine, so no table can listen there."
    return f"No table can listen at {Address(host, port)}: {cause.strerror}."


async def dial(
    reactor: Any, me: Identity, addresses: Sequence[Address], keys: Collection[bytes]
) -> TLSLink:
    """A link to the first address that answers, with one of these keys if any are given."""
    tls = KeyedTLS(me)
    attempts = [
        Deferred.fromCoroutine(_attempt(reactor, tls, address, keys, index * _HEAD_START))
        for index, address in enumerate(addresses)
    ]
    try:
        _, link = await race(attempts)
    except FailureGroup as group:
        misses = []
        for failure in group.failures:
            if not isinstance(failure.value, _Unreached):
                failure.raiseException()
            misses.append(failure.value)
        why = next(why for why in _FAILURES if any(miss.why == why for miss in misses))
        places = listed([miss.place for miss in misses if miss.why == why], "or")
        raise NetError(_FAILURES[why].format(places)) from None
    return link


async def _attempt(
    reactor: Any, tls: KeyedTLS, address: Address, keys: Collection[bytes], delay: float
) -> TLSLink:
    await deferLater(reactor, delay)
    link = TLSLink(reactor)
    endpoint = HostnameEndpoint(reactor, address.host, address.port, timeout=CONNECT_SECONDS)
    try:
        await connectProtocol(wrapClientTLS(tls, endpoint, reactor), link)
    except error.ConnectingCancelledError:
        raise CancelledError from None
    except error.DNSLookupError:
        raise _Unreached("unknown name", address.host) from None
    except error.ConnectionRefusedError:
        raise _Unreached("refused", address) from None
    except (error.TimeoutError, error.TCPTimedOutError):
        raise _Unreached("timed out", address) from None
    except (error.ConnectError, OSError):
        raise _Unreached("no route", address) from None
    timer = reactor.callLater(CONNECT_SECONDS, link.abort)
    try:
        if not await link.secured:
            raise _Unreached("not a table" if timer.active() else "timed out", address)
        if keys and link.key not in keys:
            raise _Unreached("wrong key", address)
    except (_Unreached, CancelledError):
        link.abort()
        raise
    finally:
        if timer.active():
            timer.cancel()
    return link
