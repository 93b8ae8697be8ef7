"""The file system calls that the store makes, each safe against a crash at any moment."""

import os
import platform
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from filelock import FileLock, Timeout

DRAFT_SUFFIX = ".new"
SHARING_SECONDS = 5 if sys.platform == "win32" else 0

R = TypeVar("R")


class NewFile(NamedTuple):
    path: Path
    data: bytes
    modified: float | None = None
    """Its time, if not now."""


class Busy(Exception):
    """Another process holds the lock."""


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # network drives do not offer it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _sync_folder(path: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder to sync it
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _once_free(action: Callable[[], R]) -> R:
    """Windows refuses to replace or remove a file while another process, such as a virus scanner,
    reads it, and to open one while it is being replaced."""
    deadline = time.monotonic() + SHARING_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def is_visible(name: str) -> bool:
    """False for what other programs leave beside a file, such as macOS's `._*`, and for drafts."""
    return not name.startswith(".") and not name.endswith(DRAFT_SUFFIX)


class Disk:
    """The file system. Simulations put a faulty one in its place."""

    def exists(self, path: Path) -> bool:
        return path.exists()

    def list(self, folder: Path) -> list[Path]:
        """The files in a folder and below it, except for hidden ones and drafts."""
        found = []
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(filter(is_visible, folders))
            found += [Path(parent, name) for name in sorted(names) if is_visible(name)]
        return [path for path in found if path.is_file()]

    def modified(self, path: Path) -> float:
        return path.stat().st_mtime

    def identify(self, folder: Path) -> str:
        """It differs for any copy of the folder, on this machine or another."""
        return f"{platform.node()}/{folder.stat().st_ino}"

    def read(self, path: Path, limit: int) -> bytes:
        """A file's bytes, or enough of a huge one to show that it is over the limit."""
        parts, left = [], limit + 1
        with _once_free(lambda: path.open("rb")) as file:
            while part := file.read(min(left, 2**20)):  # `read` first allocates what is asked for
                parts.append(part)
                left -= len(part)
        return b"".join(parts)

    def write_whole(self, path: Path, data: bytes) -> None:
        """Write a file that only its owner can read. A crash leaves the old one or the new."""
        self.write_all([NewFile(path, data)])

    def write_all(self, files: Iterable[NewFile]) -> None:
        """Write each as a draft, and only then rename them in order, so a failure leaves none."""
        drafts: list[tuple[Path, Path]] = []
        try:
            for path, data, modified in files:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                descriptor, draft = tempfile.mkstemp(DRAFT_SUFFIX, ".", path.parent)
                drafts.append((Path(draft), path))
                with os.fdopen(descriptor, "wb") as file:
                    file.write(data)
                    _sync(file)
                if modified is not None:
                    os.utime(draft, (modified, modified))
            for written, path in drafts:
                _once_free(partial(written.replace, path))
                _sync_folder(path.parent)
        finally:
            for written, _ in drafts:
                written.unlink(missing_ok=True)

    def write_at(self, path: Path, offset: int, data: bytes) -> None:
        """Replace all that follows an offset. A crash may leave it torn, or filled with zeros."""
        with path.open("r+b") as file:
            file.truncate(offset)
            file.seek(offset)
            file.write(data)
            _sync(file)

    def remove(self, path: Path) -> None:
        _once_free(partial(path.unlink, missing_ok=True))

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
