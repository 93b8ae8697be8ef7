"""Making and opening archives: zip files of one hero, or of a whole data folder."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Meta

from dealerless.store.careers import check_sheet
from dealerless.store.files import CannotOpen, Files, Saved, pack_saved
from dealerless.store.folder import Store
from dealerless.store.heroes import Hero, HeroStore, InAnotherMatch
from dealerless.store.logs import ID_LENGTH, LOG_SUFFIX
from dealerless.store.zip_disk import MAX_ARCHIVE, ZipDisk, check_size

TIMES_FILE = "times.json"


class Times(Saved):
    """When each match was last played, by its short id. A zip file's own times have no zone."""

    played: dict[str, Annotated[float, Meta(ge=0, le=2**32)]] = {}


def export_hero(heroes: HeroStore, name: str) -> bytes:
    hero = heroes.settled(heroes.find(name))
    heroes.check_logs(hero)
    check_sheet(heroes, hero)
    if hero.pending:
        raise InAnotherMatch(hero.name, hero.pending)
    paths = zip(hero.matches, heroes.log_paths(hero, hero.matches), strict=True)
    return _pack(heroes.store, [hero], {match[:ID_LENGTH]: path for match, path in paths})


def back_up(store: Store, heroes: Sequence[Hero]) -> bytes:
    return _pack(store, heroes, store.log_paths(), is_backup=True)


def _pack(
    store: Store, heroes: Sequence[Hero], logs: Mapping[str, Path], is_backup: bool = False
) -> bytes:
    packed, times = BytesIO(), Times()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        if is_backup:
            archive.writestr("identity.json", store.read(store.identity_path))
        for hero in heroes:
            archive.writestr(f"heroes/{hero.file_name}", pack_saved(hero))
        for match, path in logs.items():
            if is_backup and (secret := store.read_if_there(store.secret_path(match))):
                archive.writestr(f"secrets/{match}.json", secret)
            if is_backup and (secret := store.read_if_there(store.kept_secret_path(match))):
                archive.writestr(f"hands/{match}.json", secret)
            if (log := store.read_if_there(path)) is not None:
                archive.writestr(f"matches/{match}{LOG_SUFFIX}", log)
                times.played[match] = min(max(store.disk.modified(path), 0), 2**32)
        archive.writestr(TIMES_FILE, pack_saved(times))
        check_size(archive.infolist(), "The archive")
    return packed.getvalue()


@contextmanager
def open_archive(path: Path, sent: bytes | None = None) -> Iterator[Store]:
    """An archive, or the folder that it was unpacked to, as a store that is only read.

    If its bytes were `sent`, the path only names it.
    """
    if sent is None and path.is_dir():
        yield Store(path)
        return
    try:  # a pipe cannot be read in parts
        if sent is not None:
            disk = ZipDisk(Path("/", path.name).absolute(), sent)
        else:
            packed = path if path.is_file() else Files(path).read(path, MAX_ARCHIVE)
            disk = ZipDisk(path.absolute(), packed)
    except OSError as error:
        raise CannotOpen(f"Cannot open {path}: {error.strerror}.") from error
    with closing(disk):
        yield Store(disk.find_home(), disk)
