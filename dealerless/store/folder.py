"""A player's files: their identity, their logs, and what resuming a match needs."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dealerless.store.disk import Disk
from dealerless.store.files import CannotOpen, Files, Hex32, Saved, StoreError, checked_name
from dealerless.store.journal import Journal, ResumeState
from p2p.identity import Name
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement
from replays.logfile import Log, pack_front

LOG_SUFFIX = ".dlog"


class Profile(Saved, forbid_unknown_fields=True):
    name: Name
    seed: Hex32


class Store(Files):
    """A data folder."""

    def __init__(self, home: Path, disk: Disk | None = None) -> None:
        super().__init__(home, disk)
        self.identity_path = self.home / "identity.json"

    def profile(self, default_name: str, new_name: str | None = None) -> Profile:
        """The player's name and key, made on first use. A damaged file is never replaced."""
        path = self.identity_path
        with self.lock("identity", "Another Dealerless is changing your identity.", wait=10):
            saved = self.load(path, Profile) if self.disk.exists(path) else None
            profile = saved or Profile(checked_name(default_name), secrets.token_hex(32))
            if new_name or not saved:
                profile.name = checked_name(new_name or profile.name)
                self.save(path, profile)
        return profile

    def log_path(self, match: str) -> Path:
        return self.home / "matches" / f"{match[:16]}{LOG_SUFFIX}"

    def resume_state_path(self, log: Path) -> Path:
        return self.home / "secrets" / f"{log.stem}.json"

    def logs(self) -> list[Path]:
        return self.disk.list(self.home / "matches", LOG_SUFFIX)

    @contextmanager
    def lock_match(self, path: Path) -> Iterator[None]:
        with self.lock(path.stem, f"The match {path.stem[:8]} is open in another window."):
            yield

    @contextmanager
    def new_match(self, agreement: Agreement, state: ResumeState) -> Iterator[Journal]:
        """Save the secret and the header, before anything is signed."""
        path, front = self.log_path(agreement.match.hex()), pack_front(agreement.signed)
        with self.lock_match(path):
            if self.disk.exists(path):
                raise StoreError(f"The match {path.stem[:8]} has already begun.")
            journal = Journal(self, path, len(front), self.resume_state_path(path))
            journal.save_resume_state(state)
            self.write(path, front)
            yield journal

    @contextmanager
    def reopen(self, path: Path) -> Iterator[tuple[Journal, Log, list[LogRecord]]]:
        """A torn tail was never sent or shown, so the next record takes its place."""
        with self.lock_match(path):
            log = Log(self.read(path))
            records = list(log.records())
            yield Journal(self, path, log.end, self.resume_state_path(path)), log, records

    def find(self, typed: str) -> Path:
        """The log that a path, a match id or the start of one names."""
        start = typed.strip().lower()
        if os.path.exists(typed):  # noqa: PTH110 - unlike Path.exists, it takes any text
            return Path(typed)
        found = [path for path in self.logs() if start and path.stem.startswith(start[:16])]
        if len(found) > 1:
            ids = ", ".join(path.stem for path in found[:4])
            raise CannotOpen(f'"{typed}" starts the ids of {len(found)} matches, such as {ids}.')
        if not found:
            raise CannotOpen(
                f'"{typed}" is neither a file nor a saved match. "dealerless matches" lists those.'
            )
        return found[0]
