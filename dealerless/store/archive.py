"""Moving to another machine: a zip file of one hero, or of everything.

Nothing is written until the whole archive has been checked, and nothing newer is overwritten.
"""

import re
import zlib
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dealerless.store.files import StoreError, checked_name, read_saved
from dealerless.store.folder import Profile, Store
from dealerless.store.heroes import Hero, HeroStore
from dealerless.store.journal import ResumeState
from engine.words import fold
from replays.audit import Verdict, audit
from replays.career import BadCareer, read_career
from replays.logfile import MAX_LOG, DamagedLog, Log

MAX_ARCHIVE = 2**30
"""Bytes, unpacked."""
MAX_MEMBERS = 100_000
_MEMBER = re.compile(
    r"identity\.json|(heroes|secrets)/[0-9a-f]{16}\.json|matches/[0-9a-f]{16}\.dlog"
)

Members = dict[str, bytes]


def export_hero(heroes: HeroStore, hero: Hero) -> bytes:
    if hero.pending:
        raise StoreError(
            f"{hero.name} is in the unfinished match {hero.pending[:8]}. End that first, or move "
            'everything with "dealerless backup".'
        )
    return _pack(heroes.store, [heroes.path(hero), *map(heroes.store.log_path, hero.matches)])


def back_up(store: Store) -> bytes:
    folders = ("heroes", ".json"), ("secrets", ".json"), ("matches", ".dlog")
    paths = [
        path for name, suffix in folders for path in store.disk.list(store.home / name, suffix)
    ]
    return _pack(store, [store.identity_path, *paths])


