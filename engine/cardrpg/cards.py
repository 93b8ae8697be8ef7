"""The standard deck. Suits never matter, so a card is its rank."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.moves import Card

Rank = int
Cards = tuple[Rank, ...]
Pile = Literal["attack deck", "monster deck", "dead pile", "played cards"]

ATTACK_DECK: Pile = "attack deck"
MONSTER_DECK: Pile = "monster deck"
DEAD_PILE: Pile = "dead pile"
PLAYED: Pile = "played cards"

NUMBER_RANKS = range(2, 11)
ROYAL_NAMES = {11: "Jack", 12: "Queen", 13: "King", 14: "Ace"}
NUMBERS: Cards = tuple(rank for rank in NUMBER_RANKS for _ in range(4))
ROYALS: Cards = tuple(rank for rank in ROYAL_NAMES for _ in range(4))
DECK = NUMBERS + ROYALS

FACES: dict[Rank, Card] = {rank: str(rank) for rank in NUMBER_RANKS} | {
    rank: name[0] for rank, name in ROYAL_NAMES.items()
}
RANKS: dict[Card, Rank] = {face: rank for rank, face in FACES.items()}


class Taken(NamedTuple):
    rank: Rank
    pile: Pile


def name(rank: Rank) -> str:
    """Such as "7" or "King"."""
    return ROYAL_NAMES.get(rank, str(rank))


def numbers_in(cards: Cards) -> Cards:
    return tuple([rank for rank in cards if rank in NUMBER_RANKS])


def plus(cards: Cards, more: Iterable[Rank]) -> Cards:
    """Cards are kept sorted, so that their order can give nothing away."""
    return tuple(sorted((*cards, *more)))
