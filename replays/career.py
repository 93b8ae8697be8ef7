"""A hero's career: the chain of logs that backs its sheet."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engine.options import Sheet
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import Claim
from replays.audit import Audit, Verdict, audit


class BadCareer(ValueError):
    """The logs do not bear out a hero's sheet. The message says which is wrong, and how."""


class UnsupportedCareer(BadCareer):
    """A match needs a later release, or a game that is not installed. It may well be sound."""


class Outcome(StrEnum):
    """How a match ended for one hero."""

    PLAYED = "played"
    ABANDONED = "abandoned"
    VOID = "void"
    """A seat cheated before the game was over."""
    OPEN = "open"


class Chapter(NamedTuple):
    """One match, as it bears on one hero."""

    agreement: Agreement
    seat: int
    claim: Claim
    outcome: Outcome
    sheet: Sheet | None
    """After the match."""
    won: bool
    lost: bool
    was_due: bool
    witnesses: tuple[int, ...]
    """The seats that signed, other than those run by the same program as the hero's."""
    cheated: bool
    signed: bool
    """If not, nothing counts against the hero: anyone can put its claim in a header."""

    @property
    def witnessed(self) -> bool:
        return bool(self.witnesses)

    @property
    def kind(self) -> str | None:
        return hero_kind(self.agreement.game, self.agreement.setup, self.seat)

    @property
    def is_abandoned_duel(self) -> bool:
        heroes = self.agreement.game.heroes
        left = self.signed and self.outcome in (Outcome.ABANDONED, Outcome.OPEN)
        return left and heroes is not None and heroes.is_duel(self.agreement.setup)


def read_chapter(found: Audit, hero: bytes) -> Chapter:
    referee = found.referee
    if found.verdict is Verdict.UNSUPPORTED:
        raise UnsupportedCareer(found.reason)
    if referee is None or found.verdict is Verdict.CORRUPT:
        raise BadCareer(f"Its log is corrupt. {found.reason}")
    agreement = referee.agreement
    claims = {n: seat.hero for n, seat in enumerate(agreement.header.seats, 1) if seat.hero}
    seat = next((n for n, claim in claims.items() if claim.key == hero), None)
    if seat is None or agreement.game.heroes is None:
        raise BadCareer("This hero did not play in it.")
    table, sheet = referee.table, claims[seat].read_sheet()
    if found.ending and _is_alone(agreement) and not (table.over or seat in table.gone):
        match = referee.dealer.match.copy()  # nobody kept it waiting, so to abandon is to resign
        match.resign(seat)
        table = match.table
    # An outcome stands once it is reached: a loser cannot undo it by signing nonsense afterwards.
    if table.over or seat in table.gone:
        outcome, sheet = Outcome.PLAYED, agreement.game.heroes.sheet_after(table, seat) or sheet
    elif found.verdict is Verdict.CHEATING:
        outcome = Outcome.VOID
    else:
        outcome = Outcome.ABANDONED if found.ending else Outcome.OPEN
    seats, signed = agreement.header.seats, seat in found.signers
    signers = set() if _is_alone(agreement) else {each.seat for each in referee.chain} - {0}
    witnesses = (each for each in signers if seats[each - 1].program != seats[seat - 1].program)
    return Chapter(
        agreement,
        seat,
        claims[seat],
        outcome,
        sheet,
        won=table.over and seat in table.winners,
        lost=signed and table.over and seat in agreement.game.losers(table, agreement.setup),
        was_due=referee.due is not None and referee.due.seat == seat,
        witnesses=tuple(sorted(witnesses)),
        cheated=found.culprit == seat,
        signed=signed,
    )


def _is_alone(agreement: Agreement) -> bool:
    return agreement.header.local or len(agreement.header.seats) == 1


def read_career(hero: bytes, logs: Iterable[bytes]) -> list[Chapter]:
    """Audit every log, and check that each match starts where the one before it ended."""
    chapters: list[Chapter] = []
    for number, data in enumerate(logs, 1):
        try:
            chapter = read_chapter(audit(data), hero)
            check_follows(chapter.claim, chapter.kind, chapters)
            if chapter.cheated:
                raise BadCareer("Its log proves that this hero's player cheated.")
            if chapter.outcome is not Outcome.PLAYED and _is_alone(chapter.agreement):
                raise BadCareer("It was played alone and left unfinished.")
            if chapter.outcome is Outcome.OPEN and not chapter.signed:
                raise BadCareer("Its log stops before this hero's player signed anything.")
        except UnsupportedCareer as error:
            raise UnsupportedCareer(
                f"Match {number} of the career cannot be checked. {error}"
            ) from error
        except BadCareer as error:
            raise BadCareer(f"Match {number} of the career is wrong. {error}") from error
        chapters.append(chapter)
    return chapters


def check_follows(claim: Claim, kind: str | None, chapters: list[Chapter]) -> None:
    """Check that a claim on a seat is just what these matches led to."""
    last = chapters[-1] if chapters else None
    if claim.previous != (last.agreement.match if last else None):
        raise BadCareer("It does not follow the hero's previous match.")
    if last and claim.read_sheet() != last.sheet:
        raise BadCareer("The sheet is not the one that the hero's matches give.")
    if last and last.kind != kind:
        raise BadCareer("The hero belongs to another game or card set.")
