"""The registry of games, in every version of its rules that a log may name."""

from typing import Any

from engine.cardhack.one.game import CardHackOne
from engine.cardhack.two.game import CardHackTwo
from engine.cardrpg.game import CardRPG
from engine.fps.game import FirstPersonShooter
from engine.free.game import FreeGame
from engine.game import Game
from engine.options import SetupError
from engine.words import fold, listed

# Oldest first. A version is never removed, since saved matches replay by it.
ALL_VERSIONS: list[Game[Any]] = [
    FirstPersonShooter(),
    CardRPG(),
    CardHackOne(),
    CardHackTwo(),
    FreeGame(),
]


def current_games() -> dict[str, Game[Any]]:
    return {game.name: game for game in ALL_VERSIONS}


def find_game(name: str) -> Game[Any]:
    """The newest rules of the game that a player named."""
    games = current_games()
    if fold(name) not in games:
        raise SetupError(f'There is no game "{name}". Try {listed(games, "or")}.')
    return games[fold(name)]


def find_rules(name: str, version: int) -> Game[Any]:
    """Exactly the rules that a match's header names."""
    for game in ALL_VERSIONS:
        if (game.name, game.version) == (name, version):
            return game
    raise SetupError(
        f'This program does not have version {version} of the rules of "{name}". '
        "A newer Dealerless may."
    )
