"""Saved heroes. A file is named after its hero's key, so that no name ever becomes a path."""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from dealerless.store.files import CannotOpen, Hex32, InUse, Saved, StoreError, checked_name
from dealerless.store.folder import Store
from engine.options import Sheet
from engine.words import fold, suggestion
from p2p.advice import Abandon, Resume
from p2p.identity import Identity, Name
from p2p.wire import Word
from replays.audit import audit
from replays.career import BadCareer, Chapter, Outcome, read_chapter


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
        """The heroes that open, by name, and why any others do not."""
        heroes, faults = [], []
        for path in self.store.disk.list(self.folder, ".json"):
            try:
                heroes.append(self._load(path))
            except StoreError as fault:
                faults.append(fault)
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

    @contextmanager
    def reserve(self, hero: Hero, name: str) -> Iterator[None]:
        """Keep a name that no other hero has for this one, though it is not saved yet."""
        lock = f"name-{sha256(fold(name).encode()).hexdigest()[:16]}"
        with self.store.lock(lock, f"{name} is at a table in another window."):
            others = (each for each in self.survey()[0] if each.seed != hero.seed)
            if any(fold(each.name) == fold(name) for each in others):
                raise InUse(f'You already have another hero called "{name}".')
            yield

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
            held = self._load(self.path(hero))
            self.settle(held)
            yield held

    def settle(self, hero: Hero) -> None:
        """Bring a pending match's outcome to the sheet, if it has one.

        One atomic write both applies it and clears `pending`, so it happens exactly once.
        """
        if hero.pending is None:
            return
        if self.store.disk.exists(self.store.log_path(hero.pending)):  # or it never began
            chapter = self.chapter(hero, hero.pending)
            if chapter.outcome is Outcome.OPEN:
                return
            hero.sheet = chapter.sheet
            hero.matches.append(hero.pending)
        hero.pending = None
        self.save(hero)

    def chapter(self, hero: Hero, match: str) -> Chapter:
        path = self.store.log_path(match)
        try:
            return read_chapter(audit(self.store.read(path)), hero.identity.key)
        except BadCareer as error:
            raise StoreError(
                f"{hero.name}'s match {path} cannot be used. {error} A backup may mend it."
                + " Moving it away frees the hero." * (match == hero.pending)
            ) from error

    def true_sheet(self, hero: Hero) -> Sheet | None:
        """The sheet by the hero's last log."""
        return self.chapter(hero, hero.matches[-1]).sheet if hero.matches else None

    def logs(self, hero: Hero) -> Iterator[bytes]:
        return (self.store.read(self.store.log_path(match)) for match in hero.matches)

    def _load(self, path: Path) -> Hero:
        hero = self.store.load(path, Hero)
        if hero.file_name != path.name:
            raise StoreError(
                f"{path} is a stray copy of a hero, or its key is damaged. It was left as it is. "
                "Move it away, and then restore a backup if you have one."
            )
        return hero
