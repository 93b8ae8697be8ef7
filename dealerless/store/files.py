"""Reading, writing and locking stored files, with errors that name the file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from dealerless.store.disk import Busy, Disk
from p2p.advice import Problem
from p2p.identity import tidy_name
from replays.logfile import MAX_LOG

S = TypeVar("S")
Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]

MAX_JSON = 4 * 2**20
_FORMAT = 1


class StoreError(Problem):
    """The message says which file, and what is wrong."""


class CannotOpen(StoreError):
    pass


class InUse(StoreError):
    """A match, a hero or a name is taken, as by another process."""


class Saved(Struct, kw_only=True):
    """Every JSON file gives its format's version."""

    format: int = _FORMAT


class Files:
    """The files under one folder of a disk."""

    def __init__(self, home: Path, disk: Disk | None = None) -> None:
        self.home = home.absolute()
        self.disk = disk or Disk()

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
