"""The audit: a log's bytes go through the same referee that the players ran."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from engine.words import counted
from p2p.endings import apply_ending
from p2p.entries import Kind
from p2p.header import BadHeader, read_header
from p2p.referee import Foul, Logged, Referee, Unsound
from replays.logfile import DamagedLog, Log


class Verdict(StrEnum):
    COMPLETE = "complete"
    DECIDED = "decided"
    UNFINISHED = "unfinished"
    CHEATING = "cheating"
    CORRUPT = "corrupt"


class Ending(NamedTuple):
    """A resignation or an abandonment that stands outside the chain."""

    kind: Kind
    seat: int


class Audit(NamedTuple):
    verdict: Verdict
    reason: str
    referee: Referee | None = None
    """As it stood after the last sound entry. None if even the header is unsound."""
    culprit: int | None = None
    ending: Ending | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """Only a sound log awards anything."""
        sound = self.verdict in (Verdict.COMPLETE, Verdict.DECIDED)
        return self.referee.table.winners if sound and self.referee else ()


def audit(data: bytes) -> Audit:
    try:
        log = Log(data)
        referee = Referee(read_header(log.header))
    except (DamagedLog, BadHeader) as error:
        return Audit(Verdict.CORRUPT, str(error))
    try:
        ending = _fold(log, referee)
    except Foul as foul:
        return Audit(Verdict.CHEATING, str(foul), referee, foul.seat)
    except Unsound as error:
        return Audit(Verdict.CORRUPT, f"The entry at position {referee.position} {error}.", referee)
    except DamagedLog as error:
        return Audit(Verdict.CORRUPT, str(error), referee)
    verdict, reason = _judge_end(log, referee, ending)
    return Audit(verdict, reason + _remarks(referee), referee, ending=ending)


def _fold(log: Log, referee: Referee) -> Ending | None:
    """Apply every record."""
    ending = None
    for record in log.records():
        if ending:
            raise DamagedLog("Something follows the note that ends this log.")
        if record.kind is Kind.EVIDENCE:
            referee.receive(record.signed)
            raise DamagedLog("The log ends with evidence that proves nothing.")
        if record.kind is not Kind.ENTRY:
            ending = Ending(record.kind, apply_ending(referee, record))
        elif not referee.receive(record.signed):
            raise Unsound("repeats an earlier one")
    if (ending or referee.due is None) and (log.torn or log.zero_filled):
        raise DamagedLog("Stray bytes follow the end of the match.")
    return ending


def _judge_end(log: Log, referee: Referee, ending: Ending | None) -> tuple[Verdict, str]:
    due = referee.due
    if due is None:
        return Verdict.COMPLETE, "Everything checks out, and every seat signed the result."
    if ending and referee.table.over:
        return Verdict.DECIDED, "A signed resignation ends the match. Nobody countersigned it."
    # Zeros could be a signature that someone wiped, so they never pass with a clean verdict.
    if referee.table.over and not log.zero_filled:
        return Verdict.DECIDED, f"The game is over, but seat {due.seat} did not sign the result."
    reason = f"Sound as far as it goes. Seat {due.seat} was due to give {due.what}."
    if ending and ending.kind is Kind.ABANDONMENT:
        reason += f" Seat {ending.seat} closed the match as abandoned."
    if log.torn or log.zero_filled:
        reason += " The file ends in a torn record."
    return Verdict.UNFINISHED, reason


def _remarks(referee: Referee) -> str:
    removals = sum(each.is_removal for each in referee.chain)
    if not removals:
        return ""
    repeats = counted(referee.dealer.dice.repeats, "roll")
    return f" It had {counted(removals, 'removal')} of absent seats, with {repeats} made again."


class Comparison(NamedTuple):
    relation: Literal["identical", "cut short", "forked"]
    reason: str
    culprit: int | None = None


def compare(copies: Sequence[Sequence[Logged]]) -> Comparison:
    """How the chains of several copies of one match stand to each other."""
    longest = max(copies, key=len)
    for copy in copies:
        for position, (mine, theirs) in enumerate(zip(copy, longest, strict=False)):
            if mine.seat != theirs.seat:
                return Comparison("forked", f"The copies fork at {position}, over a removal.")
            if mine != theirs:
                reason = (
                    f"The copies are forked: seat {mine.seat} signed two entries at {position}."
                )
                return Comparison("forked", reason, mine.seat)
    shortest = min(map(len, copies))
    if shortest == len(longest):
        return Comparison("identical", "The copies are identical.")
    return Comparison(
        "cut short", f"One copy is cut short, at {shortest} of {len(longest)} entries."
    )
