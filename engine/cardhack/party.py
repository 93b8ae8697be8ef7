"""The public state that both versions have: who is in the party, and what they own."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct

from engine.moves import Card
from engine.table import Table

KNOCK_OUT = 3
FULL_BACKPACK = 20
MOST_GOLD = 1_000_000

Phase = Literal["packing", "shopping", "adventuring", "dividing", "drafting"]


def backpack_pile(seat: int) -> str:
    return f"backpack {seat}"


class Saved(Struct, frozen=True, forbid_unknown_fields=True):
    """A hero between adventures."""

    backpack: tuple[Card, ...]
    gold: int
    adventures: int
    wins: int


class Adventurer(Struct, kw_only=True):
    came_with: Saved | None = None
    owns: tuple[Card, ...] = ()
    """The whole backpack, held items included, wherever they are just now."""
    gold: int = 0
    packed: bool = False
    hits: int = 0
    out: bool = False
    resigned: bool = False


A = TypeVar("A", bound=Adventurer)


class Party(Table, Generic[A], kw_only=True):
    """The table of either version.

    No action waits on anything after its first event, unless the table shows how to go on.
    So an action that a resignation drops is simply begun again.
    """

    heroes: dict[int, A]
    phase: Phase = "packing"
    previous: int = 0
    """Who last had a turn in this phase."""
    won: bool = False
    loot: tuple[Card, ...] = ()
    """Face up, and not yet anyone's."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.heroes = {seat: copy(hero) for seat, hero in self.heroes.items()}
        return twin

    @property
    def staying(self) -> list[int]:
        return [seat for seat, hero in self.heroes.items() if not hero.resigned]

    @property
    def conscious(self) -> list[int]:
        return [seat for seat, hero in self.heroes.items() if not hero.out]

    @property
    def packer(self) -> int | None:
        """Who is next to get ready, if anyone is."""
        return next((seat for seat in self.staying if not self.heroes[seat].packed), None)

    @property
    def sharers(self) -> list[int]:
        """Who has a share of the loot."""
        return self.staying

    def next_of(self, seats: Iterable[int]) -> int:
        """Whichever of these comes next, round the table."""
        return min(seats, key=lambda seat: (seat <= self.previous, seat))

    def resale(self, card: Card) -> int:
        """What an item fetches."""
        return 0

    def common_view(self) -> dict[str, Any]:
        return {
            "phase": self.phase,
            "turn": self.turn,
            "turns": self.turns,
            "over": self.over,
            "winners": list(self.winners),
        }

    def common_summary(self) -> object:
        return (
            (self.first, self.turn, self.turns, self.over, self.winners, self.gone),
            (self.phase, self.previous, self.won, self.loot),
            [
                (hero.owns, hero.gold, hero.packed, hero.hits, hero.out, hero.resigned)
                for hero in self.heroes.values()
            ],
        )
