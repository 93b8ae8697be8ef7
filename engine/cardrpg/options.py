"""The game's options, and how they must fit each other and the seats."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.cardrpg.character import TOP_LEVEL
from engine.cardrpg.table import COOP, PVP, QUEST, SOLO
from engine.options import Option, SetupError, Value, settle
from engine.words import counted

NO_LEVEL = "none"
SEATS = {SOLO: (1,), QUEST: (1, 2), COOP: (2,), PVP: (2,)}

MODE = Option(
    "mode",
    SOLO,
    tuple(SEATS),
    "What to play. With two seats the default is co-op.",
    {"co-op": COOP, "duel": PVP},
    {SOLO: "Solo hunt", QUEST: "Quest", COOP: "Co-op hunt", PVP: "Duel"},
)
DUEL_OPTIONS = (
    Option("friendly", False, (True, False), "A duel that changes neither sheet."),
    Option(
        "level",
        NO_LEVEL,
        (NO_LEVEL, *range(1, TOP_LEVEL + 1)),
        "Both duellists play throwaway characters, rolled at the table to this level.",
    ),
)
OPTIONS = (
    MODE,
    Option(
        "fresh-hand",
        False,
        (True, False),
        "A new hand is dealt after every battle, which makes the game much easier.",
    ),
    *DUEL_OPTIONS,
)


def usual_seats(given: Mapping[str, object]) -> int:
    return SEATS[str(settle(OPTIONS, given)["mode"])][0]


def settle_for(seats: int, given: Mapping[str, object]) -> dict[str, Value]:
    usual_mode = replace(MODE, default=SOLO if seats == 1 else COOP)
    values = settle([usual_mode if each is MODE else each for each in OPTIONS], given)
    mode = str(values["mode"])
    if seats not in SEATS[mode]:
        players = counted(SEATS[mode][0], "player")
        raise SetupError(f"The mode {mode} is for {players}, not {seats}.")
    for option in DUEL_OPTIONS:
        if mode != PVP and values[option.name] != option.default:
            raise SetupError(f"The option {option.name} is for duels. Set mode=pvp as well.")
    return values
