"""How `search` fares beside `greedy` in simulated matches, with 95% confidence intervals.

Run it from the checkout: python -m scripts.bot_figures [ROW...]. All the rows take 45 minutes.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from engine.bots import BOTS, Bot
from engine.bots.grading import grade, is_real_choice
from engine.game import Game, Prompt
from engine.moves import Move
from engine.registry import find_game
from engine.simulation import play_out

Z = 1.96
GRADED = 300


def won(table: Any, seat: int) -> float:
    return seat in table.winners


def kills(table: Any, seat: int) -> float:
    return float(table.character(seat).kills)


class Row(NamedTuple):
    game: str
    seats: int
    options: dict[str, object]
    matches: int
    rival: bool = False
    """The bot on trial takes each seat in turn against `greedy`. Otherwise it takes them all."""
    score: Callable[[Any, int], float] = won


ROWS = {
    "fps": Row("fps", 2, {"frags": 3}, 400, rival=True),
    "deathmatch": Row("fps", 4, {}, 68, rival=True),
    "duel": Row("cardrpg", 2, {"mode": "pvp", "level": 8}, 200, rival=True),
    "quest": Row("cardrpg", 1, {"mode": "quest"}, 200),
    "solo": Row("cardrpg", 1, {}, 30, score=kills),
    "cardhack1": Row("cardhack1", 1, {}, 100),
    "cardhack2": Row("cardhack2", 2, {}, 100),
}


class Timed:
    """A bot, with the CPU time of each decision in which it had a choice."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.seconds: list[float] = []

    def __call__(self, game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
        started = time.process_time()
        move = self._bot(game, prompt, chance)
        if len(game.bot_moves(prompt)) > 1:
            self.seconds.append(time.process_time() - started)
        return move


def score(row: Row, bot: Bot, number: int) -> float:
    """Against a rival, each deal is played twice: once from each seat."""
    game = find_game(row.game)
    seed, place = divmod(number, row.seats) if row.rival else (number, 0)
    bots = [BOTS["greedy"] if row.rival and each != place else bot for each in range(row.seats)]
    return row.score(
        play_out(game, game.set_up(row.seats, row.options), bots, seed).table, place + 1
    )


def wilson(share: float, count: int) -> str:
    middle = (share + Z**2 / (2 * count)) / (1 + Z**2 / count)
    reach = Z * sqrt(share * (1 - share) / count + (Z / count) ** 2 / 4) / (1 + Z**2 / count)
    return f"{share:.1%} ({middle - reach:.1%} to {middle + reach:.1%})"


def report(name: str, row: Row) -> None:
    search, ours, theirs = Timed(BOTS["search"]), [], []
    for number in range(row.matches):
        ours.append(score(row, search, number))
        theirs.append(score(row, BOTS["greedy"], number))
        print(
            f"{name} {number + 1}: {sum(ours):.0f} to {sum(theirs):.0f}", end="\r", file=sys.stderr
        )
    gains = [a - b for a, b in zip(ours, theirs, strict=True)]
    result = wilson(fmean(ours), row.matches) if row.score is won else f"{fmean(ours):.2f}"
    print(
        f"{name}, {row.matches} matches: search {result}, greedy {fmean(theirs):.3f}, "
        f"gain {fmean(gains):+.3f} ± {Z * stdev(gains) / sqrt(row.matches):.3f}, "
        f"{fmean(search.seconds):.2f} s a decision",
        flush=True,
    )


def report_review(name: str) -> None:
    """How often a review calls this bot's FPS choices mistakes."""
    grades: Counter[str] = Counter()

    def graded_bot(game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
        move = BOTS[name](game, prompt, chance)
        if is_real_choice(game, prompt, move):
            grades[grade(game, prompt, move).grade] += 1
        return move

    game, bots, seed = find_game("fps"), [graded_bot, BOTS["greedy"]], 0
    while (total := grades.total()) < GRADED:
        play_out(game, game.set_up(2, {}), bots[:: (-1) ** seed], seed := seed + 1)
    mistakes, doubts = (wilson(grades[it] / total, total) for it in ("mistake", "doubtful"))
    print(f"review of {name}, {total} choices: mistakes {mistakes}, doubtful {doubts}", flush=True)


if __name__ == "__main__":
    for each in sys.argv[1:] or [*ROWS, "review"]:
        if each == "review":
            for bot in BOTS:
                report_review(bot)
        else:
            report(each, ROWS[each])
