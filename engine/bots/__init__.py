"""Bots. Each is given a prompt, which holds its own seat's view and never the true cards."""

from collections.abc import Callable
from random import Random
from typing import Any

from engine.bots.search import search
from engine.game import Game, Prompt
from engine.moves import Move
from engine.options import SetupError
from engine.words import fold, listed

Bot = Callable[[Game[Any], Prompt[Any], Random], Move]
"""Gives a legal move. It must neither change its prompt nor keep it."""


def _random(game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
    return chance.choice(game.bot_moves(prompt))


def _greedy(game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
    return game.greedy(prompt)


BOTS: dict[str, Bot] = {"random": _random, "greedy": _greedy, "search": search}
LEVELS = {"easy": "random", "normal": "greedy", "hard": "search"}


def find_bot(name: str) -> Bot:
    """One of our own bots, by its name or its level."""
    if bot := BOTS.get(LEVELS.get(fold(name), fold(name))):
        return bot
    known = listed([f"{each} ({level})" for level, each in LEVELS.items()], "or")
    raise SetupError(f'There is no bot "{name.strip()}". Try {known}.')
