"""Which of two honest copies of a match must give way, when they fork at a removal.

A removal stands at the position where the removed seat was due, so it can cross with that seat's
own entry. A seat that signed on both branches would be named as a cheat. So a branch is dropped
only for one in which every seat that signed on it is out of the game, or will never sign again.
"""

from collections.abc import Sequence

from p2p.match.entries import Entry, Removal, Signed
from p2p.match.header import Agreement
from p2p.match.referee import Foul, Referee, Unsound
from p2p.match.replica import Replica
from p2p.wire import decode


class Branch:
    """A peer's copy of the chain, which shares only its first entries with ours."""

    def __init__(self, agreement: Agreement, shared: Sequence[Signed]) -> None:
        self._fork = len(shared)
        self.referee = Referee(agreement)
        self.entries: list[Signed] = []
        for signed in shared:
            self.hear(signed)

    def hear(self, signed: Signed) -> None:
        """Raises `Unsound`. A foul here is no evidence in our own log."""
        try:
            if self.referee.receive(signed):
                self.entries.append(signed)
        except Foul as foul:
            raise Unsound("breaks the rules") from foul

    def supersedes(self, ours: Replica) -> bool:
        """If either branch could be dropped, both sides choose the same one to keep."""
        our_signers = self._signers_still_playing(ours.referee, self.referee)
        their_signers = self._signers_still_playing(self.referee, ours.referee)
        if not (our_signers or their_signers):
            return _rank(self.entries[self._fork]) > _rank(ours.entries[self._fork])
        if not our_signers:
            return True
        # Once their game is over, they can no longer remove us, and need no move of ours.
        has_missed_end = self.referee.table.over and not ours.referee.table.over
        return bool(their_signers and has_missed_end) and our_signers == {ours.seat}

    def needed_due_seat(self, ours: Replica) -> int | None:
        """The seat that is due on our branch, if this branch needs it and ours could go on.

        If it has already signed on ours, taking this branch would leave the match stuck.
        """
        theirs, due = self.referee, ours.referee.due
        signers = self._signers_still_playing(theirs, ours.referee)
        if due is None or theirs.table.over or due.seat in (ours.seat, *signers):
            return None
        is_needed = due.seat in theirs.dealer.seats and not theirs.can_remove([due.seat])
        return due.seat if is_needed and signers and ours.referee.can_remove(signers) else None

    def would_sign_twice(self, ours: Replica) -> bool:
        """Whether our seat would be asked to sign here, having signed on the other branch."""
        return ours.seat in self._signers_still_playing(ours.referee, self.referee)

    def _signers_still_playing(self, dropped: Referee, kept: Referee) -> set[int]:
        """The seats that signed on one branch, and are still in the game on the other."""
        return {each.seat for each in dropped.chain[self._fork :]} & {*kept.dealer.seats}


def _rank(first: Signed) -> tuple[bool, bytes]:
    return isinstance(decode(first.body, Entry).steps[0], Removal), first.body
