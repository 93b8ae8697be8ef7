"""Whole rooms over a faulty clock, network and disk. See docs/dependability.md.

Run it from the checkout: python -m scripts.simulate_faults
"""

import gc
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterable
from typing import Any

import click

from tests.simulation.bugs import BUGS, hunt
from tests.simulation.plans import FAULTS, plan_for
from tests.simulation.run import simulate
from tests.simulation.world import Violation


@click.command(help=__doc__)
@click.option("--matches", default=20_000, help="How many must meet a fault.", show_default=True)
@click.option("--first", default=0, help="The first seed.", show_default=True)
@click.option("--last", default=sys.maxsize, help="The last seed, however few matches that makes.")
@click.option("--seed", type=int, help="Run this seed alone, and print all that happens.")
@click.option("--only", type=click.Choice(FAULTS), help="Seeds with this fault, and no other.")
@click.option("--bugs", is_flag=True, help="Plant bugs, one at a time, and look for each.")
def main(
    matches: int, first: int, last: int, seed: int | None, only: str | None, bugs: bool
) -> None:
    if last < first:
        raise click.UsageError("--last is before --first.")
    if bugs:
        sys.exit(find_bugs())
    sys.exit(
        run_batch(matches, range(first, last + 1), only) if seed is None else repeat(seed, only)
    )


def repeat(seed: int, only: str | None) -> str | None:
    trace: list[str] = []
    try:
        simulate(seed, trace, only)
    except Violation as violation:
        return str(violation)
    finally:
        print(*trace, sep="\n")
    return None


def find_bugs() -> str | None:
    for name in BUGS:
        if (found := hunt(name)) is None:
            return f"Not found: {name}."
        print(f"Planted: {name}.\n  {found[1].splitlines()[0]}", flush=True)
    return None


def run_batch(matches: int, seeds: range, only: str | None) -> str | None:
    """When it is interrupted or terminated, it finishes its seed and prints its tallies."""
    signals: list[int] = []
    for kind in (signal.SIGINT, signal.SIGTERM):  # Twisted would swallow a KeyboardInterrupt
        signal.signal(kind, lambda number, frame: signals.append(number))
    faulty: list[Any] = []
    failed: list[int] = []
    for seed in seeds:
        if only and only not in plan_for(seed).faults:
            continue
        try:
            faulty += [match for match in simulate(seed, only=only) if match.faults]
        except Violation as violation:
            failed.append(seed)
            print(violation, flush=True)
        if seed % 100 == 99:
            gc.collect()  # it is off during each simulation, so finished ones would pile up
            print(f"To seed {seed}: {len(faulty):,} matches, {len(failed)} failed", file=sys.stderr)
        if signals or max(len(faulty), len(failed)) >= matches:
            break
    print(f"Seeds {seeds.start} to {seed}: {len(faulty):,} matches met a fault.")
    print(f"Played to their natural end: {sum(match.is_played_out for match in faulty):,}")
    tally("Games", (match.game for match in faulty))
    tally("Seats", (match.seats for match in faulty))
    tally("Rooms", (feature for match in faulty for feature in match.features))
    tally("Endings", (match.ending for match in faulty))
    tally("Copies", (match.copies for match in faulty))
    tally("Seats removed", (match.removals for match in faulty))
    tally("Faults", (fault for match in faulty for fault in match.faults.elements()))
    print(f"Entries: {sum(match.entries for match in faulty):,}")
    print(f"CPU seconds a match: {time.process_time() / max(1, len(faulty)):.2f}")
    print(f"Seeds that failed ({len(failed):,}):", *failed)
    return "Some seeds failed." if failed else None


def tally(title: str, things: Iterable[Any]) -> None:
    counts = Counter(things)
    parts = ", ".join(f"{thing}: {number:,}" for thing, number in sorted(counts.items()))
    print(f"{title} ({counts.total():,}): {parts}")


if __name__ == "__main__":
    main()
