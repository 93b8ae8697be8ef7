"""A match in progress on disk: its growing log, and the secret that resuming it needs."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from dealerless.store.files import Files, Hex32, Saved, StoreError
from dealerless.store.host_settings import HostSettings
from p2p.match.entries import LogRecord, RecordKind, ResignationNote, Signed
from p2p.wire import MAX_CHAIN, MAX_LOG
from replays.logfile import pack_front, pack_record


class ResumeState(Saved, forbid_unknown_fields=True):
    """All that resuming a match needs besides its log. It is as private as a hand of cards."""

    seed: Hex32
    keep_hand: bool = False
    hosting: HostSettings | None = field(default=None, name="door")
    """Set if this seat hosts."""
    addresses: tuple[str, ...] = ()
    """Where the host is, if another seat hosts."""
    bots: tuple[tuple[str, Hex32], ...] = ()
    """The kind and the seed of each bot that this program runs in the match."""
    resigned: bool = False
    """Set before the resignation is sent, so that a crash cannot take it back."""
    resignation: ResignationNote | None = None
    """The note as it was signed. A match in log format 1 may have only `resigned`."""
    folder: str = ""
    """`Disk.identify` of the data folder in which the seat was taken."""


class Journal:
    """A log that this process alone is writing. A record is on the disk once `append` returns."""

    def __init__(self, files: Files, path: Path, end: int, secret: Path, kept: Path) -> None:
        self._kept = kept
        self.path = path
        self._files = files
        self._secret = secret
        self._end = end

    def append(self, records: Sequence[LogRecord]) -> None:
        data = b"".join(map(pack_record, records))
        grows = any(record.kind is RecordKind.ENTRY for record in records)
        if self._end + len(data) > (MAX_CHAIN if grows else MAX_LOG):
            raise StoreError(
                f"{self.path} has reached {MAX_LOG >> 20} MB, the limit for a log. "
                "The match can only be abandoned."
            )
        try:
            self._files.disk.write_at(self.path, self._end, data)
        except OSError as error:
            raise StoreError(
                f"Cannot write to {self.path}: {error.strerror}. Nothing unsaved was sent."
            ) from error
        self._end += len(data)

    def replace(self, header: Signed, records: Sequence[LogRecord]) -> None:
        """A crash leaves the old log or the new."""
        data = b"".join([pack_front(header), *map(pack_record, records)])
        self._files.write(self.path, data)
        self._end = len(data)

    def save_resume_state(self, state: ResumeState) -> None:
        self._files.save(self._secret, state)

    def load_resume_state(self) -> ResumeState:
        return self._files.load(self._secret, ResumeState)

    def save_resignation(self, note: ResignationNote) -> None:
        self.save_resume_state(replace(self.load_resume_state(), resigned=True, resignation=note))

    def discard(self) -> None:
        """Only for a log with no entries. The log goes first, so none is left without a secret."""
        self._files.disk.remove(self.path)
        self.forget_resume_state()
        if self._files.disk.exists(self._kept):
            self._files.disk.remove(self._kept)

    def forget_resume_state(self) -> None:
        self._files.disk.remove(self._secret)
