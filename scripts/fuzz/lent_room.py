"""A real room that lends seats, and browsers for it, with no sockets, threads or real clock."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from dealerless.rooms.player import Player
from dealerless.rooms.session import RoomSession
from dealerless.runtime import Runtime
from dealerless.screens.base import Screen
from dealerless.store.folder import Store
from dealerless.store.home import load_identity
from dealerless.store.host_settings import HostSettings
from dealerless.store.journal import ResumeState
from dealerless.web.guests.site import GuestSite
from engine.registry import find_game
from p2p.net.sockets import Network
from p2p.room.commands import SetSeated
from p2p.room.host import HostRoom
from p2p.room.state import MatchTerms

R = TypeVar("R")
CODE = "k7m2qx9p4d"
HOST = "192.0.2.7:7374"


class _Unthreaded(Runtime):
    def offload(self, work: Callable[[], R]) -> Deferred[R]:
        return maybeDeferred(work)


class _Transport(StringTransport):
    def setTcpNoDelay(self, enabled: bool) -> None:
        pass


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class LentRoom(ExitStack):
    """Ann hosts it and sits out, so every seat is for her link."""

    def __init__(
        self,
        home: Path,
        game: str = "fps",
        seats: int = 2,
        url: str | None = None,
        clock: int | None = None,
    ) -> None:
        super().__init__()
        self.clock, self.store, rules = Clock(), Store(home), find_game(game)
        self.clock.advance(1_800_000_000)
        runtime, me = _Unthreaded(self.clock), load_identity(self.store, "Ann")
        player = Player(runtime, Network(self.clock), self.store, me, Screen())
        room = HostRoom(player.participant, MatchTerms.of(rules, rules.set_up(seats, {}), clock))
        place = ResumeState("", hosting=HostSettings(0))
        self.session = self.enter_context(RoomSession(player, room, place))
        self.session.driver.post(SetSeated(False))
        self.running = Deferred.fromCoroutine(self.session.run())
        self.site = GuestSite(player, self.session.for_lent_seats, CODE, url)
        self.callback(lambda: Deferred.fromCoroutine(self.site.close()))

    def connect(self) -> tuple[Any, StringTransport]:
        channel = self.site.factory.buildProtocol(None)
        transport = _Transport()  # type: ignore[no-untyped-call]
        if channel:
            channel.makeConnection(transport)
        return channel, transport

    def exchange(self, sent: bytes) -> bytes:
        """All that comes back on a connection of its own."""
        channel, transport = self.connect()
        channel.dataReceived(sent)
        self.clock.advance(0.1)
        channel.connectionLost(Failure(ConnectionDone()))
        return bytes(transport.value())


class Browser:
    def __init__(self, room: LentRoom, cookie: str = "", code: str = CODE) -> None:
        self.room, self.cookie, self.code = room, cookie, code

    def pack(self, method: str, path: str, body: bytes = b"", **headers: str | None) -> bytes:
        """As HTTP/1.0, whose answers are not cut into chunks. A header of None is left out."""
        usual = {"Host": HOST, "Origin": f"http://{HOST}", "Cookie": self.cookie}
        given = usual | {"Content-Length": str(len(body))} | headers
        lines = [f"{name}: {value}\r\n" for name, value in given.items() if value]
        path = path if path.startswith("/") else f"/{self.code}/{path}"
        return f"{method} {path} HTTP/1.0\r\n{''.join(lines)}\r\n".encode() + body

    def request(self, method: str, path: str, body: bytes = b"", **headers: str | None) -> Response:
        answer = self.room.exchange(self.pack(method, path, body, **headers))
        head, _, content = answer.partition(b"\r\n\r\n")
        status, *lines = head.decode().split("\r\n")
        found = {name: value for name, _, value in (line.partition(": ") for line in lines)}
        self.cookie = found.get("Set-Cookie", self.cookie).partition(";")[0]
        return Response(int(status.split()[1]), found, content)

    def ask(self, action: str, **details: object) -> Any:
        return json.loads(self.request("POST", action, json.dumps(details).encode()).body)

    def join(self, name: str) -> "Browser":
        self.ask("here")
        assert self.ask("join", name=name) == {"result": None}
        return self

    @property
    def state(self) -> Any:
        """What its page would be sent on loading."""
        first = self.request("GET", "feed").body.partition(b"\n")[0]
        return json.loads(first.removeprefix(b"data: "))["set"]
