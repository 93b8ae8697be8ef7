"""Saving a room's matches in the player's data folder."""

import secrets
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import assert_never

from msgspec.structs import replace

from dealerless.rooms.hero_manager import HeroManager
from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.journal import Journal, ResumeState
from p2p.match.entries import LogRecord, RecordKind
from p2p.match.header import Agreement, BadHeader, read_header
from p2p.room.bots import bot_identity
from p2p.room.inputs import Input, LogOpened, PastLogRead
from p2p.room.outputs import (
    CloseLog,
    LogFate,
    OpenLog,
    ReadPastLog,
    ReplaceLog,
    Save,
    SaveRecords,
    SaveResignation,
)
from replays.logfile import DamagedLog, Log, pack_front


class MatchStorage:
    """One log is open at a time. Every method blocks, so call them off the reactor's thread."""

    def __init__(self, store: Store, me: bytes, heroes: HeroManager, template: ResumeState) -> None:
        self._store = store
        self._me = me
        self._heroes = heroes
        self.template = template
        """Each new match is saved with a copy that has a secret of its own."""
        self.bots: dict[bytes, tuple[str, str]] = {}
        """The kind and the seed of each bot that this program runs, by key."""
        self.resumable: Agreement | None = None
        """The open match, if it has a secret here to be resumed with."""
        self.log_paths: dict[bytes, Path] = {}
        self._journal: Journal | None = None
        self._open_files = ExitStack()
        self._in_use = Lock()
        self._is_closed = False

    def close(self) -> None:
        """A thread's work outlasts a cancelled wait for it, and must then write nothing."""
        with self._in_use:
            self._is_closed = True
            self._open_files.close()

    def add_bot(self, bot: str, seed: bytes) -> None:
        self.bots[bot_identity(seed, "").key] = bot, seed.hex()

    def save(self, output: Save) -> Input | None:
        with self._in_use:
            if self._is_closed:
                raise StoreError("The room has closed.")
            match output:
                case OpenLog(agreement, is_new):
                    return self._create(agreement) if is_new else self._reopen(agreement)
                case ReadPastLog(peer, match):
                    return PastLogRead(peer, match, self._read(match, peer.key))
                case SaveRecords(records):
                    self._open_journal.append(records)
                case ReplaceLog(agreement, records, forgets_secret):
                    self._heroes.unsettle(agreement)
                    if forgets_secret:
                        self._open_journal.forget_resume_state()
                        self.resumable = None
                    self._open_journal.replace(agreement.signed, records)
                case SaveResignation(note):
                    self._open_journal.save_resignation(note)
                case CloseLog(fate):
                    self._close_log(fate)
                case _:
                    assert_never(output)
        return None

    def take_up(
        self,
        agreement: Agreement,
        journal: Journal,
        records: list[LogRecord],
        state: ResumeState | None,
    ) -> LogOpened:
        """Go on writing a log that is already open."""
        self._journal, self.resumable = journal, agreement if state else None
        self.log_paths[agreement.match] = journal.path
        if state is None:
            return LogOpened(agreement, records)
        seed, has_moved = bytes.fromhex(state.seed), state.folder != self._folder
        return LogOpened(
            agreement, records, seed, state.keep_hand, state.resigned, state.resignation, has_moved
        )

    @property
    def _folder(self) -> str:
        return self._store.disk.identify(self._store.home)

    @property
    def _open_journal(self) -> Journal:
        assert self._journal is not None
        return self._journal

    def _create(self, agreement: Agreement) -> LogOpened:
        bots = tuple(
            self.bots[seat.key] for seat in agreement.header.seats if seat.key in self.bots
        )
        state = replace(
            self.template,
            seed=secrets.token_hex(32),
            bots=bots,
            resigned=False,
            resignation=None,
            folder=self._folder,
        )
        self._heroes.enter(agreement)
        journal = self._open_files.enter_context(self._store.new_match(agreement, state))
        return self.take_up(agreement, journal, [], state)

    def _reopen(self, agreement: Agreement) -> LogOpened:
        """For a match that is under way: to watch it, or to go back to a seat in it."""
        store = self._store
        path = store.log_path(agreement.match.hex())
        if not store.disk.exists(path):
            store.write(path, pack_front(agreement.signed))
        journal, _, records = self._open_files.enter_context(store.reopen(path))
        state = None
        is_open = all(record.kind is RecordKind.ENTRY for record in records)
        if is_open and store.disk.exists(store.secret_path(agreement.match.hex())):
            state = replace(
                journal.load_resume_state(), hosting=None, addresses=self.template.addresses
            )
            journal.save_resume_state(state)
            self._heroes.reenter(agreement)
        return self.take_up(agreement, journal, records, state)

    def _close_log(self, fate: LogFate) -> None:
        journal, self.resumable = self._open_journal, None
        if fate is LogFate.NEVER_BEGAN:
            journal.discard()
        if fate is not LogFate.UNDECIDED:
            self._heroes.settle()
        if fate is LogFate.ENDED:
            journal.forget_resume_state()
        self._journal = None
        self._open_files.close()

    def _read(self, match: bytes, reader: bytes) -> list[LogRecord]:
        """An earlier room's log is only for its players. A missing or damaged one is empty."""
        with suppress(StoreError, DamagedLog, BadHeader):
            path = self.log_paths.get(match) or self._store.log_path(match.hex())
            log = Log(self._store.read(path))
            if match in self.log_paths or reader in read_header(log.header).signers.values():
                return list(log.records())
        return []
