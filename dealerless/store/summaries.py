"""A disposable cache of audit results, keyed by each log's bytes and this program's code."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from hashlib import sha256
from pathlib import Path

import msgspec

import engine
import p2p
import replays
from dealerless.parallel import work_through
from dealerless.store.files import Files, StoreError
from replays.audit import Verdict, audit
from replays.summary import Summary, summarise

MAX_CACHE = 256 * 2**20


class SummaryCache:
    """Nothing is written until `save`. A cache that cannot be read or written only costs time."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._path = files.home / "cache" / "summaries"
        self._used: set[bytes] = set()
        self._is_changed = False

    def of(self, log: bytes) -> Summary:
        key = sha256(log).digest()
        return self._keep(key, self._known.get(key) or summarise(audit(log)))

    def is_corrupt(self, log: bytes) -> bool:
        return self.of(log).verdict is Verdict.CORRUPT

    def of_files(self, source: Files, paths: Sequence[Path]) -> dict[Path, Summary]:
        """Unknown logs are audited on every core, with a count on the terminal."""
        found, unknown = {}, []
        for path in paths:
            if (log := source.read_if_there(path)) is None:
                continue
            if known := self._known.get(key := sha256(log).digest()):
                found[path] = self._keep(key, known)
            else:
                unknown.append(path)
        work = partial(_audit_file, Files(source.home, source.disk))
        for path, key, summary in work_through(work, unknown, "Auditing logs"):
            found[path] = self._keep(key, summary)
        return found

    def save(self) -> None:
        if not self._is_changed:
            return
        self._is_changed, known = False, dict(self._known)
        body = msgspec.msgpack.encode(known)
        with suppress(StoreError):
            self._files.write(self._path, _checksum(body) + body)

    def drop_unused(self) -> None:
        """Call once every log has been asked about."""
        for key in self._known.keys() - self._used:
            self._known.pop(key, None)

    def _keep(self, key: bytes, summary: Summary) -> Summary:
        self._is_changed |= key not in self._known
        self._used.add(key)
        return self._known.setdefault(key, summary)

    @cached_property
    def _known(self) -> dict[bytes, Summary]:
        with suppress(StoreError, msgspec.DecodeError):
            data = self._files.read(self._path, MAX_CACHE)
            if data[:32] == _checksum(body := data[32:]):
                return msgspec.msgpack.decode(body, type=dict[bytes, Summary])
        return {}


def _audit_file(files: Files, path: Path) -> tuple[Path, bytes, Summary]:
    log = files.read(path)
    return path, sha256(log).digest(), summarise(audit(log))


def _checksum(body: bytes) -> bytes:
    """It fails alike for a damaged cache and for one that another release wrote."""
    return sha256(_release() + body).digest()


@cache
def _release() -> bytes:
    """A hash of all that decides a verdict. A version number would miss an edited checkout."""
    code = sha256()
    for package in (engine, p2p, replays):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".toml"):
                code.update(path.read_bytes())
    return code.digest()
