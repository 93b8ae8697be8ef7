"""One match at a table: the replica, joined to its log, its peers and its player."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from engine.moves import IllegalMove, Move
from p2p.entries import Kind, Record
from p2p.net.errors import NetError
from p2p.net.link import Link, Lost
from p2p.net.messages import Append, Resign
from p2p.net.party import Party, Wish, departure
from p2p.referee import Foul, Unsound
from p2p.replica import Replica, Update

PATIENCE_SECONDS = 5
"""For what programs do unprompted at the end: enter a resignation, and sign the result."""

Offload = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Runs a function off the reactor's thread. Proofs and disk syncs take too long to run on it."""


class Choice(NamedTuple):
    """A player's answer to the prompt with this number."""

    number: int
    move: Move


class Outbox(Protocol):
    def append(self, records: Sequence[Record]) -> None:
        """Return only once the records would survive a power cut."""


class Stopped(NetError):
    """The match ended without a result."""


class _Timer(Enum):
    OUT_OF_PATIENCE = auto()


class Session:
    """Handles one thing at a time, and saves what it signs before sending or showing it."""

    def __init__(
        self,
        replica: Replica,
        party: Party,
        outbox: Outbox,
        show: Callable[[Update], None],
        clock: IReactorTime,
        offload: Offload,
    ) -> None:
        self._replica = replica
        self._party = party
        self._outbox = outbox
        self._show = show
        self._clock = clock
        self._offload = offload
        self._timer: IDelayedCall | None = None

    async def run(self) -> None:
        """Play until there is a result, signed by all if they will. Raises `Stopped`."""
        try:
            await self._advance(lambda: None)
            while not self._replica.finished:
                if self._replica.referee.table.over:
                    self._start_timer()
                if why := await self._handle(*await self._party.inbox.get()):
                    await self._advance(self._replica.give_up_waiting, then_speak=False)
                    if not self._replica.referee.table.over:
                        raise Stopped(why)
                    return
        finally:
            if self._timer and self._timer.active():
                self._timer.cancel()

    async def _handle(self, source: Link | None, item: object) -> str | None:
        """Says why, if the match cannot go on."""
        replica = self._replica
        match item:
            case Append(entry) if source:
                try:
                    await self._advance(lambda: replica.hear(entry), source)
                except Unsound as error:
                    return f"{source.name}'s program sent an entry that {error}."
            case Resign(note) if replica.hear_resignation(note):
                self._party.send(item, but_not_to=source)
                await self._advance(lambda: None)
            case Choice(number, move):
                await self._advance(lambda: self._choose(number, move))
            case Wish.RESIGN if not replica.referee.table.over:
                note = replica.resign()
                await self._advance(lambda: None)
                if not replica.referee.table.over:
                    self._party.send(Resign(note))
                    self._start_timer()
            case Lost() if source:
                return str(departure(source))
            case Wish.LEAVE:
                return "You left the table."
            case _Timer.OUT_OF_PATIENCE if self._timer:
                return "The other players stopped answering."
        return None

    def _choose(self, number: int, move: Move) -> None:
        # Screens offer only legal moves, so this is an answer that a resignation overtook.
        with suppress(IllegalMove):
            self._replica.choose(number, move)

    async def _advance(
        self, change: Callable[[], None], source: Link | None = None, then_speak: bool = True
    ) -> None:
        replica = self._replica

        def work() -> tuple[list[Record], Foul | None]:
            foul = None
            try:
                change()
                if then_speak:
                    replica.speak()
            except Foul as caught:
                foul = caught
            if records := replica.take_records():
                self._outbox.append(records)
            return records, foul

        records, foul = await self._offload(work)
        for index, record in enumerate(records):
            if record.kind is not Kind.RESIGNATION:
                self._party.send(Append(record.signed), source if index == 0 else None)
        if foul:
            name = replica.referee.agreement.header.seats[foul.seat - 1].name
            raise Stopped(
                f"{name} (seat {foul.seat}) cheated: their program {foul.deed}. "
                "The log keeps the proof."
            )
        if records and (update := replica.take_update()):
            self._show(update)

    def _start_timer(self) -> None:
        if self._timer is None:
            self._timer = self._clock.callLater(
                PATIENCE_SECONDS, self._party.post, _Timer.OUT_OF_PATIENCE
            )
