"""Making a character, and raising it."""

from msgspec.structs import replace

from engine.cardrpg.chance import D6, Asking, draw, throw
from engine.cardrpg.character import Character
from engine.cardrpg.events import CharacterRolled, LevelGained, RolledToLevel
from engine.cardrpg.table import RpgTable
from engine.needs import Steps

MOST_CARDS_FOR_TWO = 10


def roll_character(table: RpgTable, seat: int) -> Steps:
    strength = yield from throw(again_on=(1, 2))
    hp = yield from throw(again_on=(1, 2))
    table.record(CharacterRolled(seat, strength, hp))
    character = table.character(seat)
    while character.level < table.throwaways.get(seat, 1):
        character = yield from roll_level(character)
    if character.level > 1:
        table.record(RolledToLevel(seat, character))


def hand_size(table: RpgTable, seat: int, in_full: bool) -> int:
    """A lone player is dealt STR cards if `in_full`. Everyone else is dealt half."""
    strength = table.character(seat).strength
    half = (strength + 1) // 2
    if len(table.players) == 2:
        return min(half, MOST_CARDS_FOR_TWO)
    return strength if in_full else half


def roll_level(character: Character) -> Asking[Character]:
    strength = yield D6
    hp = yield D6
    return character.level_higher(strength, hp)


def level_up(table: RpgTable, seat: int) -> Steps:
    """Take every level that this seat's EXP pays for."""
    while (cost := (before := table.character(seat)).exp_to_leave) and before.exp >= cost:
        after = yield from roll_level(replace(before, exp=before.exp - cost))
        table.record(LevelGained(seat, before, after))
        yield from draw(table, seat, after.str_gains[-1])
