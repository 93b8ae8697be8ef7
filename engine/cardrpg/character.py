"""A character's sheet, and the numbers that go with each level."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.options import SetupError, Sheet

TOP_LEVEL = 10
"""The highest that EXP can reach. Quests go further."""
KILLS_PER_QUEST = 52
FIRST_ROLLS = range(3, 7)
"""What a new character's STR and HP can be."""

MOST = 10**9
"""Counts stop here, so that no opponent's purse can push a sheet out of range."""

Count = Annotated[int, Meta(ge=0, le=MOST)]
Level = Annotated[int, Meta(ge=1, le=999)]
Gains = tuple[Annotated[int, Meta(ge=1, le=6)], ...]


class Character(Struct, frozen=True, rename={"strength": "str"}):
    level: Level = 1
    hp: Count = 0
    strength: Count = 0
    exp: Count = 0
    gold: Count = 0
    kills: Count = 0
    pks: Count = 0
    deaths: Count = 0
    quests_spent: Count = 0
    str_gains: Gains = ()
    """What each level from the second on gave. A lost level takes it back."""
    hp_gains: Gains = ()

    @property
    def is_rolled(self) -> bool:
        return self.hp > 0

    @property
    def exp_to_leave(self) -> int | None:
        """What the next level costs, if EXP can buy it."""
        return None if self.level >= TOP_LEVEL else 10 * (1 + self.level // 3)

    @property
    def quests(self) -> int:
        """Earned, and not yet spent."""
        return max(self.kills // KILLS_PER_QUEST - self.quests_spent, 0)

    @property
    def kills_to_quest(self) -> int:
        return KILLS_PER_QUEST - self.kills % KILLS_PER_QUEST

    def level_higher(self, strength: int, hp: int) -> "Character":
        return replace(
            self,
            level=self.level + 1,
            strength=self.strength + strength,
            hp=self.hp + hp,
            str_gains=(*self.str_gains, strength),
            hp_gains=(*self.hp_gains, hp),
        )

    def level_lower(self) -> "Character":
        return replace(
            self,
            level=self.level - 1,
            strength=self.strength - self.str_gains[-1],
            hp=self.hp - self.hp_gains[-1],
            str_gains=self.str_gains[:-1],
            hp_gains=self.hp_gains[:-1],
        )

    def sheet(self) -> Sheet:
        gains = {"str_gains": list(self.str_gains), "hp_gains": list(self.hp_gains)}
        return {**msgspec.to_builtins(self), **gains}


def monster_dice(level: int) -> int:
    """How many dice a monster rolls for its HP."""
    return 10 if level >= TOP_LEVEL else 3 + 2 * (level // 3)


def read_sheet(sheet: Sheet) -> Character:
    """Raises `SetupError` unless play could have led to this sheet."""
    if not isinstance(sheet, dict) or sheet.keys() != Character().sheet().keys():
        raise SetupError("This is not a CardRPG sheet: it does not have the right fields.")
    try:
        character = msgspec.convert(sheet, Character)
    except msgspec.ValidationError as error:
        raise SetupError(f"The sheet is not right: {error}.".replace("`$.", "`")) from error
    if flaw := _flaw(character):
        raise SetupError(f"The sheet is not right: {flaw}.")
    return character


def _flaw(character: Character) -> str | None:
    for label, total, gains in (
        ("STR", character.strength, character.str_gains),
        ("HP", character.hp, character.hp_gains),
    ):
        if len(gains) != character.level - 1:
            return f"it does not list the {label} that each level gave"
        if total - sum(gains) not in FIRST_ROLLS:
            return f"its {label} is not what its levels gave"
    if character.quests_spent > character.kills // KILLS_PER_QUEST:
        return "it has spent more quests than it has earned"
    if character.level > TOP_LEVEL + character.quests_spent:
        return f"only a quest leads past level {TOP_LEVEL}"
    return None
