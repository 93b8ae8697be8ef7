"""The events of version 2 alone. Each moves cards and numbers, and decides nothing."""

from typing import ClassVar

from engine.cardhack.events import Turn
from engine.cardhack.party import MOST_GOLD
from engine.cardhack.two.table import TOP, HackTwoTable, Hero, Piece, Step
from engine.moves import Card
from engine.piles import without
from engine.table import Event, Tone


def _tap(hero: Hero, card: Card) -> None:
    at = hero.held.index(Piece(card))
    hero.held = (*hero.held[:at], Piece(card, tapped=True), *hero.held[at + 1 :])


class Stocked(Event, frozen=True):
    cards: tuple[Card, ...]

    def apply(self, table: HackTwoTable) -> None:
        table.stocked, table.store = True, self.cards


class Bought(Event, frozen=True):
    seat: int
    card: Card
    price: int
    flavour: str

    def apply(self, table: HackTwoTable) -> None:
        table.heroes[self.seat].owns += (self.card,)
        table.heroes[self.seat].gold -= self.price
        table.store, table.previous = without(table.store, self.card), self.seat


class LeftStore(Event, frozen=True):
    seat: int

    def apply(self, table: HackTwoTable) -> None:
        table.heroes[self.seat].shopped, table.previous = True, self.seat


class Shuffled(Event, frozen=True):
    def apply(self, table: HackTwoTable) -> None:
        table.store = ()
        for hero in table.heroes.values():
            hero.backpack, hero.unseen = (None,) * len(hero.owns), hero.owns


class Drew(Event, frozen=True):
    seat: int
    pieces: tuple[Piece, ...]
    end: str

    def apply(self, table: HackTwoTable) -> None:
        hero = table.heroes[self.seat]
        backpack = list(hero.backpack)
        for piece in self.pieces:
            if backpack.pop(0 if self.end == TOP else -1) is None:
                hero.unseen = without(hero.unseen, piece.card)
        hero.held, hero.backpack, hero.dealt = hero.held + self.pieces, tuple(backpack), True


class Arrived(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    location: Card
    number: int
    length: int
    flavour: str
    challenges: tuple[Card, ...]
    unmet: tuple[Card, ...]

    def apply(self, table: HackTwoTable) -> None:
        table.visited += (self.location,)
        table.arrived, table.open, table.unmet = True, self.challenges, self.unmet
        for hero in table.heroes.values():
            hero.ran = False


class TurnBegan(Turn, frozen=True):
    pass


class Stepped(Event, frozen=True):
    step: Step

    def apply(self, table: HackTwoTable) -> None:
        table.step = self.step


class Tapped(Event, frozen=True):
    seat: int
    card: Card
    challenge: Card
    keyword: str
    taps_left: int
    flavour: str

    def apply(self, table: HackTwoTable) -> None:
        _tap(table.heroes[self.seat], self.card)
        table.open, table.step = without(table.open, self.challenge), "between"
        table.cache += not self.taps_left


class Scrambled(Event, frozen=True):
    """Items are tapped in getting round a location."""

    seat: int
    cards: tuple[Card, ...]

    def apply(self, table: HackTwoTable) -> None:
        for card in self.cards:
            _tap(table.heroes[self.seat], card)


class Stowed(Event, frozen=True):
    seat: int
    pieces: tuple[Piece, ...]
    end: str

    def apply(self, table: HackTwoTable) -> None:
        hero = table.heroes[self.seat]
        hero.held = without(hero.held, *self.pieces)
        for piece in self.pieces:
            hero.backpack = (piece, *hero.backpack) if self.end == TOP else (*hero.backpack, piece)


class Ran(Event, frozen=True):
    seat: int

    def apply(self, table: HackTwoTable) -> None:
        table.heroes[self.seat].ran, table.step = True, "between"


class Departed(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    location: Card
    cleared: bool

    def apply(self, table: HackTwoTable) -> None:
        table.arrived, table.open, table.step = False, (), "between"
        table.cleared += self.cleared
        for seat in table.conscious:
            table.heroes[seat].hits = 0


class Shortened(Event, frozen=True):
    length: int

    def apply(self, table: HackTwoTable) -> None:
        table.length = self.length


class Won(Event, frozen=True):
    bounty: int

    def apply(self, table: HackTwoTable) -> None:
        table.won = True
        for seat in table.staying:
            table.heroes[seat].gold = min(table.heroes[seat].gold + self.bounty, MOST_GOLD)


class CacheOpened(Event, frozen=True):
    cards: tuple[Card, ...]

    def apply(self, table: HackTwoTable) -> None:
        table.cache, table.loot = 0, self.cards


class Divided(Event, frozen=True):
    """The program suggests shares, for the proposer to start from."""

    shares: tuple[tuple[int, tuple[Card, ...]], ...]

    def apply(self, table: HackTwoTable) -> None:
        for seat, hero in table.heroes.items():
            hero.share, hero.agreed = dict(self.shares).get(seat, ()), False
        table.changes_left = len(table.loot)


class Moved(Event, frozen=True):
    card: Card
    giver: int
    taker: int

    def apply(self, table: HackTwoTable) -> None:
        table.heroes[self.giver].share = without(table.heroes[self.giver].share, self.card)
        table.heroes[self.taker].share += (self.card,)
        table.changes_left -= 1


class Agreed(Event, frozen=True):
    seat: int
    proposes: bool

    def apply(self, table: HackTwoTable) -> None:
        table.heroes[self.seat].agreed = True


class Refused(Event, frozen=True):
    seat: int
