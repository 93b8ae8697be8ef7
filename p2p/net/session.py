"""One match at a table: the replica, joined to its log, its peers and its player."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

from twisted.internet.interfaces import IReactorTime

from engine.moves import IllegalMove, Move
from p2p.errors import FalseStart, NetError
from p2p.match.entries import LogRecord, RecordKind, ResignationNote, Signed
from p2p.match.referee import Foul, Overtaken, Unsound
from p2p.match.replica import Replica, Update
from p2p.net.guest import Trouble
from p2p.net.link import Link, Lost
from p2p.net.messages import Append, CaughtUp, Farewell, Have, Presence, Resign, Vote
from p2p.net.party import Arrived, Party, Wish, departure
from p2p.net.sync import Sync, batches
from p2p.net.vigil import Alarm, Status, Vigil

PATIENCE_SECONDS = 10
"""For what programs do unprompted at the end: enter a resignation, and sign the result."""

Offload = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Runs a function off the reactor's thread. Proofs and disk syncs take too long to run on it."""


class Choice(NamedTuple):
    """A player's answer to the prompt with this number."""

    number: int
    move: Move


class Outbox(Protocol):
    def append(self, records: Sequence[LogRecord]) -> None:
        """Return only once the records would survive a power cut."""


class Watcher(Protocol):
    def show(self, update: Update) -> None: ...

    def status(self, status: Status) -> None: ...

    def logged(self, records: Sequence[LogRecord]) -> None:
        """These are now saved, and the other seats have been sent them."""


class Stopped(NetError):
    """The match has no result, and its log is closed: it cannot be resumed."""

    def __init__(self, why: str, culprit: int | None = None) -> None:
        super().__init__(why)
        self.culprit = culprit


class Paused(NetError):
    """The match has no result yet, and can be resumed."""


