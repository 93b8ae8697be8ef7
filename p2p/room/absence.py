"""Which seats of a match are away or out of time, and the votes to play on without them."""

from collections.abc import Collection, Iterable

from p2p.match.entries import Removal
from p2p.match.replica import Replica
from p2p.room.context import Context
from p2p.room.messages import Vote


class AbsenceTracker:
    def __init__(self, context: Context, replica: Replica) -> None:
        self._context = context
        self._replica = replica
        self._referee = replica.referee
        self._position = replica.referee.position
        self._due_since: float | None = None
        self.overdue: int | None = None
        self.absent: tuple[int, ...] = ()
        """The other seats that are still playing, and are missing or overdue."""
        self.unwanted: tuple[int, ...] = ()
        """Those of them that our player would play on without."""
        self._votes: dict[int, Vote] = {}
        """The guests', kept by the host."""

    @property
    def elapsed(self) -> float:
        """Seconds for which the seat that is due has been so."""
        return 0 if self._due_since is None else max(0, self._context.now - self._due_since)

    @property
    def deadline(self) -> float | None:
        clock = self._referee.agreement.header.clock
        is_running = clock and self._due_since is not None and not self._referee.table.over
        return (self._due_since or 0) + (clock or 0) if is_running else None

    @property
    def voted(self) -> tuple[int, ...]:
        """As host: the seats that would play on without someone who is absent."""
        seats = [by for by, vote in self._votes.items() if self._counts(vote.seats)]
        own = [self._replica.seat] if self.unwanted else []
        return tuple(sorted(seat for seat in seats + own if seat in self._referee.dealer.seats))

    @property
    def excused(self) -> Iterable[int]:
        """As host: the seats that we wish to remove, or that a guest does if we have no vote."""
        if self._replica.seat in self._referee.dealer.seats:
            return self.unwanted
        return {seat for by in self.voted for seat in self._votes[by].seats}

    def has_lasted(self, seconds: float) -> bool:
        """Whether the seat that is due has been so for this long."""
        return self._due_since is not None and self._context.has_passed(self._due_since + seconds)

    def set_clock(self, elapsed: float) -> None:
        """Take the host's word for how long the move has lasted, so that all see one clock."""
        self._notice_entries()
        self._due_since = self._context.now - elapsed

    def agree_to_remove(self, seats: Iterable[int]) -> None:
        """It holds for each seat until that one is back, or is seen to play."""
        self.unwanted = tuple(sorted({*self.unwanted, *seats} & {*self.absent}))

    def review(self, missing: Collection[int], is_caught_up: bool, is_host: bool) -> None:
        """Call after anything happens."""
        referee = self._referee
        self._notice_entries()
        if self._replica.is_idle:
            self._due_since = None
        elif self._due_since is None and is_caught_up:
            self._due_since = self._context.now
        is_late = referee.due and self._context.has_passed(self.deadline)
        self.overdue = referee.due.seat if referee.due and is_late else None
        if is_host and not is_caught_up and self.overdue not in missing:
            self.overdue = None  # nobody may sign until we have caught up
        others = {*missing, self.overdue} - {self._replica.seat}
        self.absent = tuple(seat for seat in referee.dealer.seats if seat in others)
        self.agree_to_remove(())

    def own_vote(self, host: int) -> Vote:
        """For the host in this seat to enter."""
        seats = self.unwanted
        signature = self._replica.vote(seats, host) if self._referee.voters(seats) else None
        return Vote(self._referee.agreement.match, seats, signature)

    def hear_vote(self, voter: int, vote: Vote) -> None:
        self._votes[voter] = vote

    def forget_vote(self, voter: int) -> None:
        self._votes.pop(voter, None)

    def removal(self) -> Removal | None:
        """For the host to enter, once every seat that would remain has voted for the same."""
        referee, me = self._referee, self._replica.seat
        for seats in sorted({vote.seats for vote in self._votes.values()}):
            if not (self._counts(seats) and (voters := referee.voters(seats))):
                continue
            votes = self._votes | {me: self.own_vote(me)}
            signatures = [
                vote.signature
                for voter in voters
                if (vote := votes.get(voter))
                and vote.signature
                and referee.is_vote(voter, seats, me, vote.signature)
            ]
            if len(signatures) == len(voters):
                return Removal(seats, tuple(signatures))
        return None

    def _counts(self, seats: tuple[int, ...]) -> bool:
        """A host whose own time has run out enters its own removal."""
        return bool(seats) and set(seats) <= {*self.absent, self.overdue}

    def _notice_entries(self) -> None:
        referee = self._referee
        if self._position != referee.position:
            played = {entry.seat for entry in referee.chain[self._position :]}
            self.unwanted = tuple(seat for seat in self.unwanted if seat not in played)
            self._position, self._due_since = referee.position, None
