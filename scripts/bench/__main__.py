"""Measure Dealerless beside other libraries, and beside its own targets.

Run it from the checkout: python -m scripts.bench [PART...]
"""

import platform
import sys
from argparse import ArgumentParser

from . import free_table, latency, listing, logs, playouts, processes, proofs

PARTS = {
    "shuffle": proofs.shuffle,
    "two-cores": proofs.two_cores,
    "shares": proofs.shares,
    "playouts": playouts.speed,
    "copying": playouts.copying,
    "audit": logs.auditing,
    "latency": latency.waiting,
    "free-latency": free_table.waiting,
    "free-long": free_table.long_match,
    "seeking": logs.seeking,
    "sizes": logs.sizes,
    "listing": listing.known_logs,
    "memory": processes.memory,
    "start-up": processes.start_up,
}


def main() -> int:
    parser = ArgumentParser(prog="python -m scripts.bench", description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    missed = False
    for part in parts:
        for figure in PARTS[part]():
            print(figure, flush=True)
            missed |= figure.missed
    return missed


if __name__ == "__main__":
    sys.exit(main())
