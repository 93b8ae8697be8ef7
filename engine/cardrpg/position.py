"""A scenario's position, laid out on a table."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from engine.cardrpg.actions import ATTACK_DECK_SIZE
from engine.cardrpg.cards import (
    ATTACK_DECK,
    DECK,
    FACES,
    MONSTER_DECK,
    NUMBER_RANKS,
    ROYAL_NAMES,
    Cards,
    name,
    numbers_in,
    plus,
)
from engine.cardrpg.character import FIRST_ROLLS, Character, Count, Level
from engine.cardrpg.table import PVP, Player, RpgTable
from engine.deck import PlainDeck
from engine.options import SetupError
from engine.toml import shaped
from engine.words import fold

Points = Annotated[int, Meta(ge=1, le=9999)]
Written = tuple[int | str, ...]

_RANKS = {fold(text): rank for rank in FACES for text in (FACES[rank], name(rank))}


class _Table(Struct):
    attack: Written | None = None
    monsters: Written = ()
    dice: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()


class _Seat(Struct, rename="kebab"):
    hand: Written = ()
    hp: Points | None = None
    strength: Points | None = field(default=None, name="str")
    level: Level | None = None
    exp: Count = 0
    gold: Count = 0
    kills: Count = 0
    pks: Count = 0
    deaths: Count = 0
    quests_spent: Count = 0


class _Unplaced:
    """The cards not yet placed."""

    def __init__(self, chance: Random) -> None:
        self.cards = list(DECK)
        self._chance = chance

    def take(self, written: Written, where: str, royals: bool = False) -> Cards:
        ranks = []
        for each in written:
            rank = _RANKS.get(fold(str(each)))
            if rank is None:
                raise SetupError(f'{where}: "{each}" is not a card. Use 2 to 10, J, Q, K or A.')
            if rank not in NUMBER_RANKS and not royals:
                raise SetupError(f"{where}: a royal card ({name(rank)}) cannot go there.")
            if rank not in self.cards:
                raise SetupError(f"{where}: the deck has only four of the {name(rank)}.")
            self.cards.remove(rank)
            ranks.append(rank)
        return tuple(ranks)

    def take_any(self, among: Sequence[int], count: int) -> Cards:
        ranks = self._chance.sample(among, max(min(count, len(among)), 0))
        for rank in ranks:
            self.cards.remove(rank)
        return tuple(ranks)


def lay_out(
    table: RpgTable, section: dict[str, Any], seats: list[dict[str, Any]], deck: PlainDeck
) -> RpgTable:
    given = shaped(section, _Table, "[table]")
    unplaced = _Unplaced(deck.chance)
    for seat, fields in enumerate(seats, 1):
        written = shaped(fields, _Seat, f"Seat {seat}")
        level = table.throwaways.get(seat, 1) if table.mode == PVP else 1
        hand = plus((), unplaced.take(written.hand, f"Seat {seat}'s hand"))
        table.players[seat] = Player(_character(written, level, deck.chance), hand=hand)
    monsters = unplaced.take(given.monsters, "The monsters", royals=True)
    if given.attack is None:
        held = sum(len(player.hand) for player in table.players.values())
        attack = unplaced.take_any(numbers_in(tuple(unplaced.cards)), ATTACK_DECK_SIZE - held)
    else:
        attack = unplaced.take(given.attack, "The attack deck")
    for player in table.players.values():
        if not (royals := [rank for rank in unplaced.cards if rank in ROYAL_NAMES]):
            raise SetupError("The monsters: leave one royal card for each player's portrait.")
        (player.portrait,) = unplaced.take_any(royals, 1)
    table.piles[ATTACK_DECK] = plus((), attack)
    table.piles[MONSTER_DECK] = plus(monsters, unplaced.cards)
    table.phase = "resting" if table.is_hunt else "starting"
    deck.stacked[ATTACK_DECK] = [FACES[rank] for rank in attack]
    deck.stacked[MONSTER_DECK] = [FACES[rank] for rank in monsters]
    deck.dice = list(given.dice)
    return table


def _character(given: _Seat, rolled_to: int, chance: Random) -> Character:
    """STR and HP that are left open come from the seed, so they use none of the given dice."""

    def rolled() -> int:
        return chance.choice(FIRST_ROLLS) + sum(chance.randint(1, 6) for _ in range(1, rolled_to))

    level = given.level or rolled_to
    return Character(
        level=level,
        strength=given.strength or rolled(),
        hp=given.hp or rolled(),
        exp=given.exp,
        gold=given.gold,
        kills=given.kills,
        pks=given.pks,
        deaths=given.deaths,
        quests_spent=given.quests_spent,
        str_gains=(0,) * (level - 1),
        hp_gains=(0,) * (level - 1),
    )
