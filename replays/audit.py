"""The audit: a log's bytes go through the same referee that the players ran."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from p2p.entries import Kind, Record, Resignation
from p2p.header import BadHeader, read_header
from p2p.referee import Foul, Logged, Referee, Unsound
from p2p.wire import Malformed, SeatNumber, decode, encode
from replays.logfile import DamagedLog, Log


class Verdict(StrEnum):
    COMPLETE = "complete"
    DECIDED = "decided"
    UNFINISHED = "unfinished"
    CHEATING = "cheating"
    CORRUPT = "corrupt"


class Audit(NamedTuple):
    verdict: Verdict
    reason: str
    referee: Referee | None = None
    """As it stood after the last sound entry. None if even the header is unsound."""
    culprit: int | None = None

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
        resigned = _fold(log, referee)
    except Foul as foul:
        return Audit(Verdict.CHEATING, str(foul), referee, foul.seat)
    except Unsound as error:
        return Audit(Verdict.CORRUPT, f"The entry at position {referee.position} {error}.", referee)
    except DamagedLog as error:
        return Audit(Verdict.CORRUPT, str(error), referee)
    return Audit(*_judge_end(log, referee, resigned), referee)


def _fold(log: Log, referee: Referee) -> bool:
    """Apply every record, and say whether the last is a resignation that nobody entered."""
    resigned = False
    for record in log.records():
        if resigned:
            raise DamagedLog("Something follows the resignation that ends this log.")
        if record.kind is Kind.RESIGNATION:
            referee.end_with(_resignation(record))
            resigned = True
        elif record.kind is Kind.EVIDENCE:
            referee.receive(record.signed)
            raise DamagedLog("The log ends with evidence that proves nothing.")
        elif not referee.receive(record.signed):
            raise Unsound("repeats an earlier one")
    if (resigned or referee.due is None) and (log.torn or log.zero_filled):
        raise DamagedLog("Stray bytes follow the end of the match.")
    return resigned


def _resignation(record: Record) -> Resignation:
    try:
        seat = decode(record.signed.body, SeatNumber)
    except Malformed as error:
        raise Unsound("is a damaged resignation") from error
    if encode(seat) != record.signed.body:
        raise Unsound("is an altered resignation")
    return Resignation(seat, record.signed.signature)


def _judge_end(log: Log, referee: Referee, resigned: bool) -> tuple[Verdict, str]:
    due = referee.due
    if due is None:
        return Verdict.COMPLETE, "Everything checks out, and every seat signed the result."
    if resigned and referee.table.over:
        return Verdict.DECIDED, "A signed resignation ends the match. Nobody countersigned it."
    # Zeros could be a signature that someone wiped, so they never pass with a clean verdict.
    if referee.table.over and not log.zero_filled:
        return Verdict.DECIDED, f"The game is over, but seat {due.seat} did not sign the result."
    tail = " The file ends in a torn record." if log.torn or log.zero_filled else ""
    return (
        Verdict.UNFINISHED,
        f"Sound as far as it goes. Seat {due.seat} was due to give {due.what}.{tail}",
    )


class Comparison(NamedTuple):
    relation: Literal["identical", "cut short", "forked"]
    reason: str
    culprit: int | None = None


def compare(copies: Sequence[Sequence[Logged]]) -> Comparison:
    """How the chains of several copies of one match stand to each other."""
    longest = max(copies, key=len)
    for copy in copies:
        for position, (mine, theirs) in enumerate(zip(copy, longest, strict=False)):
            if mine != theirs:
                # The history up to here is shared, so the same seat was due in both.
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
