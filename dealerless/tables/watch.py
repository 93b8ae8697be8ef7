"""A spectator: the same referee as the players run, with no secret."""

from collections.abc import Sequence
from contextlib import ExitStack

from twisted.internet.defer import CancelledError, Deferred, DeferredQueue
from twisted.internet.task import deferLater

from dealerless.failures import Cheated, Failure
from dealerless.reports import names_of
from dealerless.screen import Seating
from dealerless.tables.player import Player
from dealerless.tables.waiting import explain
from engine.table import Knowledge
from p2p.advice import Resume
from p2p.errors import NetError, Refused
from p2p.match.endings import apply_ending
from p2p.match.entries import LogRecord, RecordKind, Signed
from p2p.match.header import BadHeader, read_header
from p2p.match.referee import Foul, Referee, Unsound
from p2p.match.replica import Update
from p2p.net.guest import addresses_of, ask_to_watch, pauses
from p2p.net.link import Inbox, Link, Lost
from p2p.net.messages import CallOff, Records, Seen, Start
from p2p.net.party import Wish
from p2p.net.vigil import Status
from p2p.routes.address import Address
from p2p.routes.invite import Invite
from replays.logfile import DamagedLog, pack_front


async def watch(player: Player, target: Invite | Address) -> None:
    """A person stays for as long as the table lasts. A program watches one match."""
    player.screen.notice("Reaching the table…")
    link = await ask_to_watch(player.network, player.me, target, player.screen.safety_phrase)
    player.screen.notice("You are a spectator. Waiting for the match…")
    if not isinstance(target, Invite):
        target = Invite(link.key, None, addresses_of(target))
    await _Spectator(player, target).follow(link)


class _Viewing(ExitStack):
    """One match. Its log is saved like any other, and is taken up where it stopped."""

    def __init__(self, player: Player, header: Signed, inbox: Inbox) -> None:
        super().__init__()
        store, agreement = player.store, read_header(header)
        if agreement.seat_of(player.me.key):
            raise Failure("You have a seat in that match.", Resume())
        path = store.log_path(agreement.match.hex())
        if not store.disk.exists(path):
            store.write(path, pack_front(header))
        self._journal, _, self._saved = self.enter_context(store.reopen(path))
        self._player = player
        self.referee = Referee(agreement)
        self.count = 0
        self.is_over = False
        self.seating = Seating(
            agreement, None, names_of(agreement), path, lambda wish: inbox.put((None, wish))
        )

    async def start(self) -> None:
        self._player.screen.started(self.seating)
        await self.take(self._saved, save=False)

    async def take(self, records: Sequence[LogRecord], save: bool = True) -> None:
        referee, screen = self.referee, self._player.screen
        ending = await self._player.runtime.offload(lambda: self._fold(records, save))
        due = None if referee.table.over or not referee.due else referee.due.seat
        if records:
            news = referee.take_news()
            screen.show(Update(news, referee.table, Knowledge(), None, due, referee.verified))
        if ending and not referee.table.over:
            raise Failure("The host has closed its copy of the match, with no result.")
        if ending or referee.due is None:
            self.finish()

    def finish(self) -> None:
        if self.referee.table.over and not self.is_over:
            self.is_over = True
            self._player.screen.finished(self.referee)

    def _fold(self, records: Sequence[LogRecord], save: bool) -> bool:
        """Says whether the log ends with a note, such as a resignation that nobody entered."""
        sound = []
        try:
            for record in records:
                if record.kind not in (RecordKind.ENTRY, RecordKind.EVIDENCE):
                    apply_ending(self.referee, record)
                    sound.append(record)
                    return True
                if not self.referee.receive(record.signed):
                    raise Unsound("repeats an earlier one")
                sound.append(LogRecord(RecordKind.ENTRY, record.signed))
        except Foul as foul:
            sound.append(LogRecord(RecordKind.EVIDENCE, record.signed))
            name = self.seating.names[foul.seat]
            raise Cheated(f"{name} cheated: their program {foul.deed}.", foul.seat) from foul
        except Unsound as error:
            raise Failure(f"The host sent an entry that {error}.") from error
        finally:
            self.count += len(sound)
            if save and sound:
                self._journal.append(sound)
        return False


class _Spectator:
    def __init__(self, player: Player, invite: Invite) -> None:
        self._player = player
        self._invite = invite
        self._inbox: Inbox = DeferredQueue()
        self._viewing: _Viewing | None = None
        self._seeking: Deferred[None] | None = None

    async def follow(self, link: Link) -> None:
        link.deliver_to(self._inbox)
        try:
            while True:
                source, item = await self._inbox.get()
                link = source or link
                if not await self._hear(link, item):
                    return
                viewing = self._viewing
                if viewing and isinstance(item, Start | Records):
                    link.send(Seen(viewing.referee.agreement.match, viewing.count))
                if viewing and viewing.is_over and not self._player.screen.is_watched:
                    return
        except (BadHeader, DamagedLog) as error:
            raise Failure(f"That match cannot be watched. {error}") from error
        finally:
            link.close()
            if self._seeking:
                self._seeking.cancel()
            if self._viewing:
                self._viewing.close()

    async def _hear(self, link: Link, item: object) -> bool:
        """Says whether to go on watching."""
        viewing = self._viewing
        match item:
            case Wish.LEAVE:
                return False
            case Exception():
                raise item
            case CallOff():
                raise Refused("The host is no longer letting you watch.")
            case Start(header) if not viewing or header != viewing.referee.agreement.signed:
                if viewing:
                    viewing.finish()
                    viewing.close()
                self._viewing = _Viewing(self._player, header, self._inbox)
                await self._viewing.start()
            case Records(records) if viewing and not viewing.is_over:
                await viewing.take(records)
            case Lost() if not viewing:
                raise NetError("The table closed before any match began.")
            case Lost() if viewing and viewing.referee.table.over:
                viewing.finish()
                self._player.screen.notice("The table has closed.")
                return False
            case Lost():
                self._seeking = Deferred.fromCoroutine(self._seek_host())
        return True

    async def _seek_host(self) -> None:
        player, clock = self._player, self._player.runtime.reactor
        self._tell(Status(no_host=True))
        started = clock.seconds()
        try:
            for pause in pauses():
                await deferLater(clock, pause)
                try:
                    phrase = player.screen.safety_phrase
                    link = await ask_to_watch(player.network, player.me, self._invite, phrase)
                except NetError as error:
                    waited = player.wait is not None and clock.seconds() - started > player.wait
                    if waited or isinstance(error, Refused):
                        self._inbox.put((None, error))
                        return
                else:
                    self._tell(Status())
                    link.deliver_to(self._inbox)
                    return
        except CancelledError:
            pass
        except Exception as error:
            self._inbox.put((None, error))

    def _tell(self, status: Status) -> None:
        self._player.screen.status(status, explain(status, {}, None))
