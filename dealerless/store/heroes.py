"""Saved heroes. A file is named after its hero's key, so that no name ever becomes a path."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from dealerless.store.files import CannotOpen, Hex32, InUse, Saved, StoreError, checked_name
from dealerless.store.folder import Store
from dealerless.store.logs import ID_LENGTH
from engine.options import Sheet
from engine.words import fold, listed, suggestion
from p2p.advice import Abandon, Fix, Resume
from p2p.identity import Identity, Name
from p2p.wire import Word
from replays.audit import audit
from replays.career import BadCareer, Chapter, Outcome, read_chapter

_OWN_NAME = re.compile(r"[0-9a-f]{16}\.json")


class Hero(Saved, forbid_unknown_fields=True):
    name: Name
    game: Word
    kind: Word
    seed: Hex32
    sheet: dict[str, Any] | None = None
    """What the logs of `matches` give. It is kept here only to save replaying them."""
    matches: list[Hex32] = []
    pending: Hex32 | None = None
    """The match that this hero is in. Its outcome has not reached the sheet."""
    retired: bool = False

    @property
    def identity(self) -> Identity:
        return Identity(bytes.fromhex(self.seed), self.name)

    @property
    def history(self) -> list[str]:
        """Every match, the unfinished one too."""
        return [*self.matches, *filter(None, [self.pending])]

    @property
    def has_own_cards(self) -> bool:
        return self.kind != self.game

    @property
    def file_name(self) -> str:
        return f"{self.identity.key.hex()[:16]}.json"


class Unplayable(StoreError):
    """A hero's sheet or logs need mending. The message says how."""


class InAnotherMatch(StoreError):
    def __init__(self, name: str, match: str) -> None:
        super().__init__(f"{name} is in an unfinished match.", Resume(match), Abandon(match))
        self.match = match


