"""The state of a match. All of it is public, and no pile has an order until it is drawn from."""

from copy import copy
from typing import Literal, Self

from msgspec import Struct

from engine.cardrpg.cards import Cards, Pile, Rank, Taken
from engine.cardrpg.character import Character
from engine.table import Table

SOLO, QUEST, COOP, PVP = "solo", "quest", "coop", "pvp"


def other(seat: int) -> int:
    return 3 - seat


class Player(Struct):
    character: Character
    portrait: Rank | None = None
    hand: Cards = ()
    hits: int = 0
    fallen: bool = False
    """Out of the battle in progress."""
    gold_spent: int = 0
    last_hp: int | None = None
    """As a quest or a duel ended, for the screens. The rules have healed every wound."""

    @property
    def hp_left(self) -> int:
        return max(self.character.hp - self.hits, 0)


class Monster(Struct, frozen=True):
    rank: Rank
    hp: int = 0
    hits: int = 0
    cards: Cards = ()
    slayer: int | None = None

    @property
    def hp_left(self) -> int:
        return max(self.hp - self.hits, 0)


class RpgTable(Table, kw_only=True):
    mode: str
    fresh_hand: bool
    friendly: bool
    throwaways: dict[int, int]
    """The level of each seat whose character is rolled for this match alone."""
    players: dict[int, Player]
    piles: dict[Pile, Cards]
    loans: tuple[Taken, ...] = ()
    """Borrowed cards, each with the pile to which it goes back."""
    phase: Literal["setting up", "resting", "starting", "fighting", "decided"] = "setting up"
    battles: int = 0
    round: int = 0
    monsters: tuple[Monster, ...] = ()
    """Those in the battle, in the order flipped. Their numbers count from 1."""
    waiting: Monster | None = None
    """The monster that won the last battle."""
    last_monsters: tuple[Monster, ...] = ()
    """As a quest ended, for the screens. The rules have put them away."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.players = {seat: copy(player) for seat, player in self.players.items()}
        twin.piles = dict(self.piles)
        return twin

    @property
    def is_hunt(self) -> bool:
        """Whether battle follows battle until somebody stops. A quest or a duel is just one."""
        return self.mode in (SOLO, COOP)

    @property
    def standing(self) -> list[int]:
        return [seat for seat, player in self.players.items() if not player.fallen]

    @property
    def living(self) -> dict[int, Monster]:
        """The monsters still in the fight, by number."""
        return {n: each for n, each in enumerate(self.monsters, 1) if each.slayer is None}

    def character(self, seat: int) -> Character:
        return self.players[seat].character


def monster_pile(number: int) -> str:
    """What the dealer calls a monster's cards."""
    return f"monster {number}"
