"""An asyncio loop in a thread of its own, for a library that Twisted's reactor cannot run."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from threading import Thread
from typing import Any, Generic, NamedTuple, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

R = TypeVar("R")

_EXIT_SECONDS = 2


class Job(NamedTuple, Generic[R]):
    ready: Deferred[R]
    """Cancelling it stops the job."""
    stop: Callable[[], object]


class AsyncioThread:
    """When the reactor shuts down, its jobs are stopped and given a moment to tidy up."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._loop = asyncio.new_event_loop()
        self._stops: set[Callable[[], object]] = set()
        Thread(target=self._loop.run_forever, daemon=True).start()
        # Not "before", in which a room is still saying goodbye.
        reactor.addSystemEventTrigger("during", "shutdown", self._shut_down)

    def start(self, work: Callable[[Callable[[R], None]], Coroutine[Any, Any, None]]) -> Job[R]:
        """`work` is given a function to call with a value when it is ready, and may then go on."""
        ready: Deferred[R] = Deferred(lambda _: stop())

        def settle(result: R | Failure) -> None:
            if not ready.called:
                ready.callback(result)

        def stop() -> None:
            running.cancel()

        def finish(ended: Future[None]) -> None:
            self._stops.discard(stop)
            if not ended.cancelled() and (error := ended.exception()):
                if ready.called:
                    raise error
                settle(Failure(error))

        job = work(lambda result: self._reactor.callFromThread(settle, result))
        running = asyncio.run_coroutine_threadsafe(job, self._loop)
        self._stops.add(stop)
        running.add_done_callback(lambda ended: self._reactor.callFromThread(finish, ended))
        return Job(ready, stop)

    def _shut_down(self) -> None:
        async def wait_for_jobs() -> None:
            # Native code must not call back into an interpreter that is exiting.
            for _ in range(2):
                if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                    for late in (await asyncio.wait(tasks, timeout=_EXIT_SECONDS))[1]:
                        late.cancel()

        for stop in list(self._stops):
            stop()
        asyncio.run_coroutine_threadsafe(wait_for_jobs(), self._loop).result()
