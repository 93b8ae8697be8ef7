"""How fair the presets are, in simulated matches between greedy bots.

Run it from the checkout: python -m scripts.preset_figures [MATCHES]
"""

import sys
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from engine.bots import BOTS
from engine.cardrpg.events import RoundBegan
from engine.fps.events import Died, TurnBegan
from engine.registry import find_game
from engine.simulation import play_out
from engine.table import Event


def dies_before_playing(events: Sequence[Event]) -> bool:
    played = set()
    for event in events:
        if isinstance(event, TurnBegan):
            played.add(event.seat)
        elif isinstance(event, Died) and event.seat not in played:
            return True
    return False


def first_seat(table: Any) -> int:
    """Who had the first turn, or in a duel struck the first blow."""
    return int(next(it.seat for it in table.news if isinstance(it, TurnBegan | RoundBegan)))


def report(name: str, usual: dict[str, object], matches: int) -> None:
    game = find_game(name)
    designed = game.set_up(2, usual)
    for preset, options in (("As designed", {}), ("Balanced", game.balanced(designed))):
        setup = game.set_up(2, usual | options)
        played = [play_out(game, setup, [BOTS["greedy"]] * 2, seed) for seed in range(matches)]
        first = fmean(first_seat(it.table) in it.table.winners for it in played)
        early = fmean(dies_before_playing(it.table.news) for it in played)
        print(
            f"{game.title}, {preset}: first player wins {first:.1%}, "
            f"{fmean(it.decisions for it in played):.1f} decisions"
            + f", dead before a first turn {early:.1%}"
            * (name == "fps")
        )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    report("fps", {}, count)
    report("cardrpg", {"mode": "pvp"}, count)
