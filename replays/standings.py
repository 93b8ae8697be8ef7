"""A league for each game, worked out from audited logs. The order of the logs does not matter."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal, NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from replays.audit import Verdict
from replays.summary import Standing, Summary

Mark = Literal["bot", "held", "removal"]
"""Why a match that counts may deserve less weight: a bot's seat, a held seat or a removal."""

MISSING_LOGS = (
    "Only the logs given are counted. One that is left out hides a loss, or proof of cheating, "
    "so collect every player's copies."
)

_MODEL = PlackettLuce()


@dataclass
class Meetings:
    """One player's matches with another. Those on the same side are only played."""

    played: int = 0
    won: int = 0
    lost: int = 0


@dataclass
class Entrant:
    """One key's results at one game."""

    key: bytes
    name: str = ""
    """The latest that the key has used."""
    played: int = 0
    won: int = 0
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    marks: Counter[Mark] = field(default_factory=Counter)
    met: defaultdict[bytes, Meetings] = field(default_factory=lambda: defaultdict(Meetings))
    is_person: bool = False
    """Whether anyone but a bot in another player's program has used this key."""

    @property
    def rating(self) -> float:
        """A cautious estimate of skill: its mean, less three standard deviations."""
        return round(self.skill.ordinal(), 2)


@dataclass
class League:
    """Everyone who has finished a match of one game."""

    game: str
    matches: int = 0
    entrants: dict[bytes, Entrant] = field(default_factory=dict)

    def ranked(self) -> list[Entrant]:
        return sorted(self.entrants.values(), key=lambda it: (-it.rating, -it.won, it.key))

    def yet_to_play(self, entrant: Entrant) -> list[Entrant]:
        others = (each for each in self.entrants.values() if each.is_person and each is not entrant)
        return [each for each in others if entrant.is_person and each.key not in entrant.met]

    def add(self, match: Standing) -> None:
        self.matches += 1
        seats, marks = {}, _marks(match)
        for number in sorted(match.signers):  # a header alone can name anyone
            seat = match.header.seats[number - 1]
            entrant = seats[number] = self.entrants.setdefault(seat.key, Entrant(seat.key))
            entrant.name = seat.name
            entrant.played += 1
            entrant.marks.update(marks)
            entrant.is_person |= not (seat.bot and seat.held_by)
        winners = [seat for seat in match.winners or () if seat in seats]
        losers = [seat for seat in match.losers if seat in seats]
        for number in winners:
            seats[number].won += 1
        for one, other in permutations(seats, 2):
            meetings = seats[one].met[seats[other].key]
            meetings.played += 1
            meetings.won += one in winners and other in losers
            meetings.lost += one in losers and other in winners
        if winners and losers:
            _rate([seats[seat] for seat in winners], [seats[seat] for seat in losers])


class Standings(NamedTuple):
    leagues: list[League]
    """The most played game first."""
    skipped: dict[str, str]
    """Why each log that does not count was left out, by its name."""


def standings(logs: Mapping[str, Summary]) -> Standings:
    """Matches are rated in the order in which their hosts say that they began."""
    skipped: dict[str, str] = {}
    copies: defaultdict[bytes, dict[str, Summary]] = defaultdict(dict)
    for name, found in logs.items():
        if found.standing is None or found.verdict is Verdict.CORRUPT:
            skipped[name] = found.reason
        elif found.standing.header.local:
            skipped[name] = "It was played on one machine."
        else:
            copies[found.standing.match][name] = found
    counted = []
    for group in copies.values():
        results = list(_results(list(group.values())))
        cheats = {found.culprit for found in group.values()} - {None}
        # A loser cannot erase a result by signing nonsense, but a winner forfeits it.
        if len({(it.winners, it.losers) for it in results}) == 1 and cheats <= {*results[0].losers}:
            counted.append(max(results, key=lambda it: (len(it.signers), it.removed)))
        else:
            skipped |= dict.fromkeys(group, _why_not(list(group.values()), results))
    leagues: dict[str, League] = {}
    for match in sorted(counted, key=lambda it: (it.header.started, it.match)):
        leagues.setdefault(match.header.game, League(match.header.game)).add(match)
    by_size = sorted(leagues.values(), key=lambda it: (-it.matches, it.game))
    return Standings(by_size, dict(sorted(skipped.items())))


def _results(copies: list[Summary]) -> Iterator[Standing]:
    """The endings that one match's copies give. One that everyone signed outweighs the others."""
    for found in [each for each in copies if each.verdict is Verdict.COMPLETE] or copies:
        match = found.standing
        assert match
        if found.status == "finished" or (found.culprit and match.winners):
            yield match


def _why_not(copies: list[Summary], results: list[Standing]) -> str:
    if proofs := [each.reason for each in copies if each.culprit]:
        return f"A copy proves cheating. {min(proofs)}"
    if results:
        return "Copies of this match give different results. Audit them together to see why."
    return "It has no result."


def _marks(match: Standing) -> list[Mark]:
    seats = match.header.seats
    found: dict[Mark, bool] = {
        "bot": any(seat.bot for seat in seats),
        "held": any(seat.held_by for seat in seats),
        "removal": bool(match.removed),
    }
    return [mark for mark, is_found in found.items() if is_found]


def _rate(winners: list[Entrant], losers: list[Entrant]) -> None:
    entrants, ranks = winners + losers, [0.0] * len(winners) + [1.0] * len(losers)
    rated = _MODEL.rate([[each.skill] for each in entrants], ranks)
    for entrant, (skill,) in zip(entrants, rated, strict=True):
        entrant.skill = skill