class Session:
    """Handles one thing at a time, and saves what it signs before sending or showing it."""

    def __init__(
        self,
        replica: Replica,
        party: Party,
        outbox: Outbox,
        watcher: Watcher,
        clock: IReactorTime,
        offload: Offload,
        resumed: bool = False,
        wait: float | None = None,
        save_resignation: Callable[[ResignationNote], None] = lambda note: None,
    ) -> None:
        """After `wait` seconds without a seat it needs, it votes that seat out, or else pauses.

        A resignation has no place in the log until it is entered, so it is saved apart.
        """
        self._replica = replica
        self._referee = replica.referee
        self._party = party
        self._outbox = outbox
        self._watcher = watcher
        self._offload = offload
        self._wait = wait
        self._save_resignation = save_resignation
        self._sync = Sync(party, replica, resumed)
        self._vigil = Vigil(party, replica, clock)
        self._patience = Alarm(clock, party)
        self._waiting = Alarm(clock, party)
        self._waited_for: set[int] = set()
        self._status = Status()
        self._could_sign = False

    async def run(self) -> None:
        """Play until there is a result, or this seat is out. Raises `Paused` or `Stopped`."""
        party = self._party
        party.agreement = self._referee.agreement
        try:
            if not party.links:
                party.seek_host()
            await self._advance(show=True)
            while not await self._review():
                if await self._handle(*await party.inbox.get()):
                    return
        finally:
            party.stop_seeking()
            self._vigil.stop()
            self._patience.set(None)
            self._waiting.set(None)

    @property
    def is_exit_in_doubt(self) -> bool:
        return self._sync.is_exit_in_doubt

    async def _handle(self, source: Link | None, item: object) -> bool:
        """Says whether the session is over."""
        if source:
            await self._hear(source, item)
            return False
        match item:
            case Choice() if self._sync.may_sign:
                await self._advance(lambda: self._choose(item))
            case Wish.RESIGN if self._is_playing:
                note = self._replica.resign()
                await self._offload(partial(self._save_resignation, note))
                await self._advance()
                if self._is_playing:
                    self._sync.send(Resign(note))
            case Wish.REMOVE if self._status.can_remove:
                self._vigil.agree_to_remove(self._vigil.absent(self._status.overdue))
            case Wish.ABANDON if self._status.can_abandon:
                if not self._referee.position and not self._replica.resignations:
                    raise FalseStart("That match had not begun, so nothing is kept of it.")
                return await self._abandon("You closed the match as abandoned. It awards nothing.")
            case Wish.LEAVE:
                return await self._leave("You left the table.")
            case Trouble(is_disowned=True) if not self._referee.position:
                raise FalseStart("That match never began, and its host has a new table. Join that.")
            case Trouble(why):
                self._vigil.trouble = why
            case Exception():
                raise item
        return False

    async def _hear(self, source: Link, item: object) -> None:
        party, sync = self._party, self._sync
        match item:
            case Arrived():
                sync.meet(source)
                self._vigil.met(source)
            case Have():
                sync.answer(source, item)
            case CaughtUp():
                sync.heard_all_from(source)
            case Farewell():
                sync.hear_farewell(source)
            case Append(entries):
                await self._append(source, entries)
            case Resign(note) if self._replica.hear_resignation(note):
                sync.send(item, but_not_to=source)
                await self._advance()
            case Presence() | Vote():
                self._vigil.hear(source, item)
            case Lost(fault):
                sync.forget(source)
                if party.terms.local:
                    raise Paused(str(departure(source)))
                if party.detach(source):
                    self._vigil.trouble = str(departure(source)) if fault else ""
                    party.seek_host()

    async def _append(self, source: Link, entries: Sequence[Signed]) -> None:
        def hear() -> None:
            for signed in entries:
                self._replica.hear(signed)

        try:
            await self._advance(hear, source)
        except Unsound as error:
            if isinstance(error, Overtaken) and not self._party.is_host:
                await self._advance(self._replica.abandon, speak=False)
                raise Stopped("The others stopped waiting, and played on without you.") from None
            source.abort(f"sent an entry that {error}")

    async def _review(self) -> bool:
        """Do whatever has become possible, and say whether the session is over."""
        replica, sync, vigil = self._replica, self._sync, self._vigil
        while True:
            sync.excuse(vigil.excused)
            sync.tell_caught_up()
            if sync.may_sign and not self._could_sign:
                await self._advance(show=True)
            status = vigil.review(sync.may_sign)
            if not (sync.may_sign and (removal := vigil.removal())):
                break
            await self._advance(partial(replica.enter_removal, removal))
        # A seat whose resignation ends the game is still seated, to sign the result.
        is_seated = replica.seat in self._referee.dealer.seats or self._party.is_host
        is_out = replica.seat in self._referee.table.gone and not is_seated
        if is_out and sync.is_exit_in_doubt:
            sync.bid_farewell()
        elif is_out or replica.finished:
            return True
        if status != self._status:
            self._status = status
            self._watcher.status(status)
        ending = self._referee.table.over or is_out or (replica.has_resigned and self._is_playing)
        self._patience.set(PATIENCE_SECONDS if ending and not status.catching_up else None)
        self._time_the_wait(status)
        if self._patience.rang:
            return await self._leave("The others stopped answering.")
        if self._waiting.rang:
            if not status.can_remove:
                return await self._leave(f"Nobody came back in {self._wait:g} seconds.")
            vigil.agree_to_remove(self._waited_for)
            self._waiting.set(None)
            return await self._review()
        return False

    def _time_the_wait(self, status: Status) -> None:
        absent = self._vigil.absent(status.overdue)
        # Once we have voted, we wait only for players who are here, and they may take their time.
        has_voted = status.can_remove and status.unwanted == absent
        self._waited_for = set(absent) & self._waited_for if self._waiting.is_set else set(absent)
        self._waiting.set(self._wait if self._is_held_up(status) and not has_voted else None)

    @property
    def _is_playing(self) -> bool:
        return not self._referee.table.over and self._replica.seat in self._referee.dealer.seats

    def _is_held_up(self, status: Status) -> bool:
        due = self._referee.due
        needed = due is not None and due.seat in self._vigil.absent(status.overdue)
        return status.no_host or status.catching_up or needed

    @property
    def _has_outcome(self) -> bool:
        return bool(self._referee.table.over) or self._replica.seat in self._referee.table.gone

    async def _leave(self, why: str) -> bool:
        await self._advance(self._replica.give_up_waiting, speak=False)
        if self._has_outcome:
            return True
        raise Paused(why)

    async def _abandon(self, why: str) -> bool:
        await self._advance(self._replica.abandon, speak=False)
        if self._has_outcome:
            return True
        raise Stopped(why)

    def _choose(self, choice: Choice) -> None:
        # Screens offer only legal moves, so this is an answer that a resignation overtook.
        with suppress(IllegalMove):
            self._replica.choose(*choice)

    async def _advance(
        self,
        change: Callable[[], None] = lambda: None,
        source: Link | None = None,
        speak: bool = True,
        show: bool = False,
    ) -> None:
        """Make a change, sign what is then owed, save it all, and only then send and show it."""
        replica, may_sign = self._replica, self._sync.may_sign
        heard = 0

        def work() -> tuple[list[LogRecord], Foul | Unsound | None]:
            nonlocal heard
            refusal = None
            try:
                change()
            except (Foul, Unsound) as error:
                refusal = error
            records = replica.take_records()
            heard = len(records) if source else 0
            if speak and may_sign and not isinstance(refusal, Foul):
                replica.speak()
            if records := records + replica.take_records():
                self._outbox.append(records)
            return records, refusal

        records, refusal = await self._offload(work)
        self._could_sign = may_sign
        for group, skipped in ((records[:heard], source), (records[heard:], None)):
            signed = [
                each.signed
                for each in group
                if each.kind in (RecordKind.ENTRY, RecordKind.EVIDENCE)
            ]
            for batch in batches(signed):
                self._sync.send(batch, but_not_to=skipped)
        self._watcher.logged(records)
        if isinstance(refusal, Foul):
            name = self._referee.agreement.header.seats[refusal.seat - 1].name
            raise Stopped(
                f"{name} (seat {refusal.seat}) cheated: their program {refusal.deed}. "
                "The log keeps the proof.",
                refusal.seat,
            )
        if (records or show) and (update := replica.take_update()):
            self._watcher.show(update if may_sign else update._replace(prompt=None))
        if refusal:
            raise refusal
