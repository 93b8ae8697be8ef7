"""Runs among the other libraries. For each line of input, it prints the seconds a unit took.

A task sets itself up, and gives a function that does some work and counts the units done.
"""

import sys
from collections.abc import Callable
from copy import deepcopy
from random import Random
from time import process_time
from typing import Any

Work = Callable[[], int]
CHANCE = Random(0)


def shuffle() -> Work:
    """A deck made ready to draw from: each player shuffles, then each locks every card."""
    from mentalpoker import DealerEC

    alice, bob = DealerEC(), DealerEC()

    def work() -> int:
        bob.deal(alice.deal(bob.shuffle(alice.shuffle(alice.new_deck))))
        return 1

    return work


def _uno_steps(environment: Any, most: int) -> int:
    (state, _), steps = environment.reset(), 0
    while steps < most and not environment.is_over():
        state, _ = environment.step(CHANCE.choice(list(state["legal_actions"])))
        steps += 1
    return steps


def uno() -> Work:
    import rlcard

    environment = rlcard.make("uno", config={"seed": 0})
    return lambda: sum(_uno_steps(environment, sys.maxsize) for _ in range(60))


def uno_copy() -> Work:
    import rlcard

    environment = rlcard.make("uno", config={"seed": 0})
    while _uno_steps(environment, 20) < 20:
        pass
    return lambda: len([deepcopy(environment.game) for _ in range(30)])


def crazy_eights() -> Work:
    import pyspiel

    game = pyspiel.load_game("crazy_eights")

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            # Its chance outcomes are equally likely, so one call serves for both kinds of step.
            decisions += not state.is_chance_node()
            state.apply_action(CHANCE.choice(state.legal_actions()))
        return decisions

    return lambda: sum(play() for _ in range(200))


if __name__ == "__main__":
    task = {each.__name__: each for each in (shuffle, uno, uno_copy, crazy_eights)}[sys.argv[1]]()
    for _ in sys.stdin:
        started = process_time()
        units = task()
        print((process_time() - started) / units, flush=True)
