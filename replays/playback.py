"""Replay of an audited match: its events as sentences, and the table after any of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from msgspec.structs import replace

from engine.game import Names
from engine.table import Event, Knowledge, Table
from p2p.match.referee import Referee

_LONGEST_SEEK = 100
"""Events."""


class Playback:
    """A match as a list of moments, one for each event that is told.

    With a seat, it knows only what that seat knew. Otherwise it knows every card that the log
    gives away: those that were played, and the last hands of seats that published their keys.
    `own` adds, by seat, what only the viewer's own secret can tell.
    """

    def __init__(
        self,
        referee: Referee,
        names: Names,
        seat: int | None = None,
        own: Mapping[int, Knowledge] = {},
    ) -> None:
        agreement = referee.agreement
        self.seats = [seat] if seat else list(range(1, agreement.setup.seats + 1))
        shown = [referee.dealer.shown[each] for each in self.seats]
        self.known = Knowledge.pooled(shown + [own[each] for each in self.seats if each in own])
        if agreement.game.is_free:  # the public view, or else the viewer's own
            self.known = replace(own[seat], seat=seat) if seat and seat in own else Knowledge()
        self.moments: list[tuple[Event, str]] = []
        self.turn_starts: list[int] = []
        """The moment at which each turn begins."""
        self._events = referee.news
        self._move_starts = referee.move_starts
        self._told_at: list[int] = []
        self._turns_at = [0]
        table = agreement.game.new_table(agreement.setup)
        self._snapshots = {0: table.copy()}
        for index, event in enumerate(self._events):
            event.apply(table)
            if table.turns > len(self.turn_starts):
                self.turn_starts.append(len(self.moments))
                self._turns_at.append(index + 1)
                self._snapshots[index + 1] = table.copy()
            elif index % _LONGEST_SEEK == 0:  # at a free table, a turn may never end
                self._snapshots[index + 1] = table.copy()
            if text := agreement.game.narrate(event, names, self.known):
                self.moments.append((event, text))
                self._told_at.append(index)
        self._snapshot_at = list(self._snapshots)

    def moment_before(self, event: int) -> int:
        """The last moment that was told before this many events had happened."""
        return max(bisect_left(self._told_at, event) - 1, 0)

    def events_by(self, moment: int) -> int:
        """How many events have happened once this moment is told."""
        return (
            self._told_at[moment] + 1 if moment in range(len(self._told_at)) else len(self._events)
        )

    def events_by_turn(self, turn: int) -> int:
        """How many have happened once this turn has begun. Turn 0 is the setting up."""
        return self._turns_at[turn]

    def table_at(self, moment: int) -> Table:
        """The table after this moment, and any untold events that follow before the next move."""
        end = len(self._events)
        if moment + 1 < len(self.moments):
            move = bisect_right(self._move_starts, self._told_at[moment])
            end = min(self._told_at[moment + 1], *self._move_starts[move : move + 1], end)
        start = self._snapshot_at[bisect_right(self._snapshot_at, end) - 1]
        table: Table = self._snapshots[start].copy()
        for event in self._events[start:end]:
            event.apply(table)
        return table
