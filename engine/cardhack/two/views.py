"""The table as plain data: for screens and scripts, and for the state hash."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.cardhack.two.table import HackTwoTable, Hero
from engine.table import Knowledge


def view(table: HackTwoTable, known: Knowledge, seats: Sequence[int]) -> dict[str, Any]:
    return table.common_view() | {
        "difficulty": table.difficulty,
        "store": list(table.store),
        "locations": table.length,
        "visited": list(table.visited),
        "cleared": table.cleared,
        "location": table.visited[-1] if table.arrived else None,
        "challenges": [
            {"card": card, "keywords": list(table.keywords(card)), "taps": taps}
            for card, taps in Counter(table.open).items()
        ],
        "cache": table.cache,
        "treasure": list(table.loot),
        "seats": [_seat(hero, table.phase == "dividing") for hero in table.heroes.values()],
    }


def _seat(hero: Hero, dividing: bool) -> dict[str, Any]:
    return {
        "hand": [piece.card for piece in hero.held if not piece.tapped],
        "tapped": [piece.card for piece in hero.held if piece.tapped],
        "backpack": [piece and str(piece) for piece in hero.backpack],
        "owns": sorted(hero.owns),
        "gold": hero.gold,
        "hits": hero.hits,
        "ran": hero.ran,
        "out": hero.out,
        "resigned": hero.resigned,
        "share": list(hero.share) if dividing else [],
    }


def summary(table: HackTwoTable) -> object:
    return (
        table.common_summary(),
        (table.difficulty, table.length, table.stocked, table.store, table.step),
        (table.visited, table.arrived, table.cleared, table.open, len(table.unmet)),
        (table.cache, table.changes_left),
        [
            (
                [str(piece) for piece in hero.held],
                [piece and str(piece) for piece in hero.backpack],
                (hero.shopped, hero.dealt, hero.ran, hero.share, hero.agreed),
            )
            for hero in table.heroes.values()
        ],
    )
