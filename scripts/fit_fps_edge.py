"""Fit the weights in engine/fps/edge.py to simulated play, and print them.

The method is LSTD(lambda) (Boyan, 1999), on the frags that follow the start of each turn.
Run it from the checkout: python -m scripts.fit_fps_edge
"""

from collections.abc import Iterator
from itertools import pairwise
from operator import mul
from random import Random

from engine.fps.edge import features
from engine.fps.game import FirstPersonShooter
from engine.match import Match
from engine.plain import PlainDealer

MATCHES = 200
WHIMS = 0.06
"""The share of moves made at random, so that the fit sees positions that greedy play avoids."""
DISCOUNT, LAMBDA, RIDGE = 0.95, 0.5, 1.0


def turns(seed: int) -> Iterator[tuple[dict[str, float], dict[str, float], int]]:
    """At the start of each turn: the mover's features, the opponent's, and the mover's lead."""
    game, chance, turn = FirstPersonShooter(), Random(seed), 0
    match = Match(game, game.new_table(game.set_up(2, {"frags": 50})))
    dealer, table = PlainDealer(chance), match.table
    while prompt := dealer.next_prompt(match):
        if table.turns > turn:
            turn, seats = table.turns, (table.turn, table.opponents(table.turn)[0])
            mine, theirs = (features(table, *pair, dealer.faces) for pair in (seats, seats[::-1]))
            yield mine, theirs, table.players[seats[0]].frags - table.players[seats[1]].frags
        whim = chance.random() < WHIMS
        dealer.make(match, chance.choice(prompt.moves) if whim else game.greedy(prompt))


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. Each row ends with its right-hand side."""
    for column in range(len(rows)):
        rows[column:] = sorted(rows[column:], key=lambda row: -abs(row[column]))
        pivot = [value / rows[column][column] for value in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return [row[-1] for row in rows]


def main() -> None:
    traces, changes = [], []
    for seed in range(MATCHES):
        starts = [([*mine.values(), *theirs.values()], lead) for mine, theirs, lead in turns(seed)]
        trace = [0.0] * len(starts[0][0])
        # The mover changes each turn, which flips every sign.
        for (now, lead), (then, next_lead) in pairwise(starts):
            trace = [a - DISCOUNT * LAMBDA * b for a, b in zip(now, trace, strict=True)]
            change = [a + DISCOUNT * b for a, b in zip(now, then, strict=True)]
            traces.append(trace)
            changes.append([*change, -next_lead - lead])
    columns = list(zip(*changes, strict=True))
    rows = [
        [sum(map(mul, each, column)) for column in columns] for each in zip(*traces, strict=True)
    ]
    for index, row in enumerate(rows):
        row[index] += RIDGE
    weights, names = solve(rows), next(turns(0))[0]
    for name, own, opponents in zip(names, weights, weights[len(names) :], strict=False):
        print(f'    "{name}": ({own:.3f}, {opponents:.3f}),')


if __name__ == "__main__":
    main()
