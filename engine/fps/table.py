"""The public state of a match."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.fps.cards import (
    ARMOUR,
    DEFAULT,
    FULL_HEALTH,
    HARD_TO_REACH,
    HOLDABLE,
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


@cache
def _seats_after(seat: int, seats: int, gone: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        each for each in (*range(seat + 1, seats + 1), *range(1, seat)) if each not in gone
    )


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
    defender: int
    weapon: str
    source: Card | None
    """The card that gave this attack, unless it is an ordinary one."""
    strike: Side
    is_first: bool = False
    """It is the one attack that every turn allows."""
    guard: Side = Side()

    def side(self, seat: int) -> Side:
        return self.strike if seat == self.attacker else self.guard

    def hits(self, edge: int = 0) -> bool:
        """Whether it hits as things stand, or would with this much more in its favour."""
        return self.strike.value + edge > self.guard.value and self.guard.card != SWEET_MOVE


class FpsTable(Table, kw_only=True):
    frag_limit: int
    cold_start: bool
    decks: int
    """How many copies of the deck are in play."""
    first_shot_turn: int = 0
    players: dict[int, Player]
    phase: Literal["dealing", "acting", "ending"] = "dealing"
    pile_things: tuple[Card, ...] = ()
    pile_hidden: int = 0
    discard: tuple[Card, ...]
    """At first the whole deck, so that the opening shuffle is like any other."""
    centre: tuple[Card, ...] = ()
    hard_to_reach: tuple[Card, ...] = ()
    """The Things in the centre on which a Hard to Reach lies."""
    mod: Card | None = None
    has_attacked: bool = False
    has_changed_weapon: bool = False
    attack: Attack | None = None
    returning: tuple[Handle, ...] | None = None
    """From a player's leaving until the pile is rebuilt: the cards that go back into it."""

    def copy(self) -> Self:
        twin = replace(self)
        twin.news, twin.players = [], (players := self.players.copy())
        for seat in players:  # quicker than a comprehension, for so few
            players[seat] = replace(players[seat])
        return twin

    def hand(self, seat: int) -> tuple[Handle, ...]:
        return self.players[seat].hand

    def opponents(self, seat: int) -> tuple[int, ...]:
        """The other seats that are still playing, in the order of their turns after this one's."""
        return _seats_after(seat, len(self.players), self.gone)

    def target(self, seat: int, words: tuple[str, ...]) -> int:
        """Whom a legal move is aimed at. It names nobody when there is only one opponent."""
        return int(words[0]) if words else self.opponents(seat)[0]

    def unseen_cards(self, known: Iterable[Card]) -> list[Card]:
        """The cards that may be in a hand or hidden in the pile, apart from these."""
        seen = [*known, *self.discard, self.mod, *[HARD_TO_REACH] * len(self.hard_to_reach)]
        for player in self.players.values():
            seen += player.things
        if self.attack:
            seen += self.attack.strike.card, self.attack.guard.card
        unseen = list(HOLDABLE * self.decks)
        for card in seen:
            if card in unseen:
                unseen.remove(card)
        return unseen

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
        if thing not in self.hard_to_reach:
            return (1,)
        return (1, 2) if self.centre.count(thing) > self.hard_to_reach.count(thing) else (2,)
