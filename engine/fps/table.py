"""The public state of a match."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.fps.cards import (
    ARMOUR,
    DECK,
    DEFAULT,
    FULL_HEALTH,
    INSTA_GIB,
    RAIL_GUN,
    SHOTGUN,
    SHOTGUNS_SHOOT_FASTER,
    SWEET_MOVE,
    WEAPONS,
)
from engine.moves import Card
from engine.needs import Handle
from engine.table import Table

PILE = "draw"
Modifier = tuple[int, str]
"""An amount, and the card that gives it."""


def other(seat: int) -> int:
    return 3 - seat


class Player(Struct, gc=False):
    hand: tuple[Handle, ...] = ()
    health: int = FULL_HEALTH
    armour: int = 0
    frags: int = 0
    things: tuple[Card, ...] = ()
    """Every card in front of the player, weapons and armour included."""
    wielding: str = DEFAULT

    @property
    def weapons(self) -> list[Card]:
        return list(filter(WEAPONS.__contains__, self.things))

    @property
    def armour_card(self) -> Card | None:
        return next(filter(ARMOUR.__contains__, self.things), None)


class Side(Struct, frozen=True, gc=False):
    """What one player brings to an attack."""

    seal: int | None = None
    """Set while their card is face down."""
    card: Card | None = None
    av: int | None = None
    """Of the revealed card, or of the Rogue Sniper, who needs none."""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def value(self) -> int:
        value = self.av or 0
        for amount, _ in self.modifiers:
            value += amount
        return value


class Attack(Struct, frozen=True, gc=False):
    attacker: int
    weapon: str
    source: Card | None
    """The card that gave this attack, unless it is an ordinary one."""
    strike: Side
    guard: Side = Side()

    def side(self, seat: int) -> Side:
        return self.strike if seat == self.attacker else self.guard

    def hits(self, edge: int = 0) -> bool:
        """Whether it hits as things stand, or would with this much more in its favour."""
        return self.strike.value + edge > self.guard.value and self.guard.card != SWEET_MOVE


class FpsTable(Table, kw_only=True):
    frag_limit: int
    cold_start: bool
    players: dict[int, Player]
    phase: Literal["dealing", "acting", "ending"] = "dealing"
    pile_things: tuple[Card, ...] = ()
    pile_hidden: int = 0
    discard: tuple[Card, ...] = DECK  # so that the opening shuffle is like any other
    centre: tuple[Card, ...] = ()
    hard_to_reach: Card | None = None
    """The Thing in the centre on which Hard to Reach lies."""
    mod: Card | None = None
    has_attacked: bool = False
    has_changed_weapon: bool = False
    attack: Attack | None = None

    def copy(self) -> Self:
        twin = replace(self)
        twin.news, twin.players = [], {1: replace(self.players[1]), 2: replace(self.players[2])}
        return twin

    def hand(self, seat: int) -> tuple[Handle, ...]:
        return self.players[seat].hand

    @property
    def fight(self) -> Attack:
        """The attack in progress, for rules that apply only during one."""
        assert self.attack is not None
        return self.attack

    def weapon(self, seat: int) -> str:
        """The weapon that this seat would fire."""
        return RAIL_GUN if self.mod == INSTA_GIB else self.players[seat].wielding

    def has_following_fire(self, weapon: str) -> bool:
        return WEAPONS[weapon].following_fire or (
            weapon == SHOTGUN and self.mod == SHOTGUNS_SHOOT_FASTER
        )

    def prices(self, thing: Card) -> tuple[int, ...]:
        """The numbers of cards that would pick up a copy of this Thing from the centre."""
        if thing != self.hard_to_reach:
            return (1,)
        return (1, 2) if self.centre.count(thing) > 1 else (2,)
