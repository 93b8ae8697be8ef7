"""The client of a stock `magic-wormhole-transit-relay`, for when neither side can call the other.

The relay splices two connections that name the same token from different sides. It answers
"ok" to both, hangs up on any others that were waiting for that token, and from then on only
copies bytes, which are our TLS.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any, NoReturn

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IProtocol, IProtocolFactory
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from p2p.fair.hashing import digest
from p2p.net.tcp import connect
from p2p.routes.address import Address
from p2p.routes.diagnosis import Cause, Unreachable
from p2p.routes.relay import new_channel

CHECK_SECONDS = 5
WAIT_SECONDS = 20
"""A waiter may send nothing, so it is replaced before a router forgets it as idle."""
_RETRY_SECONDS = 1
_GUEST_GAP_SECONDS = 0.05
"""Between guests, so that nobody can make a host call its relay in a tight loop."""
_PAIRED = b"ok\n"


class Side(Enum):
    HOST = "0" * 16
    GUEST = "1" * 16


class _Splice(Protocol):
    """A protocol that asks the relay for a partner, and then carries another protocol."""

    transport: Any

    def __init__(self, request: bytes, factory: IProtocolFactory) -> None:
        self.paired: Deferred[bool] = Deferred(lambda _: self.give_up())
        self._request = request
        self._factory = factory
        self._heard = b""
        self._inner: IProtocol | None = None

    def give_up(self) -> None:
        self.transport.abortConnection()

    def connectionMade(self) -> None:
        self.transport.write(self._request)

    def dataReceived(self, data: bytes) -> None:
        if self._inner:
            self._inner.dataReceived(data)
            return
        self._heard += data
        if not _PAIRED.startswith(self._heard[: len(_PAIRED)]):
            self.give_up()
        elif self._heard.startswith(_PAIRED):
            self._inner = inner = self._factory.buildProtocol(self.transport.getPeer())
            assert inner
            inner.makeConnection(self.transport)
            if rest := self._heard.removeprefix(_PAIRED):
                inner.dataReceived(rest)
            self.paired.callback(True)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._inner:
            self._inner.connectionLost(reason)
        elif not self.paired.called:
            self.paired.callback(False)


async def pair(
    reactor: Any, relay: Address, side: Side, factory: IProtocolFactory, seconds: float
) -> None:
    """Wait for the other side, and connect the factory's protocol to it. Raises `Unreachable`."""
    token = digest("relay token", relay.channel).hex()
    splice = _Splice(f"please relay {token} for side {side.value}\n".encode(), factory)
    await connect(reactor, relay, Factory.forProtocol(lambda: splice), seconds)
    timer = reactor.callLater(seconds, splice.give_up)
    try:
        if not await splice.paired:
            raise Unreachable(Cause.HUNG_UP if timer.active() else Cause.UNATTENDED, relay)
    finally:
        if timer.active():
            timer.cancel()


class _HangUp(Protocol):
    transport: Any

    def connectionMade(self) -> None:
        self.transport.loseConnection()


async def check(reactor: Any, relay: Address) -> Cause | None:
    """Test a relay by meeting ourselves there, and give what is wrong with it, if anything."""
    trial, factory = relay._replace(channel=new_channel()), Factory.forProtocol(_HangUp)
    outcomes = await DeferredList(
        [
            Deferred.fromCoroutine(pair(reactor, trial, side, factory, CHECK_SECONDS))
            for side in Side
        ],
        consumeErrors=True,
    )
    for _, outcome in outcomes:
        if isinstance(outcome, Failure):
            if not isinstance(outcome.value, Unreachable):
                outcome.raiseException()
            cause: Cause = outcome.value.cause
            return Cause.HUNG_UP if cause is Cause.UNATTENDED else cause
    return None


async def accept_guests(
    reactor: Any,
    relay: Address,
    factory: IProtocolFactory,
    report: Callable[[Cause | None], object],
) -> NoReturn:
    """Keep one connection waiting for the next guest, until cancelled."""
    trouble: Cause | None = None
    while True:
        found = await check(reactor, relay)
        if (found is None) != (trouble is None):
            report(found)
        trouble = found
        while not trouble and await _take_guest(reactor, relay, factory):
            await deferLater(reactor, _GUEST_GAP_SECONDS)
        await deferLater(reactor, _RETRY_SECONDS)


async def _take_guest(reactor: Any, relay: Address, factory: IProtocolFactory) -> bool:
    """Whether the relay still works, with or without a guest."""
    try:
        await pair(reactor, relay, Side.HOST, factory, WAIT_SECONDS)
    except Unreachable as miss:
        return miss.cause is Cause.UNATTENDED
    return True