class HeroStore:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.folder = store.home / "heroes"

    def path(self, hero: Hero) -> Path:
        return self.folder / hero.file_name

    def survey(self) -> tuple[list[Hero], list[StoreError]]:
        """The heroes that open, by name, and why any others do not.

        A file under another name counts only if no hero's own file has its key or its name.
        """
        heroes, copies, faults = [], [], []
        for path in self.store.disk.list(self.folder):
            if path.parent == self.folder and _OWN_NAME.fullmatch(path.name):
                try:
                    heroes.append(self._load(path))
                except StoreError as fault:
                    faults.append(fault)
            else:
                with suppress(StoreError):
                    copies.append(self.store.load(path, Hero))
        for copy in sorted(copies, key=lambda hero: -len(hero.history)):
            known = (copy.seed == it.seed or fold(copy.name) == fold(it.name) for it in heroes)
            if not self.store.disk.exists(self.path(copy)) and not any(known):
                heroes.append(copy)
        return sorted(heroes, key=lambda hero: fold(hero.name)), faults

    def look_up(self, name: str) -> Hero | None:
        heroes, faults = self.survey()
        found = next((hero for hero in heroes if fold(hero.name) == fold(name)), None)
        if found is None and faults:
            raise StoreError(f"{faults[0]} Until then, it may be the very hero that you named.")
        return found

    def find(self, name: str) -> Hero:
        if hero := self.look_up(name):
            return hero
        hint = suggestion(name, (hero.name for hero in self.survey()[0]))
        raise CannotOpen(f'You have no hero called "{name.strip()}".{hint}')

    def create(self, name: str, game: str, kind: str) -> Hero:
        hero = Hero(name, game, kind, secrets.token_hex(32))
        self.save_as(hero, name)
        return hero

    def save_as(self, hero: Hero, name: str) -> None:
        """Save a hero under a name that no other has."""
        name = checked_name(name)
        with self.reserve(hero, name):
            hero.name = name
            self.save(hero)

    def rename(self, name: str, new_name: str) -> Hero:
        with self.hold(self.find(name)) as hero:
            self.save_as(hero, new_name)
        return hero

    def retire(self, name: str, is_retired: bool) -> Hero:
        with self.hold(self.find(name)) as hero:
            hero.retired = is_retired
            self.save(hero)
        return hero

    def repair(self, name: str) -> Hero:
        with self.hold(self.find(name)) as hero:
            hero.sheet = self.true_sheet(hero)
            self.save(hero)
        return hero

    @contextmanager
    def reserve(self, hero: Hero, name: str) -> Iterator[None]:
        """Keep a name that no other hero has for this one, though it is not saved yet."""
        with self._lock_name(name, wait=0.5):  # `is_reserved` holds it for a moment
            others = (each for each in self.survey()[0] if each.seed != hero.seed)
            if any(fold(each.name) == fold(name) for each in others):
                raise InUse(f'You already have another hero called "{name}".')
            yield

    def is_reserved(self, name: str) -> bool:
        with suppress(InUse), self._lock_name(name):
            return False
        return True

    def _lock_name(self, name: str, wait: float = 0) -> AbstractContextManager[None]:
        lock = f"name-{sha256(fold(name).encode()).hexdigest()[:16]}"
        return self.store.lock(lock, f"{name} is at a table in another window.", wait)

    def lock(self, hero: Hero) -> AbstractContextManager[None]:
        busy = f"{hero.name} is at a table in another window."
        return self.store.lock(f"hero-{self.path(hero).stem}", busy)

    def save(self, hero: Hero) -> None:
        path = self.path(hero)
        if self.store.disk.exists(path):
            self._load(path)  # a damaged or newer file is never overwritten
        self.store.save(path, hero)

    @contextmanager
    def hold(self, hero: Hero) -> Iterator[Hero]:
        """The hero, up to date, for this process alone."""
        with self.lock(hero):
            held = self.reload(hero)
            self.settle(held)
            yield held

    def reload(self, hero: Hero) -> Hero:
        path = self.path(hero)
        return self._load(path) if self.store.disk.exists(path) else deepcopy(hero)

    def settle(self, hero: Hero) -> None:
        """Bring a pending match's outcome to the sheet, if it has one.

        One atomic write both applies it and clears `pending`, so it happens exactly once.
        """
        if hero.pending and not (after := self.settled(hero)).pending:
            hero.sheet, hero.matches, hero.pending = after.sheet, after.matches, None
            self.save(hero)

    def settled(self, hero: Hero) -> Hero:
        """The hero as `settle` would leave it. Nothing is written."""
        if hero.pending is None:
            return hero
        if not self.store.log_paths(hero.pending):  # it never began
            return replace(hero, pending=None)
        (chapter,) = self.chapters(hero, [hero.pending])
        if chapter.outcome is Outcome.OPEN:
            return hero
        return replace(hero, sheet=chapter.sheet, matches=hero.history, pending=None)

    def chapters(self, hero: Hero, matches: Sequence[str]) -> Iterator[Chapter]:
        for match, path in zip(matches, self.log_paths(hero, matches), strict=True):
            try:
                yield read_chapter(audit(self.store.read(path)), hero.identity.key)
            except BadCareer as error:
                raise Unplayable(
                    f"{hero.name}'s match {path} cannot be used. {error} A backup may mend it."
                    + " Moving it out of that folder frees the hero." * (match == hero.pending)
                ) from error

    def true_sheet(self, hero: Hero) -> Sheet | None:
        """The sheet by the hero's last log. Only a copy has one before its first match."""
        first = hero.sheet if hero.has_own_cards else None
        return next((last.sheet for last in self.chapters(hero, hero.matches[-1:])), first)

    def logs(self, hero: Hero) -> Iterator[bytes]:
        return map(self.store.read, self.log_paths(hero, hero.matches))

    def log_paths(self, hero: Hero, matches: Sequence[str]) -> list[Path]:
        """Raises `Unplayable` if any is missing."""
        paths = self.store.log_paths() if matches else {}
        if missing := [match for match in matches if match[:ID_LENGTH] not in paths]:
            raise self._lacking(hero, missing, "missing")
        return [paths[match[:ID_LENGTH]] for match in matches]

    def check_logs(self, hero: Hero) -> None:
        """Raise `Unplayable` unless every log that other players will ask for is here, whole."""
        cache = self.store.summaries
        logs = zip(hero.matches, self.logs(hero), strict=True)
        damaged = [match for match, log in logs if cache.is_corrupt(log)]
        cache.save()
        if damaged:
            raise self._lacking(hero, damaged, "damaged")

    def _lacking(self, hero: Hero, matches: list[str], fault: str) -> Unplayable:
        which = listed(match[:8] for match in matches[:3]) + ", among others," * (len(matches) > 3)
        folder = self.store.home / "matches"
        alone = "Until then, the hero can play only on this machine."
        return Unplayable(
            f"{hero.name}'s log of {which} is {fault}, and others need it to check the career.",
            f"Put a copy, from the bin or from anyone who played, in {folder}.",
            Fix.RESTORE,
            "Or choose another hero." if hero.history[-1] in matches else alone,
        )

    def _load(self, path: Path) -> Hero:
        hero = self.store.load(path, Hero)
        if hero.file_name != path.name:
            raise StoreError(
                f"{path} has another hero's name, or its key is damaged. It was left as it is. "
                "Move it away, and then restore a backup if you have one."
            )
        return hero
