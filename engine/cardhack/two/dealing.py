"""Turning cards up. A pile that nobody has seen has no order until it is drawn from."""

from collections.abc import Generator
from typing import Any

from engine.cardhack.party import backpack_pile
from engine.cardhack.two.events import Drew
from engine.cardhack.two.table import TOP, HackTwoTable, Piece
from engine.moves import Card
from engine.needs import Draw, Need, Steps
from engine.piles import without

Cards = tuple[Card, ...]


def turn_up(
    table: HackTwoTable, pile: str, count: int, left: Cards, whole: Cards = ()
) -> Generator[Need, Any, tuple[Cards, Cards]]:
    """Some cards, and those then left. An empty pile is made again from the `whole` deck."""
    drawn: Cards = ()
    for _ in range(count):
        left = left or tuple(card for card in whole if card not in drawn) or whole
        card = yield Draw(pile, table.staying[0], left)
        drawn, left = (*drawn, card), without(left, card)
    return drawn, left


def draw_items(table: HackTwoTable, seat: int, count: int, end: str = TOP) -> Steps:
    hero = table.heroes[seat]
    pieces, unseen = [], hero.unseen
    for piece in (hero.backpack if end == TOP else hero.backpack[::-1])[:count]:
        if piece is None:
            piece = Piece((yield Draw(backpack_pile(seat), seat, unseen, bottom=end != TOP)))
            unseen = without(unseen, piece.card)
        pieces.append(piece)
    table.record(Drew(seat, tuple(pieces), end))
