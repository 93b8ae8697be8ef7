"""Timing, and a figure beside its target."""

from collections.abc import Callable
from statistics import median
from time import process_time
from typing import NamedTuple

Timer = Callable[[], float]
"""Does some work, and gives the seconds that one unit of it took."""


class Figure(NamedTuple):
    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_much = self.at_most is not None and self.value > self.at_most
        return too_much or self.value < (self.at_least or 0)

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target = f"at least {self.at_least:,}" if self.at_least else ""
        target += f"at most {self.at_most:,}" if self.at_most is not None else ""
        return f"{self.name:<72}{value:>9}  {target}{'  MISSED' * self.missed}".rstrip()


def timer(work: Callable[[], object], repeats: int = 1) -> Timer:
    """In CPU time, so that other programs disturb it less."""

    def seconds() -> float:
        started = process_time()
        for _ in range(repeats):
            work()
        return (process_time() - started) / repeats

    return seconds


def ratio(top: Timer, bottom: Timer, rounds: int = 15) -> float:
    """The median. Each round times both, because a machine's speed drifts."""
    return median(top() / bottom() for _ in range(rounds))
