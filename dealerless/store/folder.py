"""The data folder's layout: the player's identity, and where each match's files are."""

import os
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from dealerless.store.disk import Disk, NewFile, is_visible
from dealerless.store.files import (
    CannotOpen,
    Files,
    Hex32,
    Saved,
    StoreError,
    checked_name,
    pack_saved,
    typed_path,
)
from dealerless.store.journal import Journal, ResumeState
from dealerless.store.logs import (
    ID_LENGTH,
    LOG_SUFFIX,
    MAX_FRONT,
    match_in,
    starts_as_log,
    supersedes,
)
from dealerless.store.summaries import SummaryCache
from p2p.identity import Identity, Name
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement, BadHeader, Header, decode_header
from replays.logfile import DamagedLog, Log, pack_front
from replays.summary import Summary


class Profile(Saved, forbid_unknown_fields=True):
    name: Name
    seed: Hex32

    @property
    def key(self) -> bytes:
        return Identity(bytes.fromhex(self.seed), self.name).key


class SavedMatch(NamedTuple):
    short_id: str
    path: Path
    modified: float
    """When it was last played, by this machine's clock."""
    summary: Summary

    @property
    def started(self) -> float:
        """By the host's clock, unless that is later than it can be."""
        standing = self.summary.standing
        return min(standing.header.started, self.modified) if standing else self.modified


