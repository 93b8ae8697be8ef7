"""One iroh stream as a Twisted transport. The stream and the protocol are on two threads."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import iroh
from twisted.internet.interfaces import IAddress, IProtocol, IProtocolFactory, ITransport
from twisted.internet.protocol import connectionDone
from zope.interface import implementer

_READ_SIZE = 64 * 1024
_FLUSH_SECONDS = 3


@implementer(IAddress)
class _ChangingAddress:
    """A connection moves between paths, so neither end has one address."""


@implementer(ITransport)
class IrohTransport:
    """Make it and `carry` it on asyncio's thread. Its other methods are for the reactor's."""

    disconnecting = False
    _protocol: IProtocol

    def __init__(self, reactor: Any, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        self._reactor = reactor
        self._connection = connection
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._ended = asyncio.Event()

    def write(self, data: bytes) -> None:
        self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        self.disconnecting = True
        self._loop.call_soon_threadsafe(self._outbox.put_nowait, None)

    def abortConnection(self) -> None:
        self._loop.call_soon_threadsafe(self._ended.set)

    def getPeer(self) -> IAddress:
        return _ChangingAddress()

    def getHost(self) -> IAddress:
        return _ChangingAddress()

    def setTcpNoDelay(self, enabled: bool) -> None:
        """QUIC never holds small writes back."""

    def is_direct(self) -> bool:
        return any(path.is_selected and path.is_ip for path in self._connection.paths())

    async def carry(
        self, factory: IProtocolFactory, on_connected: Callable[[], object] = lambda: None
    ) -> None:
        """Copy bytes to and from a new protocol, until either end hangs up."""

        def connect() -> None:
            protocol = factory.buildProtocol(self.getPeer())
            assert protocol
            self._protocol = protocol
            protocol.makeConnection(self)

        self._reactor.callFromThread(connect)
        on_connected()
        try:
            async with asyncio.TaskGroup() as group:
                copiers = [group.create_task(each) for each in (self._read(), self._send())]
                await self._ended.wait()
                for copier in copiers:
                    copier.cancel()
        finally:
            self._connection.close(0, b"")
            self._reactor.callFromThread(lambda: self._protocol.connectionLost(connectionDone))

    async def _read(self) -> None:
        stream, handled = self._stream.recv(), asyncio.Event()

        def deliver(data: bytes) -> None:
            try:
                self._protocol.dataReceived(data)
            finally:
                self._loop.call_soon_threadsafe(handled.set)

        with suppress(iroh.IrohError):
            while data := await stream.read(_READ_SIZE):
                handled.clear()
                self._reactor.callFromThread(deliver, data)
                await handled.wait()  # so that a flood waits at its sender, and not in our memory
        self._ended.set()

    async def _send(self) -> None:
        stream = self._stream.send()
        with suppress(iroh.IrohError, TimeoutError):
            while (data := await self._outbox.get()) is not None:
                await stream.write_all(data)
            await stream.finish()
            async with asyncio.timeout(_FLUSH_SECONDS):
                await stream.stopped()  # closing a connection drops what has not arrived
        self._ended.set()
