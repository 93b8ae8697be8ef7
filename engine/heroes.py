"""Characters that last from one match to the next, as a game's rules see them."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from engine.options import Setup, Sheet
from engine.table import Table

T = TypeVar("T", bound=Table)


class Heroes(ABC, Generic[T]):
    """A game's rules for saved heroes. A new hero has no sheet, and is made in its first match."""

    @abstractmethod
    def kind(self, setup: Setup, seat: int) -> str | None:
        """Which heroes can take this seat, or nothing if no saved hero does.

        A hero plays only in matches of the kind that it was made in. Any lines after the first
        tell variants apart, such as card sets, and are stored as a hash.
        """

    @abstractmethod
    def objection(self, setup: Setup, seat: int, sheet: Sheet | None) -> str | None:
        """Why this hero, or a new one, cannot take this seat. The sheet may come from a cheat."""

    @abstractmethod
    def sheet_after(self, table: T, seat: int) -> Sheet | None:
        """A hero's sheet once the match is over. Nothing means that no hero was made."""

    @abstractmethod
    def describe(self, sheet: Sheet) -> list[str]:
        """A sheet in a few lines, of which the first can stand alone."""

    def copied(self, setup: Setup, seat: int, sheet: Sheet) -> Sheet | None:
        """The sheet of a hero from another card set, cut to fit this one, if it can be."""
        return None

    def is_duel(self, setup: Setup) -> bool:
        """Whether heroes fight each other, so that walking away from the match counts as a mark."""
        return False

    def warnings(self, setup: Setup, seat: int) -> list[str]:
        """What this seat's player must see and accept before the match, if anything."""
        return []
