"""How fast the rules run, and how fast a match is copied."""

from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import fmean, median
from time import process_time

from engine.bots import BOTS
from engine.match import Match
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.simulation import play_out

from .measuring import Figure, Timer, ratio, timer
from .peers import peer

FPS = find_game("fps")
SETUP = FPS.set_up(2, {})


def speed() -> Iterator[Figure]:
    seeds = count()

    def ours() -> float:
        started, bots = process_time(), [BOTS["random"]] * 2
        decisions = sum(play_out(FPS, SETUP, bots, next(seeds)).decisions for _ in range(10))
        return (process_time() - started) / decisions

    yield Figure("Random FPS playouts, decisions a second", 1 / median(ours() for _ in range(5)))
    with peer("uno") as theirs:
        yield Figure("  times as many as RLCard's Uno", ratio(theirs, ours, 101), at_least=1.5)
    with peer("crazy_eights") as theirs:
        yield Figure("  times as many as OpenSpiel's crazy_eights", ratio(theirs, ours))


def copying() -> Iterator[Figure]:
    timers = [_copier(seed) for seed in range(20)]
    with peer("uno_copy") as theirs:
        faster = ratio(theirs, lambda: fmean(each() for each in timers))
    yield Figure("Copying a mid-game match, times faster than RLCard's Uno", faster, at_least=20)


def _copier(seed: int) -> Timer:
    """The whole of a match is copied: its hidden cards and its luck too, as in RLCard."""
    dealer, match = PlainDealer(Random(seed)), Match(FPS, FPS.new_table(SETUP))
    while (prompt := dealer.next_prompt(match)) and prompt.number < 50:
        dealer.make(match, FPS.greedy(prompt))
    assert prompt
    return timer(lambda: (match.copy(), dealer.copy()), repeats=50)
