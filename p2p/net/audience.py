"""A host's spectators. Each is sent more only when it asks, so none can slow the players."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from twisted.internet import defer
from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IReactorTime

from p2p.fair.hashing import digest
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement
from p2p.net.link import Link, Lost
from p2p.net.messages import CallOff, Records, Seen, Start
from p2p.net.sync import one_frame
from p2p.routes.invite import SECRET_SIZE

MAX_SPECTATORS = 64
FAREWELL_SECONDS = 10


def watching_secret(secret: bytes) -> bytes:
    """For a watch-only invite. The seat invite's secret cannot be worked out from it."""
    return digest("watching", secret)[:SECRET_SIZE]


@dataclass
class _Reel:
    """One match's public records. Only spectators who are still on it keep an old one alive."""

    agreement: Agreement
    records: list[LogRecord]
    following: "_Reel | None" = None


@dataclass
class _Spectator:
    link: Link
    reel: _Reel | None = None
    sent: int = 0
    is_ready: bool = False

    @property
    def is_level(self) -> bool:
        reel = self.reel
        return not reel or (self.is_ready and not reel.following and self.sent >= len(reel.records))


class Audience:
    def __init__(
        self, clock: IReactorTime, changed: Callable[[], None], room: int = MAX_SPECTATORS
    ) -> None:
        self._clock = clock
        self._changed = changed
        self._room = room
        self._spectators: dict[bytes, _Spectator] = {}
        self._refused: set[bytes] = set()
        self._reel: _Reel | None = None
        self._all_level: Deferred[None] | None = None

    @property
    def names(self) -> dict[bytes, str]:
        return {key: each.link.name for key, each in self._spectators.items()}

    def has_room_for(self, key: bytes) -> bool:
        return key not in self._refused and len(self._spectators.keys() | {key}) <= self._room

    def admit(self, link: Link) -> None:
        old, self._spectators[link.key] = self._spectators.get(link.key), _Spectator(link)
        if old:
            old.link.abort()
        Deferred.fromCoroutine(self._serve(self._spectators[link.key]))
        self._changed()

    def refuse(self, key: bytes) -> None:
        self._refused.add(key)
        if spectator := self._spectators.get(key):
            spectator.link.send(CallOff("The host is no longer letting you watch."))
            spectator.link.close()

    def begin(self, agreement: Agreement, records: Sequence[LogRecord] = ()) -> None:
        reel = _Reel(agreement, list(records))
        if self._reel:
            self._reel.following = reel
        self._reel = reel
        self._feed_all()

    def extend(self, records: Sequence[LogRecord]) -> None:
        if self._reel and records:
            self._reel.records += records
            self._feed_all()

    async def close(self) -> None:
        """Hang up, once everyone has caught up or `FAREWELL_SECONDS` have passed."""
        self._room, self._changed = 0, lambda: None
        try:
            if not all(each.is_level for each in self._spectators.values()):
                self._all_level = Deferred()
                with suppress(defer.TimeoutError):
                    await self._all_level.addTimeout(FAREWELL_SECONDS, self._clock)
        finally:
            links = [each.link for each in self._spectators.values()]
            for link in links:
                link.close()
        await DeferredList([link.when_lost() for link in links], consumeErrors=True)

    async def _serve(self, spectator: _Spectator) -> None:
        link = spectator.link
        self._feed(spectator)
        while not isinstance(seen := await link.next_message(), Lost):
            reel = spectator.reel
            if isinstance(seen, Seen) and reel and seen.match == reel.agreement.match:
                # Never backwards: asking again must not fill our buffers again.
                spectator.sent, spectator.is_ready = max(spectator.sent, seen.count), True
                self._feed(spectator)
                self._check_level()
        if self._spectators.get(link.key) is spectator:
            del self._spectators[link.key]
            self._changed()
            self._check_level()

    def _feed_all(self) -> None:
        for spectator in list(self._spectators.values()):
            self._feed(spectator)

    def _feed(self, spectator: _Spectator) -> None:
        reel, start = spectator.reel, spectator.sent
        if reel and not spectator.is_ready:
            return
        if reel and start < len(reel.records):
            records = reel.records
            spectator.sent += one_frame(records[at].signed for at in range(start, len(records)))
            spectator.is_ready = False
            spectator.link.send(Records(tuple(records[start : spectator.sent])))
        elif following := reel.following if reel else self._reel:
            spectator.reel, spectator.sent, spectator.is_ready = following, 0, False
            spectator.link.send(Start(following.agreement.signed))

    def _check_level(self) -> None:
        waiting = self._all_level
        if waiting and not waiting.called and all(s.is_level for s in self._spectators.values()):
            waiting.callback(None)
