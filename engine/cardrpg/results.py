"""The events that follow from a battle: changes to a sheet, and the ways that a match ends."""

from typing import ClassVar

from engine.cardrpg.character import Character
from engine.cardrpg.table import Field
from engine.table import Event, Tone


class SheetChanged(Event, frozen=True):
    """Its kinds say why. Each has the sheet as it was and as it is."""

    seat: int
    before: Character
    after: Character

    def apply(self, table: Field) -> None:
        table.players[self.seat].character = self.after


class KillsCounted(SheetChanged, frozen=True):
    pass


class Rewarded(SheetChanged, frozen=True):
    pass


class Died(SheetChanged, frozen=True):
    tone: ClassVar[Tone] = "outcome"


class LevelGained(SheetChanged, frozen=True):
    tone: ClassVar[Tone] = "outcome"


class LevelLost(SheetChanged, frozen=True):
    pass


class SpoilsTaken(SheetChanged, frozen=True):
    pass


class Refunded(SheetChanged, frozen=True):
    pass


class QuestSpent(SheetChanged, frozen=True):
    pass


class QuestEnded(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    won: bool

    def apply(self, table: Field) -> None:
        table.winners = tuple(table.players) if self.won else ()


class DuelWon(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int

    def apply(self, table: Field) -> None:
        table.winners = (self.seat,)


class Resigned(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int


class Stopped(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int
    battles: int


class Ended(Event, frozen=True):
    def apply(self, table: Field) -> None:
        table.over = True
