"""An audit's findings as plain data, which can be cached or passed between processes."""

from msgspec import Struct
from msgspec.structs import replace

from p2p.match.entries import RecordKind
from p2p.match.header import Header
from p2p.match.referee import Referee
from replays.audit import Audit, Ending, Verdict


class Standing(Struct, frozen=True):
    """How a match stood after its log's last sound entry."""

    match: bytes
    header: Header
    """Without its card set and its heroes, which can be large."""
    signers: set[int]
    state_hash: bytes
    due: int | None
    resigned: set[int]
    removed: list[int]
    gone: tuple[int, ...]
    winners: tuple[int, ...] | None
    """By the rules, whatever was signed afterwards. None if the game is not over."""
    losers: tuple[int, ...]
    score: str

    def seat_of(self, key: bytes | None) -> int | None:
        return next((n for n, seat in enumerate(self.header.seats, 1) if seat.key == key), None)


class Summary(Struct, frozen=True):
    """An `Audit` without its referee."""

    verdict: Verdict
    reason: str
    culprit: int | None
    ending: Ending | None
    winners: tuple[int, ...]
    standing: Standing | None
    """None if even the header is unsound."""

    @property
    def status(self) -> str:
        """`finished`, `unfinished`, `abandoned`, `resigned`, or the verdict on an unsound log."""
        if self.verdict in (Verdict.COMPLETE, Verdict.DECIDED):
            return "finished"
        if self.ending:
            return "abandoned" if self.ending.kind is RecordKind.ABANDONMENT else "resigned"
        return self.verdict.value

    def counts_for(self, key: bytes | None) -> bool:
        """Whether the standing holds. A loser cannot erase it by signing nonsense at the end."""
        if (standing := self.standing) and self.culprit:
            return standing.winners is not None and standing.seat_of(key) != self.culprit
        return standing is not None and self.verdict is not Verdict.CORRUPT


def summarise(found: Audit) -> Summary:
    standing = _standing(found.referee, found.signers) if found.referee else None
    return Summary(
        found.verdict, found.reason, found.culprit, found.ending, found.winners, standing
    )


def _standing(referee: Referee, signers: set[int]) -> Standing:
    agreement, table = referee.agreement, referee.settled_table() or referee.table
    seats = tuple(replace(seat, hero=None) for seat in agreement.header.seats)
    return Standing(
        agreement.match,
        replace(agreement.header, cards=None, seats=seats),
        signers,
        referee.state_hash,
        referee.due.seat if referee.due else None,
        referee.dealer.resigned,
        referee.dealer.removed,
        table.gone,
        table.winners if table.over else None,
        agreement.game.losers(table, agreement.setup) if table.over else table.gone,
        agreement.game.score(table),
    )
