"""Blocking work that lasts as long as a table does, such as renewing a router's port."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from threading import Event
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool


@asynccontextmanager
async def in_background(
    reactor: Any, work: Callable[[Event], None]
) -> AsyncIterator[Deferred[None]]:
    """Run `work` in a thread. The end of the block sets its event, and waits for it."""
    stop = Event()
    # The reactor waits for its threads, so they must stop even if this block never ends.
    trigger = reactor.addSystemEventTrigger("before", "shutdown", stop.set)
    done = deferToThreadPool(reactor, reactor.getThreadPool(), work, stop)
    try:
        yield done
    finally:
        if not stop.is_set():
            reactor.removeSystemEventTrigger(trigger)
            stop.set()
        await done
