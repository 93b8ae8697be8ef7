"""What the conformance suite needs to know about CardHack 2."""

from collections import Counter
from itertools import product

from engine.cardhack.two.cards import load
from engine.moves import Move
from tests.engine.cardhack.playing import sheet

CARDS = load(None)
VETERAN = sheet(*CARDS.equipment[2:19], "Rope", "Torch", gold=400)
_ENDS = ("top", "bottom", "middle")
_ALWAYS = [
    *map(Move, ("ready", "pass", "run", "propose", "agree", "draft")),
    *(Move("swap", (which,)) for which in ("useless", "tapped", "all", "nothing", "some")),
    *(Move(verb, (end,)) for verb in ("draw", "refill") for end in _ENDS),
    *(Move("kit", (name,)) for name in [*CARDS.kits, "Rope"]),
]
_VERBS = {"outfit": ["pick"], "shop": ["buy", "sell"], "draft": ["take"]}


def all_cards(setup):
    return list(CARDS.locations)


def census(table, dealer):
    """The locations. Items are in unlimited supply, so they count only if lost or doubled."""
    strays = []
    for hero in table.heroes.values() if table.phase == "adventuring" else ():
        assert hero.backpack.count(None) == len(hero.unseen)
        placed = Counter(piece.card for piece in hero.held + hero.backpack if piece)
        placed.update(hero.unseen)
        strays += [*(placed - Counter(hero.owns)), *(Counter(hero.owns) - placed)]
    if table.phase == "dividing" and table.loot and table.sharers:
        shares = Counter(card for seat in table.sharers for card in table.heroes[seat].share)
        assert shares == Counter(table.loot)
    return [*table.visited, *(CARDS.locations.keys() - set(table.visited)), *strays]


def candidates(prompt):
    table = prompt.table
    yield from _ALWAYS
    for verb in _VERBS.get(prompt.need.about, []):
        yield from (Move(verb, (card,)) for card in CARDS.items)
    for card in sorted({"Rope", *(piece.card for piece in table.heroes[prompt.need.seat].held)}):
        yield from (Move("tap", (card, each)) for each in sorted({*table.open, "Quicksand"}))
        for end in _ENDS[:2]:
            yield from (Move("stow", (card, end)), Move("stow", (card, end, "tapped")))
    if prompt.need.about == "propose":
        seats = [str(seat) for seat in range(len(table.heroes) + 1)]
        yield from (Move("give", words) for words in product(table.loot, seats, seats))


def as_listed(move):
    return move
