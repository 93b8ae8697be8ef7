"""Reading, writing and locking stored files, with errors that name the file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from dealerless.failures import BadUsage
from dealerless.store.disk import Busy, Disk, NewFile
from p2p.advice import Problem
from p2p.identity import tidy_name
from replays.logfile import MAX_LOG

S = TypeVar("S")
Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]

MAX_JSON = 4 * 2**20
_FORMAT = 1


class StoreError(Problem):
    """The message says which file, and what is wrong."""


class CannotOpen(StoreError, BadUsage):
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
        self.write(path, pack_saved(value))

    def write(self, path: Path, data: bytes) -> None:
        try:
            self.disk.write_whole(path, data)
        except OSError as error:
            raise StoreError(f"Cannot write to {path}: {error.strerror}.") from error

    def write_all(self, files: Iterable[NewFile]) -> None:
        """Write all of these files, or else none."""
        try:
            self.disk.write_all(files)
        except OSError as error:
            raise StoreError(f"Cannot write to {self.home}: {error.strerror}.") from error

    def read_if_there(self, path: Path, limit: int = MAX_LOG) -> bytes | None:
        """For a file that another process may remove at any moment."""
        try:
            return self.read(path, limit)
        except CannotOpen as error:
            if isinstance(error.__cause__, FileNotFoundError):
                return None
            raise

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
            except OSError as error:
                raise StoreError(f"Cannot write to {self.home}: {error.strerror}.") from error
            yield


def typed_path(typed: str) -> Path:
    """A path as a user gave it. A shell leaves a quoted `~` unexpanded."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's own raises for `~odd name`


def checked_name(typed: str) -> str:
    """A name that is saved unchecked could make a file that never opens again."""
    try:
        return tidy_name(typed)
    except ValueError as error:
        raise StoreError(str(error)) from error


def pack_saved(value: Saved) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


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
