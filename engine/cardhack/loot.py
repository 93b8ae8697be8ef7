"""Drafting, and fitting loot into a backpack."""

from typing import Any

from engine.cardhack.events import Took
from engine.cardhack.party import FULL_BACKPACK, Party
from engine.moves import Card
from engine.needs import Choose, Played, Steps


def draft(table: Party[Any]) -> Steps:
    """One pick. Nobody is asked when there is nothing to choose."""
    seat = table.next_of(table.sharers)
    if len(table.sharers) == 1:
        take(table, seat, table.loot)
    elif len(set(table.loot)) == 1:
        take(table, seat, table.loot[:1])
    else:
        played: Played = yield Choose(seat, "draft")
        take(table, seat, played.move.words)


def take(table: Party[Any], seat: int, cards: tuple[Card, ...]) -> None:
    room = FULL_BACKPACK - len(table.heroes[seat].owns)
    dearest_first = tuple(sorted(cards, key=table.resale, reverse=True))
    kept, spilled = dearest_first[:room], dearest_first[room:]
    table.record(Took(seat, kept, spilled, sum(map(table.resale, spilled))))
