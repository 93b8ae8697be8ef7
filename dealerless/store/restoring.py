"""Adding an archive to a data folder: restoring a backup, or importing a hero.

Nothing is written until the whole archive has been checked, and nothing newer is overwritten.
Logs are read one at a time, and either every file is written or none is.
"""

import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from dealerless.store.archive import TIMES_FILE, Times
from dealerless.store.disk import NewFile
from dealerless.store.files import StoreError, checked_name, pack_saved
from dealerless.store.folder import Profile, Store
from dealerless.store.heroes import Hero, HeroStore
from dealerless.store.journal import ResumeState
from dealerless.store.logs import ID_LENGTH, supersedes, whole_records
from engine.words import fold
from p2p.advice import Abandon, Fix, Resume
from replays.audit import Verdict
from replays.career import BadCareer, read_career

_ZEROS_KEPT = 4096
"""Of a tail that a power cut filled with zeros. Any number of them means the same."""


def import_hero(heroes: HeroStore, archive: Store, name: str | None) -> Hero:
    theirs = archive.log_paths()
    found = _heroes_in(archive, theirs)
    if len(found) != 1 or archive.disk.exists(archive.identity_path) or found[0].pending:
        raise StoreError("That is not an exported hero.", Fix.USE_RESTORE)
    (hero,) = found
    own_logs = {match[:ID_LENGTH] for match in hero.matches}
    theirs = {match: path for match, path in theirs.items() if match in own_logs}
    _check_career(hero, _career_to_keep(heroes.store, archive, theirs, hero))
    hero.name = checked_name(name or hero.name)
    if (namesake := heroes.look_up(hero.name)) and namesake.seed != hero.seed:
        raise StoreError(f'You already have another hero called "{hero.name}".', Fix.RENAME_IMPORT)
    _merge(heroes, archive, theirs, [hero], [])
    return heroes.reload(hero)


def _career_to_keep(
    store: Store, archive: Store, theirs: Mapping[str, Path], hero: Hero
) -> Iterator[bytes]:
    """Two seats' logs of one match can end differently, and a machine keeps its own."""
    ours = store.log_paths()
    for match in (each[:ID_LENGTH] for each in hero.matches):
        new = archive.read(theirs[match]) if match in theirs else b""
        old = store.read(ours[match]) if match in ours else None
        yield new if old is None or supersedes(new, old, store.summaries.is_corrupt) else old


def _check_career(hero: Hero, logs: Iterator[bytes]) -> None:
    try:
        chapters = read_career(hero.identity.key, logs)
    except BadCareer as error:
        raise StoreError(f"{hero.name} cannot be imported. {error}") from error
    matches = [chapter.agreement.match.hex() for chapter in chapters]
    first = hero.sheet if hero.has_own_cards else None
    sheet, kind = (chapters[-1].sheet, chapters[-1].kind) if chapters else (first, hero.kind)
    if (hero.matches, hero.sheet, hero.kind) != (matches, sheet, kind):
        raise StoreError(f"{hero.name} cannot be imported: the sheet does not match the logs.")


def restore_backup(
    heroes: HeroStore, archive: Store, replace_identity: bool = False, allow_damaged: bool = False
) -> None:
    store, theirs = heroes.store, archive.log_paths()
    if (profile := archive.saved_profile()) is None:
        raise StoreError("That is not a backup.", Fix.USE_IMPORT)
    incoming = _heroes_in(archive, theirs)
    for path, summary in store.summaries.of_files(archive, list(theirs.values())).items():
        if summary.verdict is Verdict.CORRUPT and not allow_damaged:
            raise StoreError(
                f"{path} is corrupt. {summary.reason} Nothing was changed.", Fix.ALLOW_DAMAGED
            )
    with store.lock_identity():
        _merge(heroes, archive, theirs, incoming, _identity(heroes, profile, replace_identity))
    store.summaries.save()


def _identity(heroes: HeroStore, profile: Profile, may_replace: bool) -> list[NewFile]:
    """The files that make the backup's key this machine's."""
    store = heroes.store
    new = NewFile(store.identity_path, pack_saved(profile))
    if (current := store.saved_profile()) is None:
        return [new]
    if current.seed == profile.seed:
        return []
    if not may_replace and any(store.headers_of(current.key)):
        raise StoreError(
            "This machine has already played under another key.",
            Fix.REPLACE_IDENTITY,
            "The present one will be kept in a file beside it.",
        )
    if busy := next((each for each in heroes.survey()[0] if heroes.settled(each).pending), None):
        raise StoreError(
            f"{busy.name} is in an unfinished match that only the present key can end.",
            Resume(busy.pending or ""),
            Abandon(busy.pending or ""),
            "Nothing was changed.",
        )
    spare = store.identity_path.with_suffix(f".{zlib.crc32(current.seed.encode()):08x}.json")
    return [NewFile(spare, pack_saved(current)), new]


