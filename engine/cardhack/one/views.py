"""The table as plain data: for screens and scripts, and for the state hash."""

from collections.abc import Sequence
from typing import Any

from engine.cardhack.one.table import HackOneTable
from engine.moves import Card
from engine.table import Knowledge


def view(table: HackOneTable, known: Knowledge, seats: Sequence[int]) -> dict[str, Any]:
    foe = table.foe
    return table.common_view() | {
        "challenges": table.length,
        "beaten": list(table.beaten),
        "challenge": foe
        and {
            "card": foe.card,
            "weaknesses": list(foe.weaknesses),
            "attacks": list(foe.attacks),
            "toughness": foe.toughness,
            "wounds": foe.wounds,
            "stunned": foe.stunned,
            "enraged": table.enraged,
        },
        "attack": table.attack or None,
        "rewards": list(table.loot),
        "dealer": table.dealer or None,
        "seats": [
            _seat(table, seat, known if seat in seats else None)
            for seat in range(1, (table.dealer or len(table.heroes)) + 1)
        ],
    }


def hand_faces(table: HackOneTable, seat: int, known: Knowledge | None) -> list[Card | None]:
    """A hand as everyone has seen it, and as far as this knowledge goes. Unknown is None."""
    private = known.faces if known else {}
    return [table.seen.get(handle) or private.get(handle) for handle in table.hand(seat)]


def _seat(table: HackOneTable, seat: int, known: Knowledge | None) -> dict[str, Any]:
    held = {
        "hand": hand_faces(table, seat, known) if known else None,
        "hand_size": len(table.hand(seat)),
    }
    if seat == table.dealer:
        return held
    hero = table.heroes[seat]
    return held | {
        "seen_in_hand": [card for card in hand_faces(table, seat, None) if card],
        "backpack": [None] * hero.undrawn + [table.seen[handle] for handle in hero.under],
        "owns": sorted(hero.owns),
        "spent": list(hero.spent),
        "hits": hero.hits,
        "out": hero.out,
        "resigned": hero.resigned,
    }


def summary(table: HackOneTable) -> object:
    foe = table.foe
    return (
        table.common_summary(),
        (table.length, table.beaten, table.step, table.attack, table.declined),
        (table.dealer, table.dealer_shuffled, table.dealer_hand, table.dealer_to_draw),
        foe and (foe.card, foe.weaknesses, foe.toughness, foe.wounds, foe.stunned),
        [
            (hero.shuffled, hero.hand, hero.undrawn, hero.under, hero.spent, hero.quiet_turns)
            for hero in table.heroes.values()
        ],
        sorted(table.seen.items()),
    )