def _pack(store: Store, paths: Iterable[Path]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path in paths:
            if _MEMBER.fullmatch(name := path.relative_to(store.home).as_posix()):
                archive.writestr(name, store.read(path))
        _check_size(archive.infolist(), "The archive")
    return packed.getvalue()


def unpack(data: bytes, where: str) -> Members:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            _check_size(members, where)
            if not members:
                raise BadZipFile
            return {member.filename: _read_member(archive, member) for member in members}
    except (BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError) as error:
        raise StoreError(f"{where} is damaged, or is not a file that Dealerless made.") from error


def _check_size(members: list[ZipInfo], where: str) -> None:
    sizes = [member.file_size for member in members]
    if sum(sizes) > MAX_ARCHIVE or max(sizes, default=0) > MAX_LOG or len(sizes) > MAX_MEMBERS:
        raise StoreError(
            f"{where} is over a limit: {MAX_ARCHIVE >> 30} GB in all, {MAX_LOG >> 20} MB for one "
            f"file, or {MAX_MEMBERS:,} files."
        )


def _read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    """A stated size may be false. Only these methods, read this way, stop unpacking at it."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    if not _MEMBER.fullmatch(member.filename):
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def import_hero(heroes: HeroStore, members: Members, name: str | None) -> Hero:
    found = _heroes_in(members)
    if len(found) != 1 or "identity.json" in members or found[0].pending:
        raise StoreError('That is not an exported hero. For a backup, use "dealerless restore".')
    (hero,) = found
    logs = {each: members.get(each, b"") for each in map(_log_name, hero.matches)}
    _check_career(hero, (_to_keep(heroes.store, *each) for each in logs.items()))
    hero.name = checked_name(name or hero.name)
    if (namesake := heroes.look_up(hero.name)) and namesake.seed != hero.seed:
        raise StoreError(f'You already have another hero called "{hero.name}". Add --name.')
    _merge(heroes, [hero], logs)
    return next(each for each in heroes.survey()[0] if each.seed == hero.seed)


def _to_keep(store: Store, name: str, theirs: bytes) -> bytes:
    """Two seats' logs of one match can end differently, and a machine keeps its own."""
    path = store.home / name
    ours = _whole_records(store.read(path)) if store.disk.exists(path) else b""
    return theirs if theirs.startswith(ours) else ours


def _check_career(hero: Hero, logs: Iterable[bytes]) -> None:
    try:
        chapters = read_career(hero.identity.key, logs)
    except BadCareer as error:
        raise StoreError(f"{hero.name} cannot be imported. {error}") from error
    matches = [chapter.agreement.match.hex() for chapter in chapters]
    sheet, kind = (chapters[-1].sheet, chapters[-1].kind) if chapters else (None, hero.kind)
    if (hero.matches, hero.sheet, hero.kind) != (matches, sheet, kind):
        raise StoreError(f"{hero.name} cannot be imported: the sheet does not match the logs.")


def restore(heroes: HeroStore, members: Members, replace_identity: bool) -> None:
    store = heroes.store
    if "identity.json" not in members:
        raise StoreError('That is not a backup. For one hero, use "dealerless heroes import".')
    profile = read_saved(members["identity.json"], Profile, "The backup's identity")
    current = (
        store.load(store.identity_path, Profile) if store.disk.exists(store.identity_path) else None
    )
    displaced = current if current and current.seed != profile.seed else None
    if displaced and store.logs() and not replace_identity:
        raise StoreError(
            "This machine has already played under another key. Add --replace-identity to use "
            "the backup's key. The present one will be kept in a file beside it."
        )
    if displaced and (busy := next((each for each in heroes.survey()[0] if each.pending), None)):
        raise StoreError(
            f"{busy.name} is in an unfinished match that only the present key can end. First use "
            '"dealerless resume", with --abandon to close it. Nothing was changed.'
        )
    _merge(heroes, _heroes_in(members), members)
    if displaced:
        spare = store.identity_path.with_suffix(f".{zlib.crc32(displaced.seed.encode()):08x}.json")
        store.save(spare, displaced)
    if displaced or not current:
        store.save(store.identity_path, profile)


def _heroes_in(members: Members) -> list[Hero]:
    found = []
    for name in (name for name in members if name.startswith("heroes/")):
        hero = read_saved(members[name], Hero, f"The archive's {name}")
        if name != f"heroes/{hero.file_name}":
            raise StoreError(f"The archive's {name} is damaged: it holds another hero's key.")
        if hero.pending and _log_name(hero.pending) not in members:  # that match never began
            hero.pending = None
        hero.name = checked_name(hero.name)
        found.append(hero)
    return found


def _log_name(match: str) -> str:
    return f"matches/{match[:16]}.dlog"


def _merge(heroes: HeroStore, incoming: list[Hero], members: Members) -> None:
    store = heroes.store
    present, faults = heroes.survey()
    if faults:
        raise faults[0]
    with ExitStack() as locks:
        by_seed = {hero.seed: hero for hero in present}
        newer = []
        for hero in incoming:
            own = by_seed.get(hero.seed)
            if own is None or _is_ahead(hero, locks.enter_context(heroes.hold(own))):
                newer.append(hero)
        files = _newer_files(store, members, locks)
        for path, data in files.items():
            store.write(path, data)
        for hero in newer:
            taken = {fold(each.name) for each in heroes.survey()[0] if each.seed != hero.seed}
            suffix = f" {hero.identity.key.hex()[:4]}" if fold(hero.name) in taken else ""
            heroes.save_as(hero, hero.name[:59] + suffix if suffix else hero.name)


def _is_ahead(hero: Hero, own: Hero) -> bool:
    theirs, ours = ([*each.matches, *filter(None, [each.pending])] for each in (hero, own))
    if theirs[: len(ours)] != ours[: len(theirs)]:
        raise StoreError(
            f"{own.name} has played different matches here and there, and a hero has one history. "
            "Nothing was changed."
        )
    return len(theirs) > len(ours)


def _newer_files(store: Store, members: Members, locks: ExitStack) -> dict[Path, bytes]:
    """Tickets and logs that this machine lacks, or holds only the start of."""
    files = {}
    for name in (name for name in members if name.startswith("matches/")):
        path, data = store.home / name, members[name]
        ours = _whole_records(store.read(path)) if store.disk.exists(path) else None
        theirs = _whole_records(data)
        if ours and not theirs.startswith(ours):
            continue
        ticket = store.resume_state_path(path)
        saved = members.get(ticket.relative_to(store.home).as_posix())
        if saved and not store.disk.exists(ticket):
            read_saved(saved, ResumeState, f"The archive's secret for {path.stem}")
            files[ticket] = saved
        if ours is None:
            files[path] = data
        elif len(theirs) > len(ours):
            locks.enter_context(store.lock_match(path))
            if audit(data).verdict is Verdict.CORRUPT:
                raise StoreError(f"The archive's {name} is corrupt. Nothing was changed.")
            files[path] = data
    return files


def _whole_records(data: bytes) -> bytes:
    """A log up to its first torn or damaged record."""
    log = None
    with suppress(DamagedLog):
        log = Log(data)
        deque(log.records(), maxlen=0)
    return data[: log.end] if log else b""
