"""Print how long First-Person Shooter lasts between bots, and how much going first is worth.

Run from the repository's root: python -m scripts.fps_figures [MATCHES]
"""

from argparse import ArgumentParser
from math import sqrt
from statistics import fmean

from engine.bots import find_bot
from engine.registry import find_game
from engine.simulation import play_out
from engine.table import Table


def simulate(matches: int, bots: tuple[str, str], frags: int, cold_start: bool) -> list[Table]:
    game = find_game("fps")
    setup = game.set_up(2, {"frags": frags, "cold-start": cold_start})
    seated = [find_bot(name) for name in bots]
    return [play_out(game, setup, seated, seed).table for seed in range(matches)]


def share(outcomes: list[bool]) -> str:
    """A percentage, with its 95% margin of error."""
    rate = fmean(outcomes)
    return f"{rate:.1%} ± {196 * sqrt(rate * (1 - rate) / len(outcomes)):.1f}"


def row(*cells: object) -> None:
    print("{:<16}{:>6}{:>12}{:>12}{:>19}{:>14}".format(*cells), flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="?", type=int, default=2000, help="for each row")
    matches = parser.parse_args().matches
    if matches < 1:
        parser.error("simulate at least one match")
    print(f"{matches} simulated matches a row. The first player is chosen at random.")
    row("Seats 1 and 2", "Frags", "Cold start", "Mean turns", "First player wins", "Seat 1 wins")
    for bots in (("greedy", "greedy"), ("greedy", "random")):
        for frags in (5, 3):
            for cold_start in (False, True):
                tables = simulate(matches, bots, frags, cold_start)
                row(
                    ", ".join(bots),
                    frags,
                    "yes" if cold_start else "no",
                    f"{fmean(table.turns for table in tables):.1f}",
                    share([table.first in table.winners for table in tables]),
                    share([1 in table.winners for table in tables]),
                )


if __name__ == "__main__":
    main()
