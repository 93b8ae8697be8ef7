"""Try every order of events among three programs. See docs/figures.md.

Run it from the checkout: python -m scripts.search_orders
"""

import gc
import sys
from time import process_time

import click

from tests.search.bugs import BUGS, hunt
from tests.search.programs import Violation
from tests.search.scenarios import SCENARIOS, search


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--faults", default=1, help="The most in one run.", show_default=True)
@click.option("--bugs", is_flag=True, help="Plant bugs, one at a time, and look for each.")
def main(scenarios: tuple[str, ...], faults: int, bugs: bool) -> None:
    gc.set_threshold(100_000, 2, 10**6)  # each full collection walks every kept state
    if bugs:
        sys.exit(find_bugs())
    for name in scenarios or SCENARIOS:
        start = process_time()
        try:
            states, program_states, steps, endings = search(name, faults)
        except Violation as violation:
            sys.exit(f"{name}: {violation}")
        print(
            f"{name}: {states:,} states, {steps:,} steps, {program_states:,} states of one "
            f"program, {len(endings):,} endings, {process_time() - start:.0f} s",
            flush=True,
        )


def find_bugs() -> str | None:
    for name in BUGS:
        if (story := hunt(name)) is None:
            return f"Not found: {name}."
        problem, *steps = story.splitlines()
        print(f"Planted: {name}.\n  {problem} It took {len(steps)} steps.", flush=True)
    return None


if __name__ == "__main__":
    main()
