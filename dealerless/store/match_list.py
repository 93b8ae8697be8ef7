"""The list of saved matches, with how each one stands for this player."""

from contextlib import suppress
from typing import NamedTuple

from dealerless.output import seat_names
from dealerless.store.files import StoreError
from dealerless.store.folder import SavedMatch, Store
from dealerless.store.journal import ResumeState
from engine.words import listed
from replays.audit import Verdict
from replays.summary import Summary

_OWN_ENDS = {"lost": "you lost", "resigned": "you resigned", "removed": "you were removed"}


class ListedMatch(NamedTuple):
    saved: SavedMatch
    names: dict[int, str]
    seat: int | None
    """This player's, if they had one."""
    outcome: str
    """`won`, `lost`, `resigned`, `removed`, `watched`, `hosted`, or else the log's status."""
    due: int | None
    """Whose move it is, if the match can still go on."""
    can_resume: bool

    @property
    def text(self) -> str:
        """The outcome in words."""
        summary = self.saved.summary
        if summary.verdict is Verdict.UNSUPPORTED:
            return f"unsupported. {summary.reason}"
        names = self.names | ({self.seat: "you"} if self.seat else {})
        result = "abandoned" if summary.status == "resigned" else summary.status
        if summary.winners:
            winners = sorted(summary.winners, key=lambda seat: seat != self.seat)
            result = f"{listed(names[seat] for seat in winners)} won"
        elif summary.culprit:
            result = f"{names[summary.culprit]} cheated"
        elif self.due:
            result += ", your move" if self.due == self.seat else f", {names[self.due]}'s move"
        if own := _OWN_ENDS.get(self.outcome):
            return f"{own}; {result}" if summary.winners or summary.culprit else own
        if self.outcome in ("watched", "hosted"):
            return f"you {self.outcome}; {result}"
        if self.outcome == "won" and summary.culprit:
            return f"you won; {result}"
        return f"{result}; its secret is not here" if self.due and not self.can_resume else result


def list_matches(store: Store, key: bytes | None) -> list[ListedMatch]:
    """The most recently played first."""
    return [_listed(store, saved, key) for saved in store.saved_matches()]


def _listed(store: Store, saved: SavedMatch, key: bytes | None) -> ListedMatch:
    summary, standing = saved.summary, saved.summary.standing
    if standing is None:
        return ListedMatch(saved, {}, None, summary.status, None, False)
    names = seat_names([seat.name for seat in standing.header.seats])
    outcome, due, can_resume = _outcome(summary, key), None, False
    if summary.status == "unfinished":
        due, secret = standing.due, store.secret_path(saved.short_id)
        can_resume = store.disk.exists(secret)
        with suppress(StoreError):  # the log does not show it until somebody enters it
            outcome = "resigned" if store.load(secret, ResumeState).resigned else outcome
    return ListedMatch(saved, names, standing.seat_of(key), outcome, due, can_resume)


def _outcome(summary: Summary, key: bytes | None) -> str:
    """It agrees with the record: what that counts as lost is `lost`, `resigned` or `removed`."""
    standing = summary.standing
    if standing is None or not summary.counts_for(key):
        return summary.status
    if (seat := standing.seat_of(key)) is None:
        return "hosted" if standing.header.host.key == key else "watched"
    ends = {
        "won": standing.winners or (),
        "removed": standing.removed,
        "resigned": standing.resigned,
        "lost": standing.losers,
    }
    others = "abandoned" if summary.status == "resigned" else summary.status
    return next((end for end, seats in ends.items() if seat in seats), others)
