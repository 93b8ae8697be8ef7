"""What the conformance suite needs to know about CardHack 1."""

from collections import Counter
from itertools import product

from engine.cardhack.one.cards import KEYWORDS, load
from engine.moves import Move
from engine.table import Knowledge
from tests.engine.cardhack.playing import sheet

CARDS = load(None)
UTILITIES = [card for card, item in CARDS.items.items() if item.effect]
VETERAN = sheet("Bishop's Crook", "Dirty Fighting", "Shield", "Cloak", "Blue Amulet", *UTILITIES)
_STARTERS = [card for card, item in CARDS.items.items() if item.starter] + ["Jar of Bees"]


def all_cards(setup):
    return list(CARDS.challenges)


def census(table, dealer):
    """The challenges. Items are in unlimited supply, so they count only if lost or doubled."""
    faces = Knowledge.pooled(dealer.known.values()).faces
    owned, placed = Counter(), Counter()
    for seat, hero in table.heroes.items():
        if hero.shuffled and not table.won:
            undrawn = dealer._hidden[f"backpack {seat}"]
            assert len(undrawn) == hero.undrawn
            owned.update(hero.owns)
            placed.update([*undrawn, *hero.spent, *map(faces.get, hero.hand + hero.under)])
    met = [event.foe.card for event in table.news if hasattr(event, "length")]
    assert met[: len(table.beaten)] == list(table.beaten)
    return [*table.unmet, *met, *(owned - placed), *(placed - owned)]


def candidates(prompt):
    cards = {*prompt.hand, "Sword", "The Goose"}
    seats = [str(seat) for seat in range(len(prompt.table.heroes) + 2)]
    yield from (Move("pass"), Move("ready"), Move("pick", ("Dagger", "Sword")))
    for card in sorted(cards):
        yield from (Move(verb, shows=(card,)) for verb in ("discard", "block", "send", "use"))
    match prompt.need.about:
        case "offensive" | "defensive":
            yield from (Move("pick", pair) for pair in product(_STARTERS, repeat=2))
        case "lighten" | "draft":
            yield from (Move(verb, (card,)) for verb in ("drop", "take") for card in CARDS.items)
        case "attack":
            yield from (Move("attack", (keyword,)) for keyword in KEYWORDS)
        case "act":
            aims = [*product([*KEYWORDS, *seats]), *product(["heal"], seats), ("stab", "1")]
            yield from (Move("use", aim, (card,)) for card in prompt.hand for aim in aims)
            if "Pocket Butler" in prompt.hand:
                for seat, pair in product(seats, product(prompt.hand, repeat=2)):
                    yield Move("use", (seat,), pair)


def as_listed(move):
    return move
