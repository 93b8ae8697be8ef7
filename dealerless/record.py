"""A player's record. Only a log that passes the audit, and has their key at a seat, counts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from dealerless.audits import Audited, audit_all
from p2p.identity import fingerprint
from replays.audit import Verdict
from replays.store import Store


@dataclass
class Score:
    played: int = 0
    won: int = 0
    lost: int = 0
    """Someone else won. A co-op defeat has no winner, and is only played."""
    unfinished: int = 0


@dataclass
class Record:
    games: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    opponents: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    """By key fingerprint. Bots on this machine count only towards a game."""
    names: dict[str, str] = field(default_factory=dict)
    """The latest name of each opponent."""
    unsound: int = 0
    """Logs left out, as they are damaged or prove cheating."""


def read_record(store: Store, key: bytes) -> Record:
    return count_record(audit_all(store, store.logs()), key)


def count_record(audits: Iterable[Audited], key: bytes) -> Record:
    record, counted = Record(), set()
    last_met: dict[str, int] = {}
    for found in audits:
        if found.standing is None or found.verdict in (Verdict.CORRUPT, Verdict.CHEATING):
            record.unsound += 1
            continue
        match, header = found.standing.match, found.standing.header
        seat = next((n for n, each in enumerate(header.seats, 1) if each.key == key), None)
        if seat is None or match in counted:
            continue
        counted.add(match)
        _add(record.games[header.game], found, seat, rivals=range(1, len(header.seats) + 1))
        for number, other in enumerate(() if header.local else header.seats, 1):
            if number != seat:
                who = fingerprint(other.key)
                _add(record.opponents[who], found, seat, rivals=[number])
                if header.started >= last_met.get(who, 0):
                    record.names[who], last_met[who] = other.name, header.started
    return record


def _add(score: Score, found: Audited, seat: int, rivals: Iterable[int]) -> None:
    assert found.standing is not None
    if found.verdict is Verdict.UNFINISHED and seat not in found.standing.gone:
        score.unfinished += 1
        return
    score.played += 1
    if seat in found.winners:
        score.won += 1
    elif any(rival in found.winners for rival in rivals):
        score.lost += 1
