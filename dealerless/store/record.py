"""A player's record, from audited logs in which their key signed entries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from dealerless.store.folder import Store
from p2p.identity import fingerprint
from replays.summary import Standing, Summary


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


def read_record(store: Store, key: bytes | None) -> Record:
    return count_record((each.summary for each in reversed(store.saved_matches())), key)


def count_record(summaries: Iterable[Summary], key: bytes | None) -> Record:
    """From one log of each match, oldest first."""
    record = Record()
    for found in summaries:
        standing = found.standing
        if standing and not standing.seat_of(key):  # only watched, or hosted for others
            continue
        if standing is None or not found.counts_for(key):
            record.unsound += 1
            continue
        header, seat = standing.header, standing.seat_of(key)
        if seat is None or seat not in standing.signers:  # a header alone can name anyone
            continue
        _add(record.games[header.game], standing, seat)
        for number, other in enumerate(() if header.local else header.seats, 1):
            if number != seat and number in standing.signers:
                who = fingerprint(other.key)
                _add(record.opponents[who], standing, seat)
                record.names[who] = other.name
    return record


def _add(score: Score, standing: Standing, seat: int) -> None:
    if standing.winners is None and seat not in standing.gone:
        score.unfinished += 1
        return
    score.played += 1
    score.won += seat in (standing.winners or ())
    score.lost += seat in standing.losers
