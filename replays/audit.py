"""The offline check of a log, which gives a verdict. It runs the players' own referee."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

from engine.needs import Played
from engine.words import counted, listed
from p2p.match.endings import apply_ending
from p2p.match.entries import RecordKind
from p2p.match.header import BadHeader, Unsupported, read_header
from p2p.match.referee import Foul, Logged, Referee, Unsound
from replays.logfile import DamagedLog, Log, UnsupportedLog


class Verdict(StrEnum):
    COMPLETE = "complete"
    DECIDED = "decided"
    UNFINISHED = "unfinished"
    CHEATING = "cheating"
    CORRUPT = "corrupt"
    UNSUPPORTED = "unsupported"


class Ending(NamedTuple):
    """A resignation or an abandonment that stands outside the chain."""

    kind: RecordKind
    seat: int


class Audit(NamedTuple):
    """What the audit of one log found."""

    verdict: Verdict
    reason: str
    referee: Referee | None = None
    """As it stood after the last sound entry. None if even the header is unsound."""
    culprit: int | None = None
    ending: Ending | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """Only a sound log awards anything."""
        if self.referee is None or self.verdict not in (Verdict.COMPLETE, Verdict.DECIDED):
            return ()
        return (self.referee.settled_table() or self.referee.table).winners

    @property
    def signers(self) -> set[int]:
        """The seats that signed anything. A log counts for or against no other."""
        closer = {self.ending.seat} if self.ending else set()
        return self.referee.signers | closer if self.referee else set()


def audit(data: bytes, on_move: Callable[[Referee, Played], None] | None = None) -> Audit:
    """`on_move` hears of each sound move, just before the rules do."""
    try:
        log = Log(data)
        referee = Referee(read_header(log.header))
    except (UnsupportedLog, Unsupported) as error:
        return Audit(Verdict.UNSUPPORTED, str(error))
    except (DamagedLog, BadHeader) as error:
        return Audit(Verdict.CORRUPT, str(error))
    if on_move:
        referee.dealer.on_move = partial(on_move, referee)
    try:
        ending = _fold(log, referee)
    except Foul as foul:
        referee.conclude()
        return Audit(Verdict.CHEATING, str(foul), referee, foul.seat)
    except Unsound as error:
        return Audit(Verdict.CORRUPT, f"The entry at position {referee.position} {error}.", referee)
    except DamagedLog as error:
        return Audit(Verdict.CORRUPT, str(error), referee)
    verdict, reason = _judge_end(log, referee, ending)
    return Audit(verdict, reason + _remarks(referee), referee, ending=ending)


def _fold(log: Log, referee: Referee) -> Ending | None:
    """Apply every record."""
    ending, blame_outsiders = None, referee.agreement.format.audit_blames_outsiders
    for record in log.records():
        if ending:
            raise DamagedLog("Something follows the note that ends this log.")
        if record.kind is RecordKind.EVIDENCE:
            referee.receive(record.signed, blame_outsiders)
            raise DamagedLog("The log ends with evidence that proves nothing.")
        if record.kind is not RecordKind.ENTRY:
            ending = Ending(record.kind, apply_ending(referee, record))
        elif not referee.receive(record.signed, blame_outsiders):
            raise Unsound("repeats an earlier one")
    if (ending or referee.due is None) and (log.torn or log.zero_filled):
        raise DamagedLog("Stray bytes follow the end of the match.")
    return ending


def _judge_end(log: Log, referee: Referee, ending: Ending | None) -> tuple[Verdict, str]:
    due = referee.due
    if due is None:
        all_stayed = len(referee.dealer.seats) == referee.agreement.setup.seats
        who = "every seat" if all_stayed else "every remaining seat"
        return Verdict.COMPLETE, f"Everything checks out, and {who} signed the result."
    settled = f"The result is certain, though seat {due.seat} did not give {due.what}."
    if ending and referee.table.over:
        if ending.kind is RecordKind.ABANDONMENT:
            return Verdict.DECIDED, f"{settled} Seat {ending.seat} closed the match."
        return Verdict.DECIDED, "A signed resignation ends the match. Nobody countersigned it."
    # Zeros could be a signature that someone wiped, so they never pass with a clean verdict.
    if referee.table.over and not log.zero_filled:
        return Verdict.DECIDED, f"The game is over, but seat {due.seat} did not sign the result."
    if not log.zero_filled and referee.settled_table():
        return Verdict.DECIDED, settled
    reason = f"Sound as far as it goes. Seat {due.seat} was due to give {due.what}."
    if ending and ending.kind is RecordKind.ABANDONMENT:
        reason += f" Seat {ending.seat} closed the match as abandoned."
    elif ending:
        reason += f" Seat {ending.seat} resigned, and did not stay to see that entered."
    if log.torn or log.zero_filled:
        reason += " The file ends in a torn record."
    return Verdict.UNFINISHED, reason


def _remarks(referee: Referee) -> str:
    removed, repeats = referee.dealer.removed, referee.dealer.dice.repeats
    if not removed:
        return ""
    who = listed(f"seat {seat}" for seat in removed)
    if redealt := referee.dealer.piles.redealt:
        who += f", and dealt {counted(redealt, 'card')} again"
    if not repeats:
        return f" The others removed {who}. No dice were being rolled."
    return f" The others removed {who}, and made {counted(repeats, 'roll')} again."


class Comparison(NamedTuple):
    """How several copies of one match differ."""

    relation: Literal["identical", "cut short", "forked"]
    reason: str
    culprit: int | None = None


def compare(copies: Sequence[Sequence[Logged]]) -> Comparison:
    """How the chains of several copies of one match stand to each other."""
    forks = [fork for pair in combinations(copies, 2) if (fork := _fork(*pair))]
    if forks:
        return max(forks, key=lambda fork: fork.culprit is not None)
    longest = max(copies, key=len)
    shortest = min(map(len, copies))
    if shortest == len(longest):
        return Comparison("identical", "The copies are identical.")
    return Comparison(
        "cut short", f"The shortest copy is cut short, at {shortest} of {len(longest)} entries."
    )


def _fork(one: Sequence[Logged], two: Sequence[Logged]) -> Comparison | None:
    """An honest seat signs on one branch only, so any seat that signed on both has cheated.

    But a seat that gave up its own branch, for one that removed it, may go on to host that one.
    """
    at = next((at for at, (a, b) in enumerate(zip(one, two, strict=False)) if a != b), None)
    if at is None:
        return None
    ones, twos = ({(each.seat, each.is_playing) for each in copy[at:]} for copy in (one, two))
    both = {seat for seat, _ in ones & twos}
    if both == {0}:
        reason = f"The copies are forked: the host signed two histories from position {at}."
        return Comparison("forked", f"{reason} It has no seat, so no seat is blamed.")
    culprit = next((each.seat for each in one[at:] if each.seat and each.seat in both), None)
    if culprit is None:
        reason = f"The copies fork at {at}, where a removal crossed with a late entry."
        return Comparison("forked", f"{reason} That proves nothing against any seat.")
    reason = f"The copies are forked: seat {culprit} signed two histories from position {at}."
    return Comparison("forked", reason, culprit)
