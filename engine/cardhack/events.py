"""The events of either version. Each moves cards and numbers, and decides nothing."""

from typing import Any, ClassVar

from engine.cardhack.party import KNOCK_OUT, MOST_GOLD, Party, Phase
from engine.moves import Card
from engine.piles import without
from engine.table import Event, Tone


class PhaseBegan(Event, frozen=True):
    phase: Phase

    def apply(self, table: Party[Any]) -> None:
        table.phase, table.previous, table.turn = self.phase, table.first - 1, 0


class Picked(Event, frozen=True):
    """A new hero takes starting gear."""

    seat: int
    cards: tuple[Card, ...]
    cost: int = 0
    kit: str = ""

    def apply(self, table: Party[Any]) -> None:
        table.heroes[self.seat].owns += self.cards
        table.heroes[self.seat].gold -= self.cost


class Packed(Event, frozen=True):
    seat: int

    def apply(self, table: Party[Any]) -> None:
        table.heroes[self.seat].packed = True


class PartedWith(Event, frozen=True):
    seat: int
    card: Card
    gold: int

    def apply(self, table: Party[Any]) -> None:
        hero = table.heroes[self.seat]
        hero.owns = without(hero.owns, self.card)
        hero.gold = min(hero.gold + self.gold, MOST_GOLD)


class Turn(Event, frozen=True):
    tone: ClassVar[Tone] = "turn"
    seat: int
    number: int

    def apply(self, table: Any) -> None:
        table.turn = table.previous = self.seat
        table.turns, table.step = self.number, "act"


class Hit(Event, frozen=True):
    tone: ClassVar[Tone] = "blow"
    seat: int
    hits: int

    def apply(self, table: Party[Any]) -> None:
        hero = table.heroes[self.seat]
        hero.hits, hero.out = self.hits, self.hits >= KNOCK_OUT


class Took(Event, frozen=True):
    """Loot changes hands. What does not fit in the backpack is `spilled`, for some gold."""

    seat: int
    kept: tuple[Card, ...]
    spilled: tuple[Card, ...]
    gold: int

    def apply(self, table: Party[Any]) -> None:
        hero = table.heroes[self.seat]
        hero.owns += self.kept
        hero.gold = min(hero.gold + self.gold, MOST_GOLD)
        table.loot = without(table.loot, *self.kept, *self.spilled)
        table.previous = self.seat


class Resigned(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int
    removed: bool

    def apply(self, table: Party[Any]) -> None:
        if hero := table.heroes.get(self.seat):  # a player who deals has none
            hero.out = hero.resigned = True


class Left(Event, frozen=True):
    """The others play on without a seat that resigned."""

    seat: int

    def apply(self, table: Party[Any]) -> None:
        table.gone += (self.seat,)


class Ended(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    winners: tuple[int, ...]
    verdict: str

    def apply(self, table: Party[Any]) -> None:
        table.over, table.winners, table.turn = True, self.winners, 0
