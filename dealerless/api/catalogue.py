"""The games that can be started."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.registry import current_games


@dataclass(frozen=True)
class GameInfo:
    name: str
    """What `start` takes."""
    title: str
    designer: str
    seats: range
    defaults: dict[str, bool | int | str]
    """Each option, with the value that it has when none is given."""
    choices: dict[str, Sequence[bool | int | str]]
    """Each option, with the values that it takes."""


def list_games() -> list[GameInfo]:
    """Every game that `start` takes, with its seats and options. The free table is not one."""
    return [
        GameInfo(
            game.name,
            game.title,
            game.designer,
            game.seats,
            {option.name: option.default for option in game.options},
            {option.name: option.values for option in game.options},
        )
        for game in current_games().values()
        if game.has_bots
    ]
