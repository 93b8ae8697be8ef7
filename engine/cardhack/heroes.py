"""A hero's sheet: a backpack, some gold, and a record."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol, TypeVar

import msgspec

from engine.cardhack.party import FULL_BACKPACK, MOST_GOLD, Party, Saved
from engine.heroes import Heroes
from engine.moves import Card
from engine.options import Setup, Sheet
from engine.words import counted, fold, quoted

P = TypeVar("P", bound=Party[Any])

MOST_ADVENTURES = 1_000_000


class AnyCardSet(Protocol):
    @property
    def items(self) -> Mapping[Card, object]: ...

    @property
    def essence(self) -> str: ...


def tally(cards: Iterable[Card]) -> list[str]:
    """Such as "Rope ×2"."""
    return [card if n == 1 else f"{card} ×{n}" for card, n in Counter(cards).items()]


def saved_hero(setup: Setup, seat: int, items: Collection[Card]) -> Saved | None:
    """The hero that a seat brings, with its cards spelled as this copy of the set spells them."""
    if seat not in setup.sheets:
        return None
    saved = msgspec.convert(setup.sheets[seat], Saved)
    spelling = {fold(card): card for card in items}
    backpack = tuple(spelling[fold(card)] for card in saved.backpack)
    return msgspec.structs.replace(saved, backpack=backpack)


class CardHackHeroes(Heroes[P]):
    def __init__(
        self, game: str, load: Callable[[str | None], AnyCardSet], fewest_items: int, has_gold: bool
    ) -> None:
        self._game = game
        self._load = load
        self._fewest_items = fewest_items
        self._most_gold = MOST_GOLD if has_gold else 0

    def kind(self, setup: Setup, seat: int) -> str | None:
        if setup.options.get("dealer") == "player" and seat == setup.seats:
            return None
        essence = self._load(setup.cards).essence
        if essence == self._load(None).essence:
            return self._game
        return f"{self._game}\n{essence}"

    def objection(self, setup: Setup, seat: int, sheet: Sheet | None) -> str | None:
        if sheet is None:
            return None
        if self.kind(setup, seat) is None:
            return "The player who deals brings no hero."
        try:
            saved = msgspec.convert(sheet, Saved)
        except (msgspec.ValidationError, UnicodeError):
            return "A CardHack hero has a backpack, gold, adventures and wins, and nothing else."
        if not self._fewest_items <= len(saved.backpack) <= FULL_BACKPACK:
            return f"A backpack holds {self._fewest_items} to {FULL_BACKPACK} items."
        items = {fold(card) for card in self._load(setup.cards).items}
        for card in saved.backpack:
            if fold(card) not in items or card != " ".join(card.split()):
                return f"This card set has no item called {quoted(card)}."
        if not 0 <= saved.gold <= self._most_gold:
            return (
                f"A hero of this game has no less than 0 gold and no more than {self._most_gold}."
            )
        if not 0 <= saved.wins <= saved.adventures <= MOST_ADVENTURES:
            return "The hero's count of adventures and wins is impossible."
        return None

    def copied(self, setup: Setup, seat: int, sheet: Sheet) -> Sheet | None:
        items, owned = {fold(card) for card in self._load(setup.cards).items}, sheet.get("backpack")
        if not isinstance(owned, list):
            return None
        copy = sheet | {"backpack": [card for card in owned if fold(str(card)) in items]}
        return None if self.objection(setup, seat, copy) else copy

    def sheet_after(self, table: P, seat: int) -> Sheet | None:
        hero = table.heroes.get(seat)
        if hero is None or (hero.came_with is None and (hero.resigned or not hero.packed)):
            return None
        before = hero.came_with or Saved((), 0, 0, 0)
        return {
            "backpack": sorted(before.backpack if hero.resigned else hero.owns),
            "gold": before.gold if hero.resigned else hero.gold,
            "adventures": min(before.adventures + 1, MOST_ADVENTURES),
            "wins": min(before.wins + (seat in table.winners), MOST_ADVENTURES),
        }

    def describe(self, sheet: Sheet) -> list[str]:
        gold = f", {sheet['gold']} gold" if self._most_gold else ""
        record = f"won {sheet['wins']} of {counted(sheet['adventures'], 'adventure')}"
        return [
            f"{counted(len(sheet['backpack']), 'item')}{gold}, {record}",
            f"Backpack: {', '.join(tally(sheet['backpack']))}",
        ]
