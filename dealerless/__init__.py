"""Card games between friends over the network, with no server and no need for trust.

The names in `__all__` are the library. Every other module is private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dealerless.name_clash import refuse_clash as _refuse_clash

if TYPE_CHECKING:
    from dealerless.api.catalogue import GameInfo, list_games
    from dealerless.api.decision import Bot, Decision, make_bot
    from dealerless.api.logs import Log, Player, read_log
    from dealerless.api.matches import Match, start
    from engine.moves import MoveError
    from engine.options import SetupError

__all__ = [
    "Bot",
    "Decision",
    "GameInfo",
    "Log",
    "Match",
    "MoveError",
    "Player",
    "SetupError",
    "list_games",
    "make_bot",
    "read_log",
    "start",
]

# Imported on first use, since the command line starts here too and must start quickly.
_HOMES = {
    "dealerless.api.catalogue": ("GameInfo", "list_games"),
    "dealerless.api.decision": ("Bot", "Decision", "make_bot"),
    "dealerless.api.logs": ("Log", "Player", "read_log"),
    "dealerless.api.matches": ("Match", "start"),
    "engine.moves": ("MoveError",),
    "engine.options": ("SetupError",),
}

if not TYPE_CHECKING:  # so that a misspelt name is still a type error

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                _refuse_clash("engine", *(("p2p", "replays") if home.endswith("logs") else ()))
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
