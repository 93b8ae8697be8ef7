"""Long batches of independent work: spread over every core, with a count on the terminal."""

import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from dealerless.failures import Failure

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKER_START = 0.5
"""Seconds, roughly. Work that takes less is done sooner without workers."""
_BATCH_SECONDS = 0.05
_BATCHES_QUEUED = 2_000
_REDRAW_SECONDS = 0.1


def work_through(
    work: Callable[[Item], Result], items: Sequence[Item], doing: str
) -> Iterator[Result]:
    """Each item's result, in order. The work, the items and the results must pickle."""
    shown, drawn = "", float("-inf")
    results = _results(work, items)
    try:
        for done in range(len(items)):
            if time.monotonic() > drawn + _REDRAW_SECONDS and sys.stderr.isatty():
                shown, drawn = f"{doing}: {done:,} of {len(items):,}", time.monotonic()
                print(shown, end="\r", file=sys.stderr, flush=True)
            yield next(results)
    finally:
        results.close()
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def _results(
    work: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result, None, None]:
    started, done = time.monotonic(), 0
    while done < len(items) and (
        done in (0, len(items) - 1) or time.monotonic() < started + WORKER_START
    ):
        yield work(items[done])
        done += 1
    if done == len(items):
        return
    batch = 1 + int(_BATCH_SECONDS * done / (time.monotonic() - started))
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_serve)
    try:
        for start in range(done, len(items), batch * _BATCHES_QUEUED):
            queued = items[start : start + batch * _BATCHES_QUEUED]
            yield from pool.map(work, queued, chunksize=batch)
    except BrokenExecutor as error:
        raise Failure("A worker process was stopped before it had finished.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """A worker ends without a word on Ctrl-C, and never outlives the command."""

    def follow_parent() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()
