"""Print how fair and how long a default Deathmatch is between greedy bots, with 95% margins.

Run from the repository's root: python -m scripts.deathmatch_figures [MATCHES]
"""

from argparse import ArgumentParser
from collections import Counter
from math import sqrt
from statistics import fmean, quantiles

from engine.bots import BOTS
from engine.registry import find_game
from engine.simulation import play_out

GAME = find_game("fps")


def report(seats: int, matches: int) -> None:
    setup, bots = GAME.set_up(seats, {}), [BOTS["greedy"]] * seats
    wins: Counter[int] = Counter()
    turns = []
    for seed in range(matches):
        table = play_out(GAME, setup, bots, seed).table
        wins[(table.winners[0] - table.first) % seats] += 1
        turns.append(table.turns)
    shares = " ".join(f"{wins[place] * seats / matches:.2f}" for place in range(seats))
    best = max(wins.values()) / matches
    margin = 1.96 * seats * sqrt(best * (1 - best) / matches)
    print(
        f"{seats} seats: wins by place, in fair shares, {shares} (± {margin:.2f}); "
        f"turns: mean {fmean(turns):.1f}, 95th percentile {quantiles(turns, n=20)[-1]:.0f}, "
        f"over 60 in {fmean(each > 60 for each in turns):.1%}",
        flush=True,
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="?", type=int, default=5000, help="for each table size")
    matches = parser.parse_args().matches
    if matches < 2:
        parser.error("simulate at least two matches")
    for seats in range(3, 7):
        report(seats, matches)


if __name__ == "__main__":
    main()
