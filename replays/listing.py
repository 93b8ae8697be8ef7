"""How a saved match ended, found quickly enough to list hundreds."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from p2p.match.entries import ClosingStep, Entry, RecordKind
from p2p.match.header import Agreement, BadHeader, read_header
from p2p.wire import Malformed, decode
from replays.audit import Verdict, audit
from replays.logfile import DamagedLog, Log


class Listing(NamedTuple):
    agreement: Agreement | None
    status: str
    winners: tuple[int, ...]


def glance(data: bytes) -> Listing:
    """A log that ends with a signed result is taken at its word. Any other is audited."""
    with suppress(DamagedLog, BadHeader, Malformed):
        log = Log(data)
        agreement = read_header(log.header)
        for record in deque(log.records(), maxlen=1):
            last = decode(record.signed.body, Entry).steps[-1]
            if record.kind is RecordKind.ENTRY and isinstance(last, ClosingStep):
                return Listing(agreement, "finished", last.winners)
    found = audit(data)
    status = "finished" if found.verdict is Verdict.DECIDED else found.verdict.value
    if found.ending and found.verdict is Verdict.UNFINISHED:
        status = "abandoned" if found.ending.kind is RecordKind.ABANDONMENT else "resigned"
    return Listing(found.referee.agreement if found.referee else None, status, found.winners)
