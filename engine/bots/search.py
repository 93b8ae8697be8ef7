"""The search bot: it tries its moves in imagined matches, and keeps the one that does best.

This is a Monte Carlo rollout of the greedy bot, over guesses at the hidden cards. The playouts are
shared out by sequential halving (Karnin, Koren and Somekh, 2013). A budget of a few hundred is too
small to grow a useful tree, so it goes instead on comparing the moves in the very same worlds.
"""

from collections.abc import Callable
from math import ceil, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any

from engine.bots.imagining import World
from engine.game import Game, Prompt
from engine.moves import Move

_FEWEST_TRIES = 8
"""The budget must give each move that is considered this many playouts, on average."""
_FAIR_TRIAL = 20


def search(
    game: Game[Any],
    prompt: Prompt[Any],
    chance: Random,
    playouts: int | None = None,
    time_used: Callable[[], float] = lambda: 0,
) -> Move:
    """`time_used` gives the share of its time that has gone. Each round has an equal part."""
    budget = playouts or game.heuristics.playouts
    usual = game.greedy(prompt)
    rivals = [move for move in game.bot_moves(prompt) if move != usual]
    rivals = chance.sample(rivals, min(len(rivals), budget // _FEWEST_TRIES))
    if not rivals:
        return usual
    gains: dict[Move, list[float]] = {move: [] for move in rivals}
    rounds = ceil(log2(len(rivals))) + 1
    for finished in range(1, rounds + 1):
        for _ in range(max(budget // rounds // (len(rivals) + 1), 1)):
            world = World(game, prompt, chance)
            par = world.try_move(usual)
            for move in rivals:
                gains[move].append(world.try_move(move) - par)
            if time_used() >= finished / rounds:
                break
        rivals.sort(key=lambda move: -fmean(gains[move]))
        rivals = [move for move in rivals[: ceil(len(rivals) / 2)] if not _is_hopeless(gains[move])]
        if not rivals:
            return usual
    return rivals[0] if _is_clear(gains[rivals[0]], game.heuristics.caution) else usual


def _is_hopeless(gains: list[float]) -> bool:
    """Whether a move has had a fair trial, and proved the same as the greedy one, or worse."""
    losses = [-gain for gain in gains]
    return len(gains) >= _FAIR_TRIAL and (not any(gains) or _is_clear(losses, caution=3))


def _is_clear(gains: list[float], caution: float) -> bool:
    """Whether the mean gain is above zero by this many standard errors."""
    mean = fmean(gains)
    return mean > caution * sqrt(fmean((gain - mean) ** 2 for gain in gains) / len(gains))
