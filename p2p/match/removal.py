"""Who may put absent seats out of a match, and the check of their votes."""

from typing import NamedTuple

from p2p.identity import is_signed
from p2p.match.due import BadStep, Due
from p2p.match.entries import ClosingStep, Removal, vote_message
from p2p.match.header import Agreement


class RemovalRule(NamedTuple):
    """Who may speak at one position of the chain."""

    agreement: Agreement
    head: bytes
    due: Due | None
    present: tuple[int, ...]
    needs_everyone: bool
    """Some cards are under every seat's key, so none could be read with a seat missing."""

    def voters(self, seats: tuple[int, ...]) -> list[int]:
        """Who must sign to remove these seats, or nobody if that cannot be done."""
        due, present = self.due, self.present
        if self.needs_everyone or due is None or due.step is ClosingStep or due.seat not in seats:
            return []
        rest = [seat for seat in present if seat not in seats]
        in_order = list(seats) == [seat for seat in present if seat in seats]
        return rest if in_order and 2 * len(rest) > len(present) else []

    def is_vote(self, voter: int, seats: tuple[int, ...], signature: bytes) -> bool:
        message = vote_message(self.agreement.match, self.head, seats)
        return is_signed(self.agreement.header.seats[voter - 1].key, message, signature)

    def check(self, removal: Removal) -> None:
        voters = self.voters(removal.seats)
        if not voters or len(removal.votes) != len(voters):
            raise BadStep("entered a removal that is not allowed")
        for voter, vote in zip(voters, removal.votes, strict=True):
            if not self.is_vote(voter, removal.seats, vote):
                raise BadStep(f"entered a removal without the vote of seat {voter}")