class Store(Files):
    """A data folder."""

    def __init__(self, home: Path, disk: Disk | None = None) -> None:
        super().__init__(home, disk)
        self.identity_path = self.home / "identity.json"
        self.summaries = SummaryCache(self)

    def saved_profile(self) -> Profile | None:
        path = self.identity_path
        return self.load(path, Profile) if self.disk.exists(path) else None

    def profile(self, default_name: str, new_name: str | None = None) -> Profile:
        """The player's name and key, made on first use. A damaged file is never replaced."""
        if not new_name and (saved := self.saved_profile()):
            return saved
        with self.lock_identity():
            saved = self.saved_profile()
            profile = saved or Profile(checked_name(default_name), secrets.token_hex(32))
            profile.name = checked_name(new_name or profile.name)
            self.save(self.identity_path, profile)
        return profile

    def lock_identity(self) -> AbstractContextManager[None]:
        return self.lock("identity", "Another Dealerless is changing your identity.", wait=10)

    def log_paths(self, start: str = "") -> dict[str, Path]:
        """The log of each match whose short id starts so, whatever its file is called."""
        copies = defaultdict(list)
        for path in self.disk.list(self.home / "matches"):
            if (match := self._match_in(path)) and match.startswith(start[:ID_LENGTH]):
                copies[match].append(path)
        return {match: self._best_copy(match, paths) for match, paths in copies.items()}

    def logs(self) -> list[Path]:
        return list(self.log_paths().values())

    def log_path(self, match: str) -> Path:
        """Where a match's log is, or else where it would be saved."""
        return self.log_paths(match).get(match[:ID_LENGTH]) or self.new_log_path(match)

    def new_log_path(self, match: str) -> Path:
        """Another log may have been given this one's usual name."""
        ends = (f"-{number}" if number > 1 else "" for number in count(1))
        paths = (self.home / "matches" / f"{match[:ID_LENGTH]}{end}{LOG_SUFFIX}" for end in ends)
        return next(path for path in paths if not self.disk.exists(path))

    def secret_path(self, match: str) -> Path:
        return self.home / "secrets" / f"{match[:ID_LENGTH]}.json"

    def kept_secret_path(self, match: str) -> Path:
        """A free table publishes no deck key, so a seat keeps its own for its replay."""
        return self.home / "hands" / f"{match[:ID_LENGTH]}.json"

    def resume_state_path(self, log: Path) -> Path:
        return self.secret_path(self._match_in(log) or log.stem)

    def headers_of(self, key: bytes) -> Iterator[Header]:
        """The header of each match in which this key has a seat, checked only for its shape."""
        for path in self.logs():
            with suppress(CannotOpen, DamagedLog, BadHeader):
                header = decode_header(Log(self.read(path, MAX_FRONT)).header.body)
                if any(seat.key == key for seat in header.seats):
                    yield header

    def saved_matches(self, only_with_secrets: bool = False) -> list[SavedMatch]:
        """Each match with the result of its audit, the most recently played first."""
        paths = self.log_paths()
        if only_with_secrets:
            paths = {k: path for k, path in paths.items() if self.disk.exists(self.secret_path(k))}
        try:
            found = self.summaries.of_files(self, list(paths.values()))
            if not only_with_secrets:
                self.summaries.drop_unused()
        finally:  # an interrupted first run need not start again
            self.summaries.save()
        matches = []
        for match, path in paths.items():
            with suppress(KeyError, FileNotFoundError):  # another window has just discarded it
                matches.append(SavedMatch(match, path, self.disk.modified(path), found[path]))
        return sorted(matches, key=_recency, reverse=True)

    def lock_match(self, match: str) -> AbstractContextManager[None]:
        return self.lock(match[:ID_LENGTH], f"The match {match[:8]} is open in another window.")

    @contextmanager
    def new_match(self, agreement: Agreement, state: ResumeState) -> Iterator[Journal]:
        """Save the secret and the header, before anything is signed."""
        match, front = agreement.match.hex(), pack_front(agreement.signed)
        with self.lock_match(match):
            path, secret = self.log_path(match), self.secret_path(match)
            if self.disk.exists(path):
                raise StoreError(f"The match {match[:8]} has already begun.")
            files = [NewFile(secret, pack_saved(state)), NewFile(path, front)]
            kept = self.kept_secret_path(match)
            if agreement.game.is_free:
                files.insert(1, NewFile(kept, pack_saved(ResumeState(state.seed))))
            self.write_all(files)
            yield Journal(self, path, len(front), secret, kept)

    @contextmanager
    def reopen(self, path: Path) -> Iterator[tuple[Journal, Log, list[LogRecord]]]:
        """A torn tail was never sent or shown, so the next record takes its place."""
        secret = self.resume_state_path(path)
        with self.lock_match(secret.stem):
            log = Log(self.read(path))
            records = list(log.records())
            yield (
                Journal(self, path, log.end, secret, self.kept_secret_path(secret.stem)),
                log,
                records,
            )

    def find(self, typed: str) -> Path:
        """The log that a path, a match id or the start of one names."""
        start, path = typed.strip().lower(), typed_path(typed)
        if typed and os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it takes any text
            return path
        found = self.log_paths(start) if start else {}
        if len(found) > 1:
            ids = ", ".join(list(found)[:4])
            raise CannotOpen(f'"{typed}" starts the ids of {len(found)} matches, such as {ids}.')
        if not found:
            raise CannotOpen(
                f'"{typed}" is neither a file nor a saved match. "dealerless matches" lists those.'
            )
        return found.popitem()[1]

    def find_all(self, typed: str, nested: bool = False) -> list[Path]:
        """As `find`, but a folder stands for the logs in it, and if `nested` for those below."""
        if not (path := self.find(typed)).is_dir():
            return [path]
        logs = sorted(
            file
            for file in path.glob("**/*" if nested else "*")
            if all(map(is_visible, file.relative_to(path).parts)) and self._is_log(file)
        )
        if not logs:
            raise CannotOpen(f"The folder {path} holds no logs.")
        return logs

    def _is_log(self, file: Path) -> bool:
        with suppress(CannotOpen):
            return file.is_file() and (
                file.suffix.lower() == LOG_SUFFIX or starts_as_log(self.read(file, 16))
            )
        return False

    def _match_in(self, path: Path) -> str | None:
        try:
            front = self.read_if_there(path, MAX_FRONT)
        except CannotOpen:
            front = b""
        return None if front is None else match_in(path.name, front)

    def _best_copy(self, match: str, paths: list[Path]) -> Path:
        best, *others = sorted(paths, key=lambda path: path.name != f"{match}{LOG_SUFFIX}")
        for other in others:
            if supersedes(self.read(other), self.read(best), self.summaries.is_corrupt):
                best = other
        return best


def _recency(match: SavedMatch) -> tuple[float, int]:
    standing = match.summary.standing
    return match.modified, standing.header.started if standing else 0
