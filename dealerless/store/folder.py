"""A player's files: their identity, their logs, and what resuming a match needs."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from dealerless.store.disk import Busy, Disk
from dealerless.store.host_settings import HostSettings
from p2p.advice import Problem
from p2p.identity import Name, tidy_name
from p2p.match.entries import Kind, Record
from p2p.match.header import Agreement
from p2p.wire import MAX_BODY
from replays.logfile import MAX_LOG, Log, pack_front, pack_record

S = TypeVar("S")
Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]

LOG_SUFFIX = ".dlog"
MAX_JSON = 4 * 2**20
_FORMAT = 1
_ROOM_TO_END = 2 * MAX_BODY
"""A full log can still take the evidence or the note that closes it."""


class StoreError(Problem):
    """The message says which file, and what is wrong."""


class CannotOpen(StoreError):
    pass


class InUse(StoreError):
    """A match, a hero or a name is taken, as by another process."""


class Saved(Struct, kw_only=True):
    """Every JSON file gives its format's version."""

    format: int = _FORMAT


class Profile(Saved, forbid_unknown_fields=True):
    name: Name
    seed: Hex32


class ResumeState(Saved, forbid_unknown_fields=True):
    """All that resuming a match needs besides its log. It is as private as a hand of cards."""

    seed: Hex32
    keep_hand: bool = False
    door: HostSettings | None = None
    """Set if this seat hosts."""
    addresses: tuple[str, ...] = ()
    """Where the host is, if another seat hosts."""
    bots: tuple[tuple[str, Hex32], ...] = ()
    """The kind and the seed of each other seat, in a match on this machine."""
    resigned: bool = False
    """Set before the resignation is sent, so that a crash cannot take it back."""


class Journal:
    """A log that this process alone is writing. A record is on the disk once `append` returns."""

    def __init__(self, store: "Store", path: Path, end: int) -> None:
        self.path = path
        self._store = store
        self._end = end

    def append(self, records: Sequence[Record]) -> None:
        data = b"".join(map(pack_record, records))
        grows = any(record.kind is Kind.ENTRY for record in records)
        if self._end + len(data) > MAX_LOG - (_ROOM_TO_END if grows else 0):
            raise StoreError(
                f"{self.path} has reached {MAX_LOG >> 20} MB, the limit for a log. "
                "The match can only be abandoned."
            )
        try:
            self._store.disk.write_at(self.path, self._end, data)
        except OSError as error:
            raise StoreError(
                f"Cannot write to {self.path}: {error.strerror}. Nothing unsaved was sent."
            ) from error
        self._end += len(data)

    def save_resume_state(self, ticket: ResumeState) -> None:
        self._store.save(self._store.resume_state_path(self.path), ticket)

    def load_resume_state(self) -> ResumeState:
        return self._store.load(self._store.resume_state_path(self.path), ResumeState)

    def save_resignation(self) -> None:
        self.save_resume_state(replace(self.load_resume_state(), resigned=True))

    def discard(self) -> None:
        """Only for a log with no entries. The log goes first, so none is left without a secret."""
        self._store.disk.remove(self.path)
        self.forget_resume_state()

    def forget_resume_state(self) -> None:
        self._store.disk.remove(self._store.resume_state_path(self.path))


class Store:
    def __init__(self, home: Path, disk: Disk | None = None) -> None:
        self.home = home.absolute()
        self.disk = disk or Disk()
        self.identity_path = self.home / "identity.json"

    def profile(self, default_name: str, new_name: str | None = None) -> Profile:
        """The player's name and key, made on first use. A damaged file is never replaced."""
        path = self.identity_path
        with self.lock("identity", "Another Dealerless is changing your identity.", wait=10):
            saved = self.load(path, Profile) if self.disk.exists(path) else None
            profile = saved or Profile(checked_name(default_name), secrets.token_hex(32))
            if new_name or not saved:
                profile.name = checked_name(new_name or profile.name)
                self.save(path, profile)
        return profile

    def load(self, path: Path, shape: type[S]) -> S:
        return read_saved(self.read(path, MAX_JSON), shape, str(path))

    def save(self, path: Path, value: Saved) -> None:
        self.write(path, msgspec.json.format(msgspec.json.encode(value), indent=1))

    def write(self, path: Path, data: bytes) -> None:
        try:
            self.disk.write_whole(path, data)
        except OSError as error:
            raise StoreError(f"Cannot write to {path}: {error.strerror}.") from error

    def read(self, path: Path, limit: int = MAX_LOG) -> bytes:
        try:
            return self.disk.read(path, limit)
        except OSError as error:
            raise CannotOpen(f"Cannot open {path}: {error.strerror}.") from error

    @contextmanager
    def lock(self, name: str, if_busy: str, wait: float = 0) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                stack.enter_context(self.disk.lock(self.home / "locks" / name, wait))
            except Busy:
                raise InUse(if_busy) from None
            yield

    def log_path(self, match: str) -> Path:
        return self.home / "matches" / f"{match[:16]}{LOG_SUFFIX}"

    def resume_state_path(self, log: Path) -> Path:
        return self.home / "secrets" / f"{log.stem}.json"

    def logs(self) -> list[Path]:
        return self.disk.list(self.home / "matches", LOG_SUFFIX)

    @contextmanager
    def lock_match(self, path: Path) -> Iterator[None]:
        with self.lock(path.stem, f"The match {path.stem[:8]} is open in another window."):
            yield

    @contextmanager
    def new_match(self, agreement: Agreement, ticket: ResumeState) -> Iterator[Journal]:
        """Save the secret and the header, before anything is signed."""
        path, front = self.log_path(agreement.match.hex()), pack_front(agreement.signed)
        with self.lock_match(path):
            if self.disk.exists(path):
                raise StoreError(f"The match {path.stem[:8]} has already begun.")
            journal = Journal(self, path, len(front))
            journal.save_resume_state(ticket)
            self.write(path, front)
            yield journal

    @contextmanager
    def reopen(self, path: Path) -> Iterator[tuple[Journal, Log, list[Record]]]:
        """A torn tail was never sent or shown, so the next record takes its place."""
        with self.lock_match(path):
            log = Log(self.read(path))
            records = list(log.records())
            yield Journal(self, path, log.end), log, records

    def find(self, typed: str) -> Path:
        """The log that a path, a match id or the start of one names."""
        start = typed.strip().lower()
        if os.path.exists(typed):  # noqa: PTH110 - unlike Path.exists, it takes any text
            return Path(typed)
        found = [path for path in self.logs() if start and path.stem.startswith(start[:16])]
        if len(found) > 1:
            ids = ", ".join(path.stem for path in found[:4])
            raise CannotOpen(f'"{typed}" starts the ids of {len(found)} matches, such as {ids}.')
        if not found:
            raise CannotOpen(
                f'"{typed}" is neither a file nor a saved match. "dealerless matches" lists those.'
            )
        return found[0]


def checked_name(typed: str) -> str:
    """A name that is saved unchecked could make a file that never opens again."""
    try:
        return tidy_name(typed)
    except ValueError as error:
        raise StoreError(str(error)) from error


def read_saved(data: bytes, shape: type[S], where: str) -> S:
    def decode(kind: Any) -> Any:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=kind)

    try:
        if decode(Saved).format > _FORMAT:
            raise StoreError(f"{where} is from a newer Dealerless. Upgrade to use it.")
        value: S = decode(shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StoreError(
            f"{where} is damaged ({error}). It was left as it is. Move it away, and then restore "
            "a backup if you have one."
        ) from error
    return value
