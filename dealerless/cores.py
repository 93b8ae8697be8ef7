"""Threads for long shuffle proofs, which may start none themselves."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from p2p.fair.parallel import spreading

R = TypeVar("R")

_THREADS = 2
"""They take turns at the GIL between multiplications, which limits what more could add."""
_pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="proofs")


def on_two_cores(work: Callable[[], R]) -> R:
    with spreading(_pool.map):
        return work()
