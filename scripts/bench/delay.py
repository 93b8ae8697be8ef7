"""A proxy on loopback that makes a table seem far away."""

import socket
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep

LOOPBACK = "127.0.0.1"


def in_background(work: Callable[..., object], *arguments: object) -> None:
    Thread(target=work, args=arguments, daemon=True).start()


class DelayProxy:
    """Carries one connection to a port, and holds every byte for half a round trip."""

    def __init__(self, to_port: int, round_trip: float) -> None:
        self._round_trip = round_trip
        listener = socket.create_server((LOOPBACK, 0))
        self.port: int = listener.getsockname()[1]
        self.dialled_at = 0.0
        in_background(self._connect, listener, to_port)

    def _connect(self, listener: socket.socket, to_port: int) -> None:
        with listener, listener.accept()[0] as guest:
            self.dialled_at = monotonic()
            sleep(self._round_trip)  # TCP's own handshake, which loopback skips
            with socket.create_connection((LOOPBACK, to_port)) as host:
                in_background(self._carry, host, guest)
                self._carry(guest, host)

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        on_the_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        in_background(_deliver, on_the_way, sink)
        with suppress(OSError):
            while data := source.recv(1 << 16):
                on_the_way.put((monotonic() + self._round_trip / 2, data))
        on_the_way.put((0, b""))


def _deliver(on_the_way: SimpleQueue[tuple[float, bytes]], sink: socket.socket) -> None:
    with suppress(OSError):
        for due, data in iter(on_the_way.get, (0, b"")):
            sleep(max(due - monotonic(), 0))
            sink.sendall(data)
