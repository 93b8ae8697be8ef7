"""A scenario's position, laid out on a table."""

from collections.abc import Collection
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.deck import PlainDeck
from engine.fps.cards import (
    ARMOUR,
    DECK,
    DEFAULT,
    FACES,
    FULL_HEALTH,
    GAME_THINGS,
    HARD_TO_REACH,
    MEGA_HEALTH,
    WEAPONS,
    split_things,
)
from engine.fps.harm import drop_spent_mega_health
from engine.fps.table import PILE, FpsTable, Player
from engine.moves import Card, MoveError
from engine.options import SetupError
from engine.piles import without
from engine.toml import shaped
from engine.words import find_card, fold

Points = Annotated[int, Meta(ge=1, le=999)]

_MODS = [card for card, face in FACES.items() if face.kind == "Mod"]
_HELD = [card for card in FACES if card not in GAME_THINGS]
_KEPT = [MEGA_HEALTH, *(card for card, face in FACES.items() if face.kind == "Real World Thing")]


class _Table(Struct, rename="kebab"):
    turn: Annotated[int, Meta(ge=1)] = 1
    centre: tuple[str, ...] = ()
    hard_to_reach: str | tuple[str, ...] = ()
    mod: str = ""
    draw: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()


class _Seat(Struct, rename="kebab"):
    hand: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    weapon: str = ""
    things: tuple[str, ...] = ()
    health: Points = FULL_HEALTH
    armour: str = ""
    armour_points: Points | None = None
    frags: Annotated[int, Meta(ge=0)] = 0


class _Unplaced:
    """The cards not yet placed."""

    def __init__(self, decks: int) -> None:
        self._deck = DECK * decks
        self.cards = list(self._deck)

    def take(self, typed: str, allowed: Collection[Card], where: str) -> Card:
        card = _named(typed, allowed, where)
        if card not in self.cards:
            raise SetupError(f"{where}: the deck has only {self._deck.count(card)} of {card}.")
        self.cards.remove(card)
        return card

    def take_all(
        self, typed: tuple[str, ...], allowed: Collection[Card], where: str
    ) -> tuple[Card, ...]:
        return tuple(self.take(name, allowed, where) for name in typed)


def lay_out(
    table: FpsTable, section: dict[str, Any], seats: list[dict[str, Any]], deck: PlainDeck
) -> FpsTable:
    given = shaped(section, _Table, "[table]")
    unplaced = _Unplaced(table.decks)
    if given.turn > len(seats):
        raise SetupError(f"[table]: there is no seat {given.turn} to have the turn.")
    table.first = table.turn = given.turn
    table.turns, table.phase = 1, "acting"
    table.centre = unplaced.take_all(given.centre, GAME_THINGS, "The centre")
    table.discard = unplaced.take_all(given.discard, FACES, "The discards")
    if given.mod:
        table.mod = unplaced.take(given.mod, _MODS, "The Mod")
    awkward = given.hard_to_reach
    for thing in filter(None, [awkward] if isinstance(awkward, str) else awkward):
        unplaced.take(HARD_TO_REACH, FACES, "hard-to-reach")
        free = without(table.centre, *table.hard_to_reach)
        table.hard_to_reach += (_named(thing, free, "hard-to-reach"),)
    for seat, fields in enumerate(seats, 1):
        table.players[seat] = _player(seat, shaped(fields, _Seat, f"Seat {seat}"), unplaced, deck)
        if table.players[seat].frags >= table.frag_limit:
            raise SetupError(
                f"Seat {seat} has already reached the limit of {table.frag_limit} frags."
            )
        drop_spent_mega_health(table, seat)
    table.pile_things, hidden = split_things(tuple(unplaced.cards))
    table.pile_hidden = len(hidden)
    deck.shuffle(PILE, hidden)
    deck.stacked[PILE] = list(unplaced.take_all(given.draw, FACES, "The draw pile"))
    return table


def _player(seat: int, given: _Seat, unplaced: _Unplaced, deck: PlainDeck) -> Player:
    owner = f"Seat {seat}'s"
    hand = unplaced.take_all(given.hand, _HELD, f"{owner} hand")
    weapons = unplaced.take_all(given.weapons, WEAPONS, f"{owner} weapons")
    player = Player(
        hand=tuple(deck.deal(seat, card) for card in hand),
        health=given.health,
        frags=given.frags,
        things=weapons + unplaced.take_all(given.things, _KEPT, f"{owner} things"),
    )
    if weapons and fold(given.weapon) != DEFAULT:
        player.wielding = weapons[0]
    if fold(given.weapon) not in ("", DEFAULT):
        player.wielding = _named(given.weapon, weapons, f"{owner} active weapon")
    if given.armour:
        worn = unplaced.take(given.armour, ARMOUR, f"{owner} armour")
        player.things += (worn,)
        player.armour = given.armour_points or ARMOUR[worn]
    elif given.armour_points:
        raise SetupError(f"Seat {seat} has armour-points, but no armour.")
    return player


def _named(typed: str, allowed: Collection[Card], where: str) -> Card:
    try:
        card = find_card(typed, FACES, allowed)
    except MoveError as error:
        raise SetupError(f"{where}: {error}") from error
    if card not in allowed:
        raise SetupError(f"{where}: {card} ({FACES[card].kind}) cannot go there.")
    return card
