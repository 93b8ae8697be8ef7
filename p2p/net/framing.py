"""Links over a byte stream: length-prefixed messages, heartbeats and limits."""

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IHandshakeListener, IReactorTime
from twisted.internet.protocol import connectionDone
from twisted.internet.task import LoopingCall
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from p2p.net.link import Link
from p2p.net.tls import peer_key
from p2p.room.messages import Message, Ping, read_message
from p2p.wire import MAX_BODY, Malformed, encode

MAX_FRAME = MAX_BODY + 1024
MAX_BACKLOG = 512
"""Messages waiting to be handled. Only careers and catching up send more than a few at once."""
MAX_BACKLOG_BYTES = 128 * 2**20
"""Received since the backlog was last empty."""
STRANGERS_FRAME = 8 * 1024
STRANGERS_BACKLOG = 4
BEAT_SECONDS = 3
MAX_PER_BEAT = 15_000
"""Messages. Bots that never pause stay far below it."""
SILENT_BEATS = 5


class FramedLink(Int32StringReceiver, Link):
    """`secured` fires with whether the peer proved a key, which `secure` reports."""

    MAX_LENGTH = MAX_FRAME
    transport: Any

    def __init__(self, clock: IReactorTime) -> None:
        Link.__init__(self)
        self.secured: Deferred[bool] = Deferred()
        self._most_waiting = MAX_BACKLOG
        self._bytes_waiting = 0
        self._closing = False
        self._fault: str | None = None
        self._heart = LoopingCall(self._beat)
        self._heart.clock = clock
        self._beats_to_close: int | None = None
        self._silent_beats = 0
        self._messages_this_beat = 0

    def connectionMade(self) -> None:
        self._heart.start(BEAT_SECONDS, now=False)

    def secure(self, key: bytes) -> None:
        self.key = key
        self.secured.callback(True)

    def set_admitted(self, is_admitted: bool) -> None:
        self.MAX_LENGTH = MAX_FRAME if is_admitted else STRANGERS_FRAME
        self._most_waiting = MAX_BACKLOG if is_admitted else STRANGERS_BACKLOG

    def dataReceived(self, data: bytes) -> None:
        self._silent_beats = 0  # a large frame on a slow line is not silence
        if not self._closing:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def stringReceived(self, string: bytes) -> None:
        if self._closing:  # frames that were already buffered keep arriving
            return
        self._messages_this_beat += 1
        self._bytes_waiting = len(string) + (self._bytes_waiting if self.backlog else 0)
        is_full = self.backlog >= self._most_waiting or self._bytes_waiting > MAX_BACKLOG_BYTES
        if is_full or self._messages_this_beat > MAX_PER_BEAT:
            self.abort("sent messages too quickly")
            return
        try:
            message = read_message(string)
        except Malformed:
            self.abort("sent something that is not a Dealerless message")
        else:
            if not isinstance(message, Ping):
                self._arrive(message)

    def lengthLimitExceeded(self, length: int) -> None:
        self.abort("sent a message that is too large")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._closing = True
        if self._heart.running:
            self._heart.stop()
        if not self.secured.called:
            self.secured.callback(False)
        self._lose(self._fault)

    def send(self, message: Message) -> None:
        if not self._closing:
            self.sendString(encode(message))  # type: ignore[no-untyped-call]

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._beats_to_close = 2
            self.transport.loseConnection()

    def abort(self, fault: str | None = None) -> None:
        if not self._closing:
            self._closing, self._fault = True, fault
            self.transport.abortConnection()

    def _beat(self) -> None:
        # Beats are counted, not seconds, so a machine that slept does not blame its peer at once.
        self._messages_this_beat = 0
        self._silent_beats += 1
        if self._beats_to_close is not None:
            self._beats_to_close -= 1
            if self._beats_to_close == 0:  # a TLS shutdown waits for an answer that may never come
                self.transport.abortConnection()
        elif self._silent_beats > SILENT_BEATS:
            self.abort()
        elif self.key:
            self.send(Ping())


@implementer(IHandshakeListener)
class TLSLink(FramedLink):
    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.setTcpNoDelay(True)

    def handshakeCompleted(self) -> None:
        if key := peer_key(self.transport.getHandle()):
            self.secure(key)
        else:
            self.abort("has no usable identity key")
