"""Telling which match a file is the log of, and which of two copies to use, by their contents."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from p2p.fair.hashing import digest
from p2p.match.header import BadHeader, read_header
from p2p.wire import MAX_BODY, encode
from replays.logfile import DamagedLog, Log

LOG_SUFFIX = ".dlog"
ID_LENGTH = 16
"""The hex digits of a match's id that name its files."""
MAX_FRONT = MAX_BODY + 256

_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")
_MARK = encode("dealerless")


def starts_as_log(front: bytes) -> bool:
    """Whether these could be the first bytes of a log, in any format."""
    return front.startswith(_MARK, 1)


def match_in(name: str, front: bytes) -> str | None:
    """The short id of the match whose log a file is, or None for a stray file.

    The file's name counts only when its header cannot be read or trusted.
    """
    named = name[:ID_LENGTH] if _ID.match(name) else None
    with suppress(DamagedLog, BadHeader):
        header = Log(front).header
        found = digest("match", header.body).hex()[:ID_LENGTH]
        if named not in (None, found):
            read_header(header)
        return found
    if starts_as_log(front):
        return named or sha256(front).hexdigest()[:ID_LENGTH]
    return named if name == f"{named}{LOG_SUFFIX}" else None


def supersedes(new: bytes, old: bytes, is_corrupt: Callable[[bytes], bool]) -> bool:
    """Whether one copy of a log goes on from another, or mends it.

    Two seats' copies can end differently. Neither then supersedes the other.
    """
    if new == old:
        return False
    offered, kept = whole_records(new), whole_records(old)
    goes_on = len(offered) > len(kept) and offered.startswith(kept)
    return (goes_on or (len(offered) >= len(kept) and is_corrupt(old))) and not is_corrupt(new)


def whole_records(data: bytes) -> bytes:
    """A log up to its first torn or damaged record."""
    log = None
    with suppress(DamagedLog):
        log = Log(data)
        deque(log.records(), maxlen=0)
    return data[: log.end] if log else b""