def _heroes_in(archive: Store, logs: Mapping[str, Path]) -> list[Hero]:
    found, faults = HeroStore(archive).survey()
    if faults:
        raise faults[0]
    for hero in found:
        if hero.pending and hero.pending[:ID_LENGTH] not in logs:  # that match never began
            hero.pending = None
        hero.name = checked_name(hero.name)
    return found


def _merge(
    heroes: HeroStore,
    archive: Store,
    logs: Mapping[str, Path],
    incoming: list[Hero],
    identity: list[NewFile],
) -> None:
    """The identity goes first and the heroes last, so that a run that is killed can be repeated."""
    with ExitStack() as locks:
        hero_files = list(_newer_heroes(heroes, incoming, locks))
        secrets, targets = _newer_matches(heroes.store, archive, logs, locks)
        log_files = _log_files(heroes.store, archive, logs, targets)
        heroes.store.write_all(chain(identity, secrets, log_files, hero_files))


def _newer_heroes(heroes: HeroStore, incoming: list[Hero], locks: ExitStack) -> Iterator[NewFile]:
    present, faults = heroes.survey()
    if faults:
        raise faults[0]
    by_seed = {hero.seed: hero for hero in present}
    by_name = {fold(hero.name): hero.seed for hero in present}
    for hero in incoming:
        if own := by_seed.get(hero.seed):
            if not _is_ahead(hero, own, heroes.store):
                continue
            locks.enter_context(heroes.lock(own))
            if heroes.reload(own) != own:
                raise StoreError(f"{own.name} has just played in another window. Try again.")
        is_taken = by_name.setdefault(fold(hero.name), hero.seed) != hero.seed
        if is_taken or heroes.is_reserved(hero.name):
            hero.name = f"{hero.name[:59]} {hero.identity.key.hex()[:4]}"
        yield NewFile(heroes.path(hero), pack_saved(hero))


def _is_ahead(hero: Hero, own: Hero, store: Store) -> bool:
    began = own.pending and store.log_paths(own.pending)
    theirs, ours = hero.history, own.history if began else own.matches
    if theirs[: len(ours)] != ours[: len(theirs)]:
        raise StoreError(
            f"{own.name} has played different matches here and there, and a hero has one history. "
            "Nothing was changed."
        )
    return len(theirs) > len(ours)


def _newer_matches(
    store: Store, archive: Store, logs: Mapping[str, Path], locks: ExitStack
) -> tuple[list[NewFile], dict[str, Path]]:
    """The secrets that this machine lacks, and where to write each log that it needs."""
    ours, secrets, targets = store.log_paths(), [], {}

    def add_secret(saved: Path, secret: Path) -> None:
        if archive.disk.exists(saved) and not store.disk.exists(secret):
            secrets.append(NewFile(secret, pack_saved(archive.load(saved, ResumeState))))

    for match, path in logs.items():
        add_secret(archive.kept_secret_path(match), store.kept_secret_path(match))
        if match in ours:
            new, old = archive.read(path), store.read(ours[match])
            if supersedes(new, old, store.summaries.is_corrupt):
                locks.enter_context(store.lock_match(match))
                targets[match] = ours[match]
            elif not new.startswith(whole_records(old)):  # it has gone on since the backup
                continue
        else:
            targets[match] = store.new_log_path(match)
        add_secret(archive.secret_path(match), store.secret_path(match))
    return secrets, targets


def _log_files(
    store: Store, archive: Store, logs: Mapping[str, Path], targets: Mapping[str, Path]
) -> Iterator[NewFile]:
    """Without a saved time, as in an older backup, the host's clock is all that there is."""
    file = archive.home / TIMES_FILE
    played = archive.load(file, Times).played if archive.disk.exists(file) else {}
    for match, target in targets.items():
        log = archive.read(logs[match])
        if (modified := played.get(match)) is None:
            standing = store.summaries.of(log).standing
            modified = standing.header.started if standing else 0
        kept = log[: len(log.rstrip(b"\0")) + _ZEROS_KEPT]
        yield NewFile(target, kept, min(modified, time.time()))
