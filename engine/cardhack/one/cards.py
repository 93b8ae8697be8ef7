"""Keywords, and the cards of a set."""

from functools import lru_cache

from msgspec import Struct

from engine.cardhack.cardfile import Entry, essence, packaged, read_entries, require
from engine.moves import Card
from engine.options import SetupError

HEAL = "heal"
TYPES = {
    "weapon": ("slash", "stab", "bash", "hack"),
    "magic": ("ice", "fire", "lightning", HEAL),
    "stealth": ("backstab", "poison", "assassinate"),
}
KEYWORDS = tuple(keyword for keywords in TYPES.values() for keyword in keywords)
HARMFUL = tuple(keyword for keyword in KEYWORDS if keyword != HEAL)
OFFENSIVE, DEFENSIVE, UTILITY = "offensive", "defensive", "utility"
MOST_STARTERS = 6

EFFECTS = {
    "wild": "counts as any keyword you like",
    "guard": "blocks any attack on a friend",
    "lend": "hands an item to a friend, and you go again",
    "reflect": "once: blocks any attack on you, and deals 2 wounds",
    "blast": "once: deals a die's wounds, but a 1 hits you instead",
    "expose": "once: adds a weakness you name, and you go again",
    "stun": "once: the challenge makes no attack for a round",
    "revive": "once: clears anyone's hits, even if knocked out",
}
ONCE = ("reflect", "blast", "expose", "stun", "revive")
"""Used, these sit out the rest of the adventure."""
NEEDS_A_FRIEND = ("guard", "lend")

_WHOLE_TYPES = {f"any {name}": each for name, each in TYPES.items()}
_WHOLE_TYPES["any melee"] = TYPES["weapon"]
_FIELDS = {
    "item": ("type", "attacks", "blocks", "effect", "starter", "technique"),
    "challenge": ("weaknesses", "attacks", "toughness"),
}


class Item(Struct, frozen=True):
    type: str
    attacks: tuple[str, ...]
    blocks: tuple[str, ...]
    effect: str
    starter: bool
    technique: bool
    flavour: str
    by: str

    @property
    def keywords(self) -> tuple[str, ...]:
        """Those that it can be used for."""
        return KEYWORDS if self.effect == "wild" else self.attacks

    def stops(self, keyword: str, on_friend: bool) -> bool:
        if on_friend:
            return self.effect == "guard"
        return keyword in self.blocks or self.effect == "reflect"


class Challenge(Struct, frozen=True):
    weaknesses: tuple[str, ...]
    attacks: tuple[str, ...]
    toughness: int
    """In wounds for each adventurer."""
    flavour: str
    by: str


class CardSet(Struct, frozen=True):
    items: dict[Card, Item]
    challenges: dict[Card, Challenge]
    essence: str

    def starters(self, type: str) -> list[Card]:
        return [card for card, item in self.items.items() if item.starter and item.type == type]


def briefly(keywords: tuple[str, ...]) -> list[str]:
    """Keywords, with a whole type as "any weapon"."""
    whole = [name for name, each in TYPES.items() if set(each) <= set(keywords)]
    rest = [each for each in keywords if not any(each in TYPES[name] for name in whole)]
    return [f"any {name}" for name in whole] + rest


@lru_cache(maxsize=16)
def load(text: str | None) -> CardSet:
    """A host's card set, or ours. Raises `SetupError`."""
    entries = read_entries(packaged(__package__) if text is None else text, _FIELDS)
    items = {entry.name: _item(entry) for entry in entries["item"]}
    challenges = {entry.name: _challenge(entry) for entry in entries["challenge"]}
    rules = [
        (card, it.type, sorted(it.attacks), it.blocks, it.effect, it.starter)
        for card, it in items.items()
    ]
    threats = [
        (card, sorted(each.weaknesses), sorted(each.attacks), each.toughness)
        for card, each in challenges.items()
    ]
    cards = CardSet(items, challenges, essence([*rules, *threats]))
    for type in (OFFENSIVE, DEFENSIVE):
        require(len(cards.starters(type)), 2, f"{type} items with starter = true")
        if len(cards.starters(type)) > MOST_STARTERS:
            raise SetupError(f"At most {MOST_STARTERS} {type} items can have starter = true.")
    usable = {keyword for item in items.values() for keyword in item.keywords}
    for entry in entries["challenge"]:
        if usable.isdisjoint(challenges[entry.name].weaknesses):
            raise entry.fault("weaknesses", "no item has any of them, so it cannot be beaten.")
    return cards


def _item(entry: Entry) -> Item:
    type = entry.word("type", (OFFENSIVE, DEFENSIVE, UTILITY))
    for field in ("attacks", "blocks", "starter") if type == UTILITY else ("effect",):
        if field in entry:
            raise entry.fault(field, f"{type} items do not have it.")
    attacks: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()
    effect = entry.word("effect", EFFECTS) if type == UTILITY else ""
    if not effect:
        attacks = entry.words("attacks", KEYWORDS, range(6))
        written = entry.words("blocks", (*_WHOLE_TYPES, *KEYWORDS), range(6))
        covered = {each for word in written for each in _WHOLE_TYPES.get(word, (word,))}
        blocks = tuple(keyword for keyword in KEYWORDS if keyword in covered)
    starter, technique = entry.flag("starter"), entry.flag("technique")
    return Item(type, attacks, blocks, effect, starter, technique, entry.flavour, entry.by)


def _challenge(entry: Entry) -> Challenge:
    return Challenge(
        entry.words("weaknesses", KEYWORDS, range(1, 6)),
        entry.words("attacks", HARMFUL, range(1, 3)),
        entry.number("toughness", range(2, 5)),
        entry.flavour,
        entry.by,
    )
