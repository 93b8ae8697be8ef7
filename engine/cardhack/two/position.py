"""A scenario's position, laid out on a table."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.cardhack.party import MOST_GOLD
from engine.cardhack.position import Count, Hits, equip, give_turn, named, stack
from engine.cardhack.two.table import (
    CHALLENGES,
    HAND_SIZE,
    LOCATIONS,
    TREASURE,
    HackTwoTable,
    Piece,
)
from engine.deck import PlainDeck
from engine.options import SetupError
from engine.piles import distinct, without
from engine.toml import shaped


class _Table(Struct, rename="kebab"):
    turn: int = 1
    store: tuple[str, ...] | None = None
    visited: tuple[str, ...] = ()
    cleared: Count | None = None
    location: str = ""
    challenges: tuple[str, ...] = ()
    cache: Count = 0
    next_locations: tuple[str, ...] = ()
    next_challenges: tuple[str, ...] = ()
    treasure: tuple[str, ...] = ()


class _Seat(Struct):
    hand: tuple[str, ...] = ()
    tapped: tuple[str, ...] = ()
    backpack: tuple[str, ...] = ()
    gold: Annotated[int, Meta(ge=0, le=MOST_GOLD)] = 0
    hits: Hits = 0
    ran: bool = False


def lay_out(
    table: HackTwoTable, section: dict[str, Any], seats: list[dict[str, Any]], deck: PlainDeck
) -> HackTwoTable:
    given, cards = shaped(section, _Table, "[table]"), table.cards
    for seat, fields in enumerate(seats, 1):
        _adventurer(table, seat, shaped(fields, _Seat, f"Seat {seat}"))
    give_turn(table, given.turn)
    if given.store is None:
        _on_the_road(table, given)
    else:
        _in_the_store(table, given.store, given)
    unvisited = without(tuple(cards.locations), *table.visited)
    deck.stacked[LOCATIONS] = stack(given.next_locations, unvisited, "next-locations")
    deck.stacked[CHALLENGES] = stack(given.next_challenges, table.unmet, "next-challenges")
    deck.stacked[TREASURE] = stack(given.treasure, cards.equipment, "treasure")
    return table


def _adventurer(table: HackTwoTable, seat: int, given: _Seat) -> None:
    hand = named(given.hand, table.cards.items, f"Seat {seat}'s hand")
    tapped = named(given.tapped, table.cards.items, f"Seat {seat}'s tapped items")
    backpack = named(given.backpack, table.cards.items, f"Seat {seat}'s backpack")
    if len(hand + tapped) > HAND_SIZE:
        raise SetupError(f"Seat {seat} holds more than {HAND_SIZE} items.")
    equip(table, seat, hand + tapped + backpack, given.gold, given.hits)
    hero = table.heroes[seat]
    hero.held = (*map(Piece, hand), *(Piece(card, tapped=True) for card in tapped))
    hero.backpack, hero.dealt, hero.ran = tuple(map(Piece, backpack)), True, given.ran


def _in_the_store(table: HackTwoTable, store: tuple[str, ...], given: _Table) -> None:
    if given.location or given.challenges or given.visited or given.cleared or given.cache:
        raise SetupError("[table] starts either at a store or on the road, not both.")
    table.phase, table.stocked = "shopping", True
    table.store = named(store, table.cards.items, "store")
    for seat, hero in table.heroes.items():
        if not hero.owns:
            raise SetupError(f"Seat {seat} needs at least one item.")
        hero.held, hero.backpack, hero.dealt = (), (), False


def _on_the_road(table: HackTwoTable, given: _Table) -> None:
    if bool(given.location) != bool(given.challenges):
        raise SetupError("[table] needs both a location and its challenges, or neither.")
    if len(given.visited) >= table.length:
        raise SetupError("visited: the party visits only one location for each player.")
    table.cleared = len(given.visited) if given.cleared is None else given.cleared
    if table.cleared > len(given.visited):
        raise SetupError("cleared: that is more locations than were visited.")
    route = (*given.visited, given.location) if given.location else given.visited
    table.visited = tuple(stack(route, table.cards.locations, "The locations"))
    table.open = named(given.challenges, table.unmet, "challenges")
    table.unmet = without(table.unmet, *distinct(table.open))
    table.phase, table.arrived, table.cache = "adventuring", bool(table.open), given.cache
