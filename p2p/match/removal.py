"""The rule for removing absent seats from a match, and the check of its votes."""

from collections.abc import Collection
from typing import NamedTuple

from p2p.identity import is_signed
from p2p.match.due import BadStep, Due
from p2p.match.entries import ClosingStep, Removal
from p2p.match.header import Agreement


class RemovalRule(NamedTuple):
    """Which removals are allowed at one position of the chain."""

    agreement: Agreement
    head: bytes
    due: Due | None
    present: tuple[int, ...]
    needs_everyone: bool
    """Some cards are under every seat's key, and the game has no way to go on without one."""

    def can_remove(self, seats: Collection[int]) -> bool:
        """Whether these seats could be removed, once one of them is due."""
        rest = [seat for seat in self.present if seat not in seats]
        is_over = self.due is None or self.due.step is ClosingStep
        if self.needs_everyone or is_over or not seats or not set(seats) <= set(self.present):
            return False
        return len(rest) > 1 and 2 * self._programs(rest) > self._programs(self.present)

    def voters(self, seats: tuple[int, ...]) -> list[int]:
        """Who must sign to remove these seats, or nobody if that cannot be done."""
        is_due = self.due is not None and self.due.seat in seats
        if not (is_due and list(seats) == sorted(set(seats)) and self.can_remove(seats)):
            return []
        return [seat for seat in self.present if seat not in seats]

    def vote_message(self, seats: tuple[int, ...], entered_by: int) -> bytes:
        agreement = self.agreement
        return agreement.format.vote_message(agreement.match, self.head, bytes(seats), entered_by)

    def is_vote(
        self, voter: int, seats: tuple[int, ...], entered_by: int, signature: bytes
    ) -> bool:
        key = self.agreement.signers.get(voter) if voter else None
        return key is not None and is_signed(key, self.vote_message(seats, entered_by), signature)

    def check(self, removal: Removal, entered_by: int) -> None:
        voters = self.voters(removal.seats)
        if not voters or len(removal.votes) != len(voters):
            raise BadStep("entered a removal that is not allowed")
        for voter, vote in zip(voters, removal.votes, strict=True):
            if not self.is_vote(voter, removal.seats, entered_by, vote):
                raise BadStep(f"entered a removal without the vote of seat {voter}")

    def _programs(self, seats: Collection[int]) -> int:
        """How many programs run these seats. For a majority, each counts once."""
        return len({self.agreement.header.seats[seat - 1].program for seat in seats})
