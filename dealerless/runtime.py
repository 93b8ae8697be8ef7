"""Running one command on Twisted's reactor."""

import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure

from dealerless.cores import on_two_cores

R = TypeVar("R")


async def to_the_end(work: Deferred[R]) -> R:
    """Wait for a thread's work even if cancelled, so that what it opens can then be closed."""
    mirror, ended = Deferred[R](), Deferred[None]()

    def finish(result: R | Failure) -> None:
        if not mirror.called:
            mirror.callback(result)
        ended.callback(None)

    work.addBoth(finish)
    try:
        return await mirror
    finally:
        await ended


class Runtime:
    """Unlike `task.react`, it raises the command's error, and tidies up after Ctrl-C."""

    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor
        self._main: Deferred[None] = Deferred()
        self._failure: Failure | None = None
        self._interrupted = False

    def run(self, command: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def start() -> None:
            # Left alone, the pool creeps up to its limit over an evening, which would hide a leak.
            pool = self.reactor.getThreadPool()
            pool.adjustPoolsize(minthreads=pool.max)
            self._main = Deferred.fromCoroutine(command())
            self._main.addErrback(self._fail).addCallback(stop)

        def stop(_: object) -> None:
            if not self._interrupted:
                self.reactor.stop()

        def interrupt() -> Deferred[None]:
            self._interrupted = True
            self._main.cancel()
            return self._main  # the reactor waits for it

        self.reactor.callLater(0, start)
        self.reactor.addSystemEventTrigger("before", "shutdown", interrupt)
        self.reactor.run()
        if self._failure and self._failure.check(CancelledError):
            raise KeyboardInterrupt
        if self._failure:
            self._failure.raiseException()

    def spawn(self, task: Coroutine[Any, Any, None]) -> Deferred[None]:
        """Run something beside the command. If it fails, so does the command."""

        def fail(failure: Failure) -> None:
            self._fail(failure)
            self._main.cancel()

        return Deferred.fromCoroutine(task).addErrback(fail)

    def interrupt(self) -> None:
        """As if Ctrl-C had been pressed."""
        self._main.cancel()

    def offload(self, work: Callable[[], R]) -> Deferred[R]:
        return deferToThreadPool(self.reactor, self.reactor.getThreadPool(), on_two_cores, work)

    def wait_for_input(self, read: Callable[[], R]) -> Deferred[R]:
        """Like `offload`, for a call that may never return: exit does not wait for it."""
        result: Deferred[R] = Deferred()

        def work() -> None:
            try:
                self.reactor.callFromThread(result.callback, read())
            except Exception:
                self.reactor.callFromThread(result.errback, Failure())

        threading.Thread(target=work, daemon=True).start()
        return result

    def _fail(self, failure: Failure) -> None:
        self._failure = self._failure or failure
