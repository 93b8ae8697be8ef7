"""A player's record, from audited logs in which their key signed entries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from dealerless.audits import Audited, Standing, audit_all
from dealerless.store.folder import Store
from p2p.identity import fingerprint
from replays.audit import Verdict


@dataclass
class Score:
    played: int = 0
    won: int = 0
    lost: int = 0
    """A CardRPG hunt has no winner or loser, and is only played."""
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
        if (standing := found.standing) is None or not _counts(found, standing, key):
            record.unsound += 1
            continue
        match, header = standing.match, standing.header
        # A header alone can name anyone.
        signers = {each.seat for each in standing.chain}
        seat = next((n for n, each in enumerate(header.seats, 1) if each.key == key), None)
        if seat is None or seat not in signers or match in counted:
            continue
        counted.add(match)
        _add(record.games[header.game], standing, seat)
        for number, other in enumerate(() if header.local else header.seats, 1):
            if number != seat and number in signers:
                who = fingerprint(other.key)
                _add(record.opponents[who], standing, seat)
                if header.started >= last_met.get(who, 0):
                    record.names[who], last_met[who] = other.name, header.started
    return record


def _counts(found: Audited, standing: Standing, key: bytes) -> bool:
    """A loser cannot erase a decided game by signing nonsense in place of its result."""
    if found.culprit:
        return standing.winners is not None and standing.header.seats[found.culprit - 1].key != key
    return found.verdict is not Verdict.CORRUPT


def _add(score: Score, standing: Standing, seat: int) -> None:
    if standing.winners is None and seat not in standing.gone:
        score.unfinished += 1
        return
    score.played += 1
    score.won += seat in (standing.winners or ())
    score.lost += seat in standing.losers
