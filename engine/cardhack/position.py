"""Helpers for laying out a scenario's position in either version."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any

from msgspec import Meta

from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT, Party, Saved
from engine.moves import Card, MoveError
from engine.options import SetupError
from engine.words import find_card

Hits = Annotated[int, Meta(ge=0, le=KNOCK_OUT)]
Count = Annotated[int, Meta(ge=0, le=99)]


def named(typed: Iterable[str], names: Collection[Card], where: str) -> tuple[Card, ...]:
    try:
        return tuple(find_card(each, names) for each in typed)
    except MoveError as error:
        raise SetupError(f"{where}: {error}") from error


def stack(typed: Iterable[str], pile: Collection[Card], where: str) -> list[Card]:
    """Cards for the top of a pile that has one of each."""
    cards = list(named(typed, pile, where))
    if len(set(cards)) < len(cards):
        raise SetupError(f"{where}: the pile has only one of each card.")
    return cards


def equip(table: Party[Any], seat: int, owns: tuple[Card, ...], gold: int, hits: int) -> None:
    if len(owns) > FULL_BACKPACK:
        raise SetupError(f"Seat {seat} has more than the {FULL_BACKPACK} items that fit.")
    hero = table.heroes[seat]
    hero.came_with, hero.owns, hero.gold = Saved(owns, gold, 0, 0), owns, gold
    hero.packed, hero.hits, hero.out = True, hits, hits >= KNOCK_OUT


def give_turn(table: Party[Any], seat: int) -> None:
    if seat not in table.conscious:
        raise SetupError(f"[table]: it cannot be seat {seat}'s turn.")
    table.previous = seat - 1
