"""What counts as luck in CardRPG."""

from collections.abc import Iterator, Sequence

from dealerless.games.luck import Chance, HiddenPiles, dice
from engine.cardrpg import events
from engine.cardrpg.cards import Taken, numbers_in
from engine.cardrpg.events import LevelGained
from engine.cardrpg.table import RpgTable
from engine.piles import without
from engine.table import Event

_MONSTERS, _GROWTH = "The monsters", "Dice for STR and HP"


def chances(event: Event, table: RpgTable, piles: HiddenPiles) -> Iterator[Chance]:
    match event:
        case events.Drew(seat, taken):
            yield from _attack_cards(seat, taken, table)
        case events.Armed(taken=taken):
            yield from _attack_cards(_MONSTERS, taken, table)
        case events.HpRolled(dice=rolled):
            yield from dice(_MONSTERS, "Dice for HP", (die[-1] for die in rolled), 1, 5)
        case events.CharacterRolled(seat, strength, hp):
            yield from dice(seat, _GROWTH, (strength[-1], hp[-1]), 3, 6)
        case events.RolledToLevel(seat, character):
            yield from dice(seat, _GROWTH, (*character.str_gains, *character.hp_gains), 1, 6)
        case LevelGained(seat, _, after):
            yield from dice(seat, _GROWTH, (after.str_gains[-1], after.hp_gains[-1]), 1, 6)
        case events.RoundBegan(die=int(), seat=first):
            for seat in table.standing:
                yield Chance(seat, "First strike of a round", seat == first, (False, True))


def _attack_cards(side: int | str, taken: Sequence[Taken], table: RpgTable) -> Iterator[Chance]:
    piles = dict(table.piles)
    for rank, pile in taken:
        yield Chance(side, "Attack cards drawn", rank, numbers_in(piles[pile]))
        piles[pile] = without(piles[pile], rank)
