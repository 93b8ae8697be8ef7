"""The luck report: what chance gave each side, against what it gives on average.

Cards drawn in a row from one pile are a sample without replacement, whose order does not matter.
Each sample is set against the pool that it came from at that moment. The differences then form a
martingale, so their variances add, and their sum is close to normal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist, fmean, pvariance
from typing import Any

from dealerless.games.display import display_for
from dealerless.games.luck import Chance, HiddenPiles
from engine.game import Game, Names
from engine.options import Setup
from engine.table import Event, Knowledge

FEWEST_TO_JUDGE = 5


def chances(
    game: Game[Any], setup: Setup, events: Iterable[Event], known: Knowledge
) -> Iterator[Chance]:
    table, display, piles = game.new_table(setup), display_for(game), HiddenPiles(known)
    for event in events:
        yield from display.chances(event, table, piles)
        event.apply(table)


def luck_report(chances: Iterable[Chance], names: Names) -> list[dict[str, Any]]:
    """A line for each side and measure, the seats first."""
    grouped: defaultdict[tuple[int | str, str], list[Chance]] = defaultdict(list)
    for chance in chances:
        grouped[chance.side, chance.measure].append(chance)
    return [
        {"side": names[side] if isinstance(side, int) else side, "measure": measure}
        | weigh(grouped[side, measure])
        for side, measure in sorted(grouped, key=lambda key: str(key[0]))
    ]


def weigh(drawn: Sequence[Chance]) -> dict[str, Any]:
    """`percentile` is the share of fair matches that would have gone worse, if that can be told."""
    shown = [(each.value, each.pool) for each in drawn if each.value is not None]
    seen = Counter(value for value, _ in shown)
    expected: defaultdict[int, float] = defaultdict(float)
    mean = variance = 0.0
    for size, pool in _samples(shown):
        mean += size * fmean(pool)
        variance += size * pvariance(pool) * (len(pool) - size) / max(len(pool) - 1, 1)
        for value in pool:
            expected[value] += size / len(pool)
    percentile = None
    if variance and len(shown) >= FEWEST_TO_JUDGE:
        percentile = round(100 * NormalDist(mean, variance**0.5).cdf(sum(seen.elements())), 1)
    return {
        "count": len(shown),
        "unshown": len(drawn) - len(shown),
        "total": sum(seen.elements()),
        "expected": round(mean, 2),
        "percentile": percentile,
        "varies": variance > 0 or not shown,
        "values": [
            {"value": value, "seen": seen[value], "expected": round(expected[value], 2)}
            for value in sorted(expected)
        ],
    }


def _samples(shown: Iterable[tuple[int, Sequence[int]]]) -> list[tuple[int, Sequence[int]]]:
    """The size and first pool of each run in which every pool is the last, less what was drawn."""
    samples: list[tuple[int, Sequence[int]]] = []
    left: Counter[int] = Counter()
    for value, pool in shown:
        size, first = samples.pop() if Counter(pool) == left else (0, pool)
        samples.append((size + 1, first))
        left = Counter(pool) - Counter([value])
    return samples
