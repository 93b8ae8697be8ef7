"""Keywords, and the cards of a set."""

from functools import lru_cache

from msgspec import Struct

from engine.cardhack.cardfile import Entry, essence, packaged, read_entries, require
from engine.cardhack.party import FULL_BACKPACK
from engine.moves import Card
from engine.options import SetupError

KEYWORDS = (
    *("sharp", "blunt", "magical", "heavy", "quick", "concealable", "poisonous", "flaming"),
    *("fancy", "intimidating", "famous"),
    *("long", "rope", "wedge", "lever", "flat", "trail", "sneak"),
)
STARTING_GOLD = 1000
GOLD_PER_KEYWORD = 50
MOST_KITS = 6

_SAME_AS = {"stabbity": "sharp"}
_FIELDS = {
    "item": ("keywords", "price", "technique"),
    "challenge": ("keywords",),
    "location": ("challenges", "helps", "fails"),
    "kit": ("items",),
}


class Item(Struct, frozen=True):
    keywords: tuple[str, ...]
    price: int
    technique: bool
    """It can be learned or bought, but is never found as treasure."""
    flavour: str
    by: str


class Challenge(Struct, frozen=True):
    keywords: tuple[str, ...]
    flavour: str
    by: str


class Location(Struct, frozen=True):
    challenges: int
    helps: str
    """A keyword that is added to every challenge here, if any."""
    fails: str
    """A keyword that is struck from every challenge here, if any."""
    flavour: str


class Kit(Struct, frozen=True):
    items: tuple[Card, ...]
    price: int
    flavour: str


class CardSet(Struct, frozen=True):
    items: dict[Card, Item]
    challenges: dict[Card, Challenge]
    locations: dict[Card, Location]
    kits: dict[str, Kit]
    essence: str

    @property
    def equipment(self) -> tuple[Card, ...]:
        return tuple(card for card, item in self.items.items() if not item.technique)


@lru_cache(maxsize=16)
def load(text: str | None) -> CardSet:
    """A host's card set, or ours. Raises `SetupError`."""
    entries = read_entries(packaged(__package__) if text is None else text, _FIELDS)
    items = {entry.name: _item(entry) for entry in entries["item"]}
    require(sum(not item.technique for item in items.values()), 1, "item that is no technique")
    if len(entries["kit"]) > MOST_KITS:
        raise SetupError(f"A card set has at most {MOST_KITS} of [[kit]].")
    usable = {keyword for item in items.values() for keyword in item.keywords}
    challenges = {entry.name: _challenge(entry, usable) for entry in entries["challenge"]}
    locations = {entry.name: _location(entry) for entry in entries["location"]}
    kits = {entry.name: _kit(entry, items) for entry in entries["kit"]}
    rules: list[tuple[object, ...]] = [
        *((card, sorted(it.keywords), it.price, it.technique) for card, it in items.items()),
        *((card, sorted(each.keywords)) for card, each in challenges.items()),
        *((card, each.challenges, each.helps, each.fails) for card, each in locations.items()),
    ]
    return CardSet(items, challenges, locations, kits, essence(rules))


def _keywords(entry: Entry, count: range) -> tuple[str, ...]:
    written = entry.words("keywords", (*KEYWORDS, *_SAME_AS), count)
    return tuple(dict.fromkeys(_SAME_AS.get(keyword, keyword) for keyword in written))


def _item(entry: Entry) -> Item:
    keywords = _keywords(entry, range(1, 6))
    price = entry.number("price", range(10, STARTING_GOLD + 1), GOLD_PER_KEYWORD * len(keywords))
    return Item(keywords, price, entry.flag("technique"), entry.flavour, entry.by)


def _challenge(entry: Entry, usable: set[str]) -> Challenge:
    keywords = _keywords(entry, range(2, 4))
    if usable.isdisjoint(keywords):
        raise entry.fault("keywords", "no item has any of them, so it cannot be beaten.")
    return Challenge(keywords, entry.flavour, entry.by)


def _location(entry: Entry) -> Location:
    helps, fails = entry.word("helps", KEYWORDS, ""), entry.word("fails", KEYWORDS, "")
    if helps and helps == fails:
        raise entry.fault("fails", f"{fails} cannot both help and fail.")
    return Location(entry.number("challenges", range(4, 7)), helps, fails, entry.flavour)


def _kit(entry: Entry, items: dict[Card, Item]) -> Kit:
    cards = entry.words("items", items, range(1, FULL_BACKPACK + 1), repeats=True)
    price = sum(items[card].price for card in cards)
    if price > STARTING_GOLD:
        raise entry.fault("items", f"they cost {price} gold, and a new hero has {STARTING_GOLD}.")
    return Kit(cards, price, entry.flavour)
