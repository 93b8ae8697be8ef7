"""The search bot's opinion of a move that someone made, from what they knew when they made it."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from engine.bots.imagining import World
from engine.bots.search import search
from engine.game import Game, Prompt
from engine.moves import Move

_CAUTION = 2.0
"""The standard errors that are taken off a loss before it is graded."""


class Opinion(NamedTuple):
    best: Move
    loss: float
    """In the game's own measure of worth. It is 0 unless the loss is clear of the noise."""
    grade: Literal["fine", "doubtful", "mistake"]


def is_real_choice(game: Game[Any], prompt: Prompt[Any], move: Move) -> bool:
    """Whether there was something to decide. When to stop for the night is nobody's mistake."""
    moves = game.bot_moves(prompt)
    return len(moves) > 1 and not prompt.need.idle and any(it.verb == move.verb for it in moves)


def grade(game: Game[Any], prompt: Prompt[Any], move: Move) -> Opinion:
    """The same choice always gets the same opinion.

    The bot's move is compared in fresh worlds: those that picked it would flatter it.
    """
    chance, heuristics = Random(prompt.number), game.heuristics
    best = search(game, prompt, chance)
    if best != move:
        worlds = (World(game, prompt, chance) for _ in range(heuristics.playouts // 2))
        losses = [float(world.try_move(best) - world.try_move(move)) for world in worlds]
        loss = fmean(losses)
        at_least = loss - _CAUTION * stdev(losses) / sqrt(len(losses))
        mistake = heuristics.scale(prompt.table).mistake
        if at_least >= mistake:
            return Opinion(best, loss, "mistake")
        if at_least >= mistake / 4:
            return Opinion(best, loss, "doubtful")
    return Opinion(move, 0, "fine")
