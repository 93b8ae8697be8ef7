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
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from engine.words import fold
from replays.career import BadCareer, read_career
from replays.heroes import Hero, HeroStore
from replays.logfile import MAX_LOG, DamagedLog, Log
from replays.store import Profile, Store, StoreError, Ticket, read_saved

MAX_ARCHIVE = 2**30
_MEMBER = re.compile(
    r"identity\.json|(heroes|secrets)/[0-9a-f]{16}\.json|matches/[0-9a-f]{16}\.dlog"
)

Members = dict[str, bytes]


def export_hero(heroes: HeroStore, hero: Hero) -> bytes:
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
    return packed.getvalue()


def unpack(data: bytes, where: str) -> Members:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            sizes = [member.file_size for member in members]
            if sum(sizes) > MAX_ARCHIVE or max(sizes, default=0) > MAX_LOG:
                raise StoreError(f"{where} is over the limit of {MAX_ARCHIVE >> 30} GB.")
            if not members or not all(_MEMBER.fullmatch(each.filename) for each in members):
                raise BadZipFile
            return {member.filename: archive.read(member) for member in members}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise StoreError(f"{where} is damaged, or is not a file that Dealerless made.") from error


def import_hero(heroes: HeroStore, members: Members, name: str | None) -> Hero:
    found = _heroes_in(members)
    if len(found) != 1 or "identity.json" in members:
        raise StoreError('That is not an exported hero. For a backup, use "dealerless restore".')
    (hero,) = found
    logs = [members.get(f"matches/{match[:16]}.dlog", b"") for match in hero.matches]
    try:
        chapters = read_career(hero.identity.key, logs)
    except BadCareer as error:
        raise StoreError(f"{hero.name} cannot be imported. {error}") from error
    if hero.sheet != (chapters[-1].sheet if chapters else None):
        raise StoreError(f"{hero.name} cannot be imported: the sheet does not match the logs.")
    hero.name = name or hero.name
    if (namesake := heroes.look_up(hero.name)) and namesake.seed != hero.seed:
        raise StoreError(f'You already have another hero called "{hero.name}". Add --name.')
    _merge(
        heroes,
        [hero],
        {f"matches/{m[:16]}.dlog": log for m, log in zip(hero.matches, logs, strict=True)},
    )
    return hero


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
    _merge(heroes, _heroes_in(members), members)
    if displaced:
        spare = store.identity_path.with_suffix(f".{zlib.crc32(displaced.seed.encode()):08x}.json")
        store.save(spare, displaced)
    if displaced or not current:
        store.save(store.identity_path, profile)


def _heroes_in(members: Members) -> list[Hero]:
    names = (name for name in members if name.startswith("heroes/"))
    return [read_saved(members[name], Hero, f"The archive's {name}") for name in names]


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
            store.disk.write_whole(path, data)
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
    for name, data in members.items():
        path = store.home / name
        if not name.startswith("matches/"):
            continue
        if store.disk.exists(path):
            ours, theirs = _whole_records(store.read(path)), _whole_records(data)
            if len(theirs) <= len(ours) or not theirs.startswith(ours):
                continue
            locks.enter_context(store.lock_match(path))
        ticket = store.ticket_path(path)
        if saved := members.get(ticket.relative_to(store.home).as_posix()):
            read_saved(saved, Ticket, f"The archive's secret for {path.stem}")
            files[ticket] = saved
        files[path] = data
    return files


def _whole_records(data: bytes) -> bytes:
    """A log up to its first torn or damaged record."""
    log = None
    with suppress(DamagedLog):
        log = Log(data)
        deque(log.records(), maxlen=0)
    return data[: log.end] if log else b""
