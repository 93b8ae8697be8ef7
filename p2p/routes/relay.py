"""Meeting at a stock `magic-wormhole-transit-relay`, when neither side can call the other.

The relay splices two connections that name the same token from different sides. It answers
"ok" to both, hangs up on any others that were waiting for that token, and from then on only
copies bytes, which are our TLS.
"""

import re
import secrets
from collections.abc import Callable
from enum import Enum
from typing import Any, NoReturn

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IProtocol, IProtocolFactory
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from p2p.fair.hashing import digest
from p2p.routes.address import CHANNEL_SIZE, Address, parse_address
from p2p.routes.advice import Unreached, Why
from p2p.routes.tcp import connect

DEFAULT_RELAY_PORT = 4001
CHECK_SECONDS = 5
WAIT_SECONDS = 20
"""A waiter may send nothing, so it is replaced before a router forgets it as idle."""
_RETRY_SECONDS = 1
_BREATH_SECONDS = 0.05
"""Between guests, so that nobody can make a host call its relay in a tight loop."""
_PAIRED = b"ok\n"


class Side(Enum):
    HOST = "0" * 16
    GUEST = "1" * 16


def parse_relay(typed: str) -> Address:
    """Also as magic-wormhole writes it, `tcp:HOST:PORT`. It has no channel yet."""
    text = re.sub(r"^\s*tcp:(?=.+:)", "", typed, flags=re.IGNORECASE)
    return parse_address(text, DEFAULT_RELAY_PORT)._replace(channel=b"")


def new_channel() -> bytes:
    return secrets.token_bytes(CHANNEL_SIZE)


def watchers_channel(channel: bytes) -> bytes:
    """Whoever knows a channel can crowd it, so a watch-only invite does not get the players'."""
    return digest("watchers' channel", channel)[:CHANNEL_SIZE]


class _Splice(Protocol):
    """Asks the relay for a partner, and then carries another protocol."""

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
    """Wait for the other side, and connect the factory's protocol to it. Raises `Unreached`."""
    token = digest("relay token", relay.channel).hex()
    splice = _Splice(f"please relay {token} for side {side.value}\n".encode(), factory)
    await connect(reactor, relay, Factory.forProtocol(lambda: splice), seconds)
    timer = reactor.callLater(seconds, splice.give_up)
    try:
        if not await splice.paired:
            raise Unreached(Why.HUNG_UP if timer.active() else Why.UNATTENDED, relay)
    finally:
        if timer.active():
            timer.cancel()


class _HangUp(Protocol):
    transport: Any

    def connectionMade(self) -> None:
        self.transport.loseConnection()


async def check(reactor: Any, relay: Address) -> Why | None:
    """What is wrong with a relay, found by meeting ourselves there."""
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
            if not isinstance(outcome.value, Unreached):
                outcome.raiseException()
            why: Why = outcome.value.why
            return Why.HUNG_UP if why is Why.UNATTENDED else why
    return None


async def attend(
    reactor: Any, relay: Address, factory: IProtocolFactory, report: Callable[[Why | None], object]
) -> NoReturn:
    """Keep one connection waiting for the next guest, until cancelled."""
    trouble: Why | None = None
    while True:
        found = await check(reactor, relay)
        if (found is None) != (trouble is None):
            report(found)
        trouble = found
        while not trouble and await _take_guest(reactor, relay, factory):
            await deferLater(reactor, _BREATH_SECONDS)
        await deferLater(reactor, _RETRY_SECONDS)


async def _take_guest(reactor: Any, relay: Address, factory: IProtocolFactory) -> bool:
    """Whether the relay still works, with or without a guest."""
    try:
        await pair(reactor, relay, Side.HOST, factory, WAIT_SECONDS)
    except Unreached as miss:
        return miss.why is Why.UNATTENDED
    return True
