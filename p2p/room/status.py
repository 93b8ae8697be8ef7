"""A match's status: whom our player is waiting for, and what they may do about it."""

from typing import NamedTuple

from p2p.advice import Notice
from p2p.match.replica import Replica
from p2p.room.absence import AbsenceTracker
from p2p.room.context import Context
from p2p.room.inputs import Peer
from p2p.room.outputs import MatchStatus, ShowClock, ShowStatus
from p2p.room.state import Attendance
from p2p.room.sync import ChainSync

PATIENCE_SECONDS = 10
"""For what programs do unprompted at the end: enter a resignation, roll, and sign the result."""


class Connection(NamedTuple):
    """What the room knows of the links that a match needs."""

    attendance: Attendance
    host: Peer | None = None
    """A guest's link, while it has one."""
    host_left: bool = False
    trouble: Notice = ""


class StatusTracker:
    """Works out a match's status and its clock, and shows each change."""

    def __init__(
        self,
        context: Context,
        replica: Replica,
        sync: ChainSync,
        absence: AbsenceTracker,
        is_host: bool,
    ) -> None:
        self._context = context
        self._replica = replica
        self._referee = replica.referee
        self._sync = sync
        self._absence = absence
        self._is_host = is_host
        self._deadline: float | None = None
        self.current = MatchStatus()
        self.host_stopped = False

    @property
    def is_playing(self) -> bool:
        """Whether we still have a seat in an undecided game."""
        return not self._referee.table.over and self._replica.seat in self._referee.dealer.seats

    def can_remove(self, connection: Connection) -> bool:
        is_apart = self.host_stopped or self._sync.is_host_forked
        has_host = self._is_host or (connection.host is not None and not is_apart)
        return self.is_playing and has_host and self._referee.can_remove(self._absence.absent)

    def _can_claim(self, is_stuck: bool) -> bool:
        """A loser who stays connected, at a table with no clock, is never absent."""
        due = self._referee.due
        is_withheld = (
            due and due.seat != self._replica.seat and self._absence.has_lasted(PATIENCE_SECONDS)
        )
        table = self._referee.settled_table() if is_stuck or is_withheld else None
        return self.is_playing and table is not None and self._replica.seat in table.winners

    def review(self, connection: Connection, is_catching_up: bool) -> None:
        absence, attendance = self._absence, connection.attendance
        no_host = not self._is_host and connection.host is None
        is_forked = self._sync.is_host_forked
        is_stuck = no_host or self.host_stopped or is_forked or bool(absence.absent)
        others = [seat for seat in self._referee.dealer.seats if seat != self._replica.seat]
        can_claim = self._can_claim(is_stuck)
        status = MatchStatus(
            no_host=no_host,
            host_left=no_host and connection.host_left,
            host_stopped=self.host_stopped,
            away=tuple(seat for seat in others if seat in attendance.away),
            left=tuple(seat for seat in others if seat in attendance.left),
            overdue=absence.overdue,
            catching_up=is_catching_up,
            is_forked=is_forked,
            is_resigning=self._replica.has_resigned and self.is_playing and is_stuck,
            can_abandon=self.is_playing and (is_stuck or can_claim),
            can_claim=can_claim,
            can_remove=self.can_remove(connection),
            voted=absence.voted if self._is_host else attendance.voted,
            unwanted=absence.unwanted,
            trouble=connection.trouble if is_stuck else "",
        )
        if absence.deadline != self._deadline:
            self._deadline = absence.deadline
            self._context.emit(ShowClock(self._deadline))
        if status != self.current and not self._referee.agreement.header.local:
            self._context.emit(ShowStatus(status))
        self.current = status
