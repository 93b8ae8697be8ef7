"""A player's files: their identity, their logs, and the secrets of unfinished matches."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec
from filelock import FileLock
from msgspec import Meta, Struct

from p2p.entries import Record
from p2p.header import Agreement, Name
from replays.logfile import MAX_LOG, pack_front, pack_record

_SUFFIX = ".dlog"


class StoreError(Exception):
    """The message says which file, and what is wrong."""


class CannotOpen(StoreError):
    pass


class Profile(Struct, forbid_unknown_fields=True):
    format: int
    name: Name
    seed: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Journal:
    """A log being written. A record is on the disk by the time `append` returns."""

    def __init__(self, path: Path, file: BinaryIO, secret_path: Path, seed: bytes) -> None:
        self.path = path
        self.seed = seed
        self._file = file
        self._secret_path = secret_path

    def append(self, records: Sequence[Record]) -> None:
        self._file.write(b"".join(map(pack_record, records)))
        self._file.flush()
        os.fsync(self._file.fileno())

    def forget_secret(self) -> None:
        self._secret_path.unlink(missing_ok=True)


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home.absolute()
        self._logs = self.home / "matches"
        self._identity = self.home / "identity.json"

    @property
    def is_new(self) -> bool:
        return not self._identity.exists()

    def profile(self, default_name: str, new_name: str | None = None) -> Profile:
        """The player's name and key, made on first use. A damaged file is never replaced."""
        path = self._identity
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            saved = _read_profile(path) if path.exists() else None
            profile = saved or Profile(1, default_name, secrets.token_hex(32))
            if new_name or not saved:
                profile.name = new_name or profile.name
                write_whole(path, msgspec.json.encode(profile))
        return profile

    @contextmanager
    def new_match(self, agreement: Agreement) -> Iterator[Journal]:
        """Save a fresh secret and the header, before anything is signed."""
        match = agreement.match.hex()
        secret_path = self.home / "secrets" / match
        path = self._logs / f"{match[:16]}{_SUFFIX}"
        seed = secrets.token_bytes(32)
        write_whole(secret_path, seed)
        write_whole(path, pack_front(agreement.signed))
        with path.open("ab") as file:
            yield Journal(path, file, secret_path, seed)

    def logs(self) -> list[Path]:
        return sorted(self._logs.glob(f"*{_SUFFIX}"))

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


def read_file(path: Path, limit: int = MAX_LOG) -> bytes:
    """A file's bytes, or enough of a huge one to show that it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise CannotOpen(f"Cannot open {path}: {error.strerror}.") from error


def write_whole(path: Path, data: bytes) -> None:
    """Write a file that only its owner can read. A crash leaves all of it or none."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":  # Windows cannot open a folder to sync it
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _read_profile(path: Path) -> Profile:
    try:
        profile = msgspec.json.decode(path.read_bytes(), type=Profile)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StoreError(
            f"Your identity file {path} is damaged or from a newer Dealerless ({error}). "
            "Restore it from a backup, or move it away to start with a new key."
        ) from error
    if profile.format != 1:
        raise StoreError(f"Your identity file {path} needs a newer Dealerless.")
    return profile
