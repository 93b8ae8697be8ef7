"""The events of version 1 alone. Each moves cards and numbers, and decides nothing."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from engine.cardhack.events import Turn
from engine.cardhack.one.table import Foe, HackOneTable, Step
from engine.moves import Card
from engine.needs import Handle
from engine.piles import without
from engine.table import Event, Tone


def _show(table: HackOneTable, seat: int, handle: Handle, card: Card) -> None:
    """A card leaves a hand, face up."""
    hero = table.heroes[seat]
    hero.hand = without(hero.hand, handle)
    if handle not in table.seen:
        hero.unshown = without(hero.unshown, card)
        table.seen = {**table.seen, handle: card}


def _calm(table: HackOneTable) -> None:
    for hero in table.heroes.values():
        hero.quiet_turns = 0


class Shuffled(Event, frozen=True):
    seat: int

    def apply(self, table: HackOneTable) -> None:
        if self.seat == table.dealer:
            table.dealer_shuffled = True
        else:
            hero = table.heroes[self.seat]
            hero.shuffled, hero.undrawn, hero.unshown = True, len(hero.owns), hero.owns
            hero.carried = len(hero.owns)


class DrewUnseen(Event, frozen=True):
    seat: int
    handle: Handle

    def apply(self, table: HackOneTable) -> None:
        if self.seat == table.dealer:
            table.dealer_hand += (self.handle,)
            table.dealer_to_draw -= 1
        else:
            table.heroes[self.seat].hand += (self.handle,)
            table.heroes[self.seat].undrawn -= 1


class DrewAgain(Event, frozen=True):
    """An earlier discard has come round to the top."""

    seat: int

    def apply(self, table: HackOneTable) -> None:
        hero = table.heroes[self.seat]
        hero.hand, hero.under = hero.hand + hero.under[:1], hero.under[1:]


class Met(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    foe: Foe
    number: int
    length: int
    flavour: str
    handles: tuple[Handle, ...]
    """Its handle, if it came from a dealing player's hand."""

    def apply(self, table: HackOneTable) -> None:
        table.foe = self.foe
        table.unmet = without(table.unmet, self.foe.card)
        table.dealer_hand = without(table.dealer_hand, *self.handles)


class TurnBegan(Turn, frozen=True):
    def apply(self, table: HackOneTable) -> None:
        super().apply(table)
        table.attack = ""
        table.heroes[self.seat].quiet_turns += 1


class Stepped(Event, frozen=True):
    step: Step

    def apply(self, table: HackOneTable) -> None:
        table.step, table.attack, table.declined = self.step, "", ()


class Spent(Event, frozen=True):
    """An item goes under the backpack, or aside if it works only once."""

    seat: int
    card: Card
    handle: Handle
    how: Literal["uses", "discards", "blocks with", "steps in with"]
    keyword: str = ""
    aside: bool = False

    def apply(self, table: HackOneTable) -> None:
        _show(table, self.seat, self.handle, self.card)
        if self.aside:
            table.heroes[self.seat].spent += (self.card,)
        else:
            table.heroes[self.seat].under += (self.handle,)


class Lent(Event, frozen=True):
    seat: int
    card: Card
    handle: Handle
    friend: int

    def apply(self, table: HackOneTable) -> None:
        _show(table, self.seat, self.handle, self.card)
        table.heroes[self.friend].hand += (self.handle,)


class Wounded(Event, frozen=True):
    foe: Card
    by: int
    left: int

    def apply(self, table: HackOneTable) -> None:
        table.foe = replace(table.facing, wounds=table.facing.toughness - self.left)
        _calm(table)


class Unharmed(Event, frozen=True):
    foe: Card


class Healed(Event, frozen=True):
    seat: int
    hits: int
    was_out: bool = False

    def apply(self, table: HackOneTable) -> None:
        table.heroes[self.seat].hits, table.heroes[self.seat].out = self.hits, False


class Blasted(Event, frozen=True):
    roll: int


class Exposed(Event, frozen=True):
    foe: Card
    keyword: str

    def apply(self, table: HackOneTable) -> None:
        table.foe = replace(table.facing, weaknesses=(*table.facing.weaknesses, self.keyword))


class Stunned(Event, frozen=True):
    foe: Card
    attacks: int

    def apply(self, table: HackOneTable) -> None:
        table.foe = replace(table.facing, stunned=self.attacks)


class MissedAttack(Event, frozen=True):
    foe: Card

    def apply(self, table: HackOneTable) -> None:
        table.foe = replace(table.facing, stunned=table.facing.stunned - 1)


class Enraged(Event, frozen=True):
    tone: ClassVar[Tone] = "blow"
    foe: Card


class Attacked(Event, frozen=True):
    seat: int
    foe: Card
    keyword: str

    def apply(self, table: HackOneTable) -> None:
        table.step, table.attack, table.declined = "defend", self.keyword, ()


class Declined(Event, frozen=True):
    seat: int

    def apply(self, table: HackOneTable) -> None:
        table.declined += (self.seat,)


class Beaten(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    foe: Card

    def apply(self, table: HackOneTable) -> None:
        table.beaten += (self.foe,)
        table.foe, table.step, table.attack = None, "between", ""
        _calm(table)


class Rewarded(Event, frozen=True):
    card: Card
    flavour: str

    def apply(self, table: HackOneTable) -> None:
        table.loot += (self.card,)


class Won(Event, frozen=True):
    def apply(self, table: HackOneTable) -> None:
        table.won, table.foe, table.step, table.attack = True, None, "between", ""
