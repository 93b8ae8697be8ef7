"""Throwing dice and drawing cards, with borrowing when the attack deck runs short."""

from collections.abc import Container, Generator
from typing import Any, TypeVar

from engine.cardrpg.cards import (
    ATTACK_DECK,
    DEAD_PILE,
    FACES,
    MONSTER_DECK,
    PLAYED,
    RANKS,
    Cards,
    Rank,
    Taken,
    numbers_in,
)
from engine.cardrpg.events import Die, Drew, HandReturned
from engine.cardrpg.table import RpgTable
from engine.needs import Draw, Need, Roll, Shuffle, Steps
from engine.piles import without

Result = TypeVar("Result")
Asking = Generator[Need, Any, Result]

D6 = Roll(6)
LENDERS = (MONSTER_DECK, DEAD_PILE, PLAYED)
KEPT_FOR_A_MONSTER = 5
"""Its four attack cards, and the number card that it may itself turn out to be."""


def throw(again_on: Container[int]) -> Asking[Die]:
    throws = [(yield D6)]
    while throws[-1] in again_on:
        throws.append((yield D6))
    return tuple(throws)


def pick(pile: str, cards: Cards, bottom: bool = False, onto: str = "") -> Asking[Rank]:
    """One of these cards, each as likely as the next. The seat is idle, as the card is open."""
    faces = tuple([FACES[rank] for rank in cards])
    return RANKS[(yield Draw(pile, 1, faces, bottom=bottom, onto=onto))]


def take(table: RpgTable, count: int, for_monster: str = "") -> Asking[tuple[Taken, ...]]:
    """Up to `count` attack cards. Players take from the top, and monsters from the bottom."""
    taken: list[Taken] = []
    for pile in (ATTACK_DECK, *LENDERS):
        if len(taken) == count:
            break
        cards = numbers_in(table.piles[pile])
        bottom = bool(for_monster) or pile in LENDERS  # a loan leaves the next monster in place
        while cards and len(taken) < count:
            rank = yield from pick(pile, cards, bottom, for_monster)
            cards = without(cards, rank)
            taken.append(Taken(rank, pile))
    return tuple(taken)


def draw(table: RpgTable, seat: int, wanted: int) -> Steps:
    count = wanted
    if table.phase == "resting":  # monsters are dealt first, so the next one's share stays
        supply = sum(len(numbers_in(cards)) for cards in table.piles.values())
        count = max(min(wanted, supply - KEPT_FOR_A_MONSTER), 0)
    table.record(Drew(seat, (yield from take(table, count)), wanted))


def return_hand(table: RpgTable, seat: int) -> Steps:
    if hand := table.players[seat].hand:
        table.record(HandReturned(seat, hand))
        yield Shuffle(ATTACK_DECK, ())
