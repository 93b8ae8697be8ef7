"""A zip file seen as a read-only disk, so that a backup is read like any data folder."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from errno import ENOENT
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dealerless.store.disk import Disk, is_visible
from dealerless.store.files import StoreError
from replays.logfile import MAX_LOG

MAX_ARCHIVE = 2**30
"""Bytes, unpacked."""
MAX_ARCHIVE_JSON = 16 * 2**20
"""Of those, the bytes that are held in memory together."""
MAX_MEMBERS = 100_000


class ZipDisk(Disk):
    """Its files appear under `root`, which messages name. Raises `StoreError` for any damage."""

    def __init__(self, root: Path, packed: Path | bytes) -> None:
        self._root, self._packed = root, packed
        self._members: dict[Path, ZipInfo] = {}
        with self._explaining_damage():
            self._zip = ZipFile(BytesIO(packed) if isinstance(packed, bytes) else packed)
            check_size(self._zip.infolist(), str(root))
            for member in self._zip.infolist():
                name = member.filename.replace("\\", "/")  # as some Windows tools write it
                parts = PurePosixPath(name).parts
                if ".." in parts or name.startswith("/"):
                    raise BadZipFile
                if not name.endswith("/"):
                    self._members[root.joinpath(*parts)] = member

    def __reduce__(self) -> tuple[type, tuple[Path, Path | bytes]]:
        return ZipDisk, (self._root, self._packed)

    def close(self) -> None:
        self._zip.close()

    def find_home(self) -> Path:
        """The data folder inside. A tool that packs one again may put folders around it."""
        homes = {path.parent for path in self._members if path.name == "identity.json"}
        homes = homes or {path.parents[1] for path in self._members if _is_hero(path)}
        if len(homes) > 1:
            raise StoreError(f"{self._root} holds several backups. Unpack it, and choose one.")
        if not homes:
            raise self._damaged()
        return homes.pop()

    def exists(self, path: Path) -> bool:
        return path in self._members

    def list(self, folder: Path) -> list[Path]:
        inside = (path for path in self._members if path.is_relative_to(folder))
        return sorted(p for p in inside if all(map(is_visible, p.relative_to(folder).parts)))

    def read(self, path: Path, limit: int) -> bytes:
        """A stated size may be false. Only these methods, read this way, stop unpacking at it."""
        if (member := self._members.get(path)) is None:
            raise FileNotFoundError(ENOENT, "No such file")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self._damaged()
        with self._explaining_damage(), self._zip.open(member) as file:
            return file.read(min(member.file_size, limit) + 1)

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError) as error:
            raise self._damaged() from error

    def _damaged(self) -> StoreError:
        return StoreError(f"{self._root} is damaged, or is not a file that Dealerless made.")


def _is_hero(path: Path) -> bool:
    return path.parent.name == "heroes" and is_visible(path.name)


def check_size(members: list[ZipInfo], where: str) -> None:
    sizes = [member.file_size for member in members]
    in_json = sum(each.file_size for each in members if each.filename.endswith(".json"))
    if (
        sum(sizes) > MAX_ARCHIVE
        or max(sizes, default=0) > MAX_LOG
        or in_json > MAX_ARCHIVE_JSON
        or len(sizes) > MAX_MEMBERS
    ):
        raise StoreError(
            f"{where} is over a limit: {MAX_ARCHIVE >> 30} GB in all, {MAX_LOG >> 20} MB for one "
            f"file, {MAX_ARCHIVE_JSON >> 20} MB of JSON, or {MAX_MEMBERS:,} files."
        )
