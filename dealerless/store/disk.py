"""The few things that the store asks of a disk, each safe against a crash at any moment."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout


class Busy(Exception):
    """Another process holds the lock."""


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # network drives do not offer it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


class Disk:
    """The real one. Simulations put a faulty one in its place."""

    def exists(self, path: Path) -> bool:
        return path.exists()

    def list(self, folder: Path, suffix: str) -> list[Path]:
        return sorted(folder.glob(f"*{suffix}"))

    def read(self, path: Path, limit: int) -> bytes:
        """A file's bytes, or enough of a huge one to show that it is over the limit."""
        with path.open("rb") as file:
            return file.read(limit + 1)

    def write_whole(self, path: Path, data: bytes) -> None:
        """Write a file that only its owner can read. A crash leaves the old one or the new."""
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.new")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            _sync(file)
        draft.replace(path)
        if os.name == "posix":  # Windows cannot open a folder to sync it
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def write_at(self, path: Path, offset: int, data: bytes) -> None:
        """Replace all that follows an offset. A crash may leave it torn, or filled with zeros."""
        with path.open("r+b") as file:
            file.truncate(offset)
            file.seek(offset)
            file.write(data)
            _sync(file)

    def remove(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    @contextmanager
    def lock(self, path: Path, wait: float = 0) -> Iterator[None]:
        """Held until the block ends or the process dies. Raises `Busy`."""
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(path, thread_local=False)  # one thread may take it, and another free it
        try:
            lock.acquire(timeout=wait)
        except Timeout:
            raise Busy from None
        try:
            yield
        finally:
            lock.release()
