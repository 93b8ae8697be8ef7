"""What happens at a free table. An event's text is made from public facts, and is for everyone."""

from typing import ClassVar

from engine.free.table import FreeTable, Layout, Piece, Proposal, Task, UndoPoint
from engine.table import Event, Tone


class Told(Event, frozen=True):
    """A line of the story. By itself it changes nothing, as with a roll or a refusal."""

    seat: int | None
    verb: str
    """Of the action, or else "refused", "lapsed", "left", "shuffled" or "log"."""
    text: str


class Changed(Told, frozen=True):
    layout: Layout

    def apply(self, table: FreeTable) -> None:
        table.layout = self.layout
        table.turn, table.turns = self.layout.turn, self.layout.turns


class Done(Changed, frozen=True):
    """An action that may have shown cards to some seats alone."""

    before: FreeTable

    def sightings(self, seat: int) -> list[Piece]:
        """The hidden cards that this seat has just seen for the first time."""
        old = set(self.before.hand(seat))
        return [p for _, p in self.layout.pieces() if seat in p.seen_by and p.card not in old]


class Looked(Done, frozen=True):
    """A seat has looked at cards that are not its own, which nobody should miss."""

    tone: ClassVar[Tone] = "blow"


class TurnPassed(Changed, frozen=True):
    tone: ClassVar[Tone] = "turn"


class Rolled(Told, frozen=True):
    sides: int
    dice: tuple[int, ...]


class Polled(Told, frozen=True):
    """A proposal has been opened, answered or closed."""

    proposals: tuple[Proposal, ...]

    def apply(self, table: FreeTable) -> None:
        table.proposals = self.proposals
        table.last_proposal = max([table.last_proposal, *(each.number for each in self.proposals)])


class Left(Changed, frozen=True):
    tone: ClassVar[Tone] = "blow"
    gone: tuple[int, ...]

    def apply(self, table: FreeTable) -> None:
        super().apply(table)
        table.gone, table.needs_rekey, table.undo_point = self.gone, True, None


class Rekeyed(Changed, frozen=True):
    def apply(self, table: FreeTable) -> None:
        super().apply(table)
        table.needs_rekey = False


class Ended(Told, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    winners: tuple[int, ...]

    def apply(self, table: FreeTable) -> None:
        table.over, table.winners, table.task, table.proposals = True, self.winners, None, ()


class LogFilled(Told, frozen=True):
    tone: ClassVar[Tone] = "blow"
    percent: int

    def apply(self, table: FreeTable) -> None:
        table.log_percent = self.percent


class Begun(Event, frozen=True):
    task: Task
    undo_point: UndoPoint | None

    def apply(self, table: FreeTable) -> None:
        table.task, table.undo_point = self.task, self.undo_point
        table.actions += 1


class MadeFinal(Event, frozen=True):
    """The action in progress cannot be taken back."""

    def apply(self, table: FreeTable) -> None:
        table.undo_point = None


class Finished(Event, frozen=True):
    proposal: int

    def apply(self, table: FreeTable) -> None:
        table.proposals = tuple(each for each in table.proposals if each.number != self.proposal)
        table.task = None
