"""Time, chance and processes, all of which follow from one seed."""

import gc
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from random import Random, SystemRandom
from unittest.mock import patch

from twisted.internet.base import DelayedCall
from twisted.internet.defer import Deferred
from twisted.logger import globalLogPublisher
from twisted.python.failure import Failure

from tests.simulation.memo import checking_once


class Violation(AssertionError):
    """A promise to the players was broken."""


class Clock:
    """Like Twisted's, which is too slow here since it sorts its timers at every call."""

    def __init__(self):
        self._now = 0
        self._heap = []
        self._order = count()

    def seconds(self):
        return self._now

    def callLater(self, delay, function, *args, **kwargs):
        time = self._now + delay
        timer = DelayedCall(time, function, args, kwargs, id, id, self.seconds)
        heappush(self._heap, (time, next(self._order), timer))
        return timer

    def getDelayedCalls(self):
        return [timer for _, _, timer in sorted(self._heap) if timer.active()]

    def step(self, end):
        """Go on to the next timer, or else to `end`. A timer can be put off, never brought on."""
        if not self._heap or self._heap[0][0] > end:
            self._now = end
            return
        self._now, _, timer = heappop(self._heap)
        if timer.active() and timer.getTime() > self._now:
            heappush(self._heap, (timer.getTime(), next(self._order), timer))
        elif timer.active():
            timer.called = 1
            timer.func(*timer.args, **timer.kw)


class World:
    def __init__(self, seed):
        self.seed = seed
        self.chance = Random(f"world {seed}")
        self.clock = Clock()
        self.processes = []
        self.trace = []
        self.violation = None
        self.before_write = lambda process: None
        self.before_frame = lambda transport, frame: None

    @property
    def now(self):
        return self.clock.seconds()

    def note(self, text):
        self.trace.append(f"{self.now:8.2f}  {text}")

    def require(self, holds, otherwise):
        """It does not raise, since the program under test might catch that."""
        if not holds and self.violation is None:
            self.violation = otherwise
            self.note(f"VIOLATION: {otherwise}")

    def run(self, seconds, until=lambda: False):
        """Says whether the condition came true in that time. Raises `Violation`."""
        end = self.now + seconds
        while not (self.violation or until()) and self.now < end:
            self.clock.step(end)
        if self.violation:
            raise Violation(self.violation)
        return bool(until())

    @contextmanager
    def running(self):
        """Within it, the system's randomness follows the seed."""
        entropy = Random(f"entropy {self.seed}")
        seeded = {name: getattr(entropy, name) for name in ("random", "getrandbits", "randbytes")}
        with patch.multiple(SystemRandom, **seeded), checking_once():
            globalLogPublisher.addObserver(self._on_log)
            gc.disable()  # an unhandled error is logged when it is collected, so fix when that is
            try:
                yield self
            finally:
                for process in self.processes:
                    process.reap()
                gc.collect(0)
                gc.enable()
                globalLogPublisher.removeObserver(self._on_log)
        self.run(0)

    def _on_log(self, event):
        if failure := event.get("log_failure"):
            self.require(False, f"Nothing handled an error:\n{failure.getTraceback()}")


class Process:
    """One run of the program: its `Runtime`, and its reactor too.

    A crash raises nothing, so no `finally` tidies up. From that instant the process's timers,
    disk, sockets and screen all do nothing.
    """

    def __init__(self, world, owner):
        self.world = world
        self.owner = owner
        self.wakes_at = 0
        self.reactor = self
        self.is_alive = True
        self.error = None
        self.on_death = []
        """Each is told whether the machine lost power."""
        self._main = Deferred()
        self._has_returned = False
        self._threads = []
        world.processes.append(self)

    @property
    def is_asleep(self):
        return self.wakes_at > self.world.now

    def start(self, command, exited):
        def finish(result):
            self._has_returned = True
            self.finish_threads()  # the real reactor waits for them
            if self.is_alive:
                self.error = result.value if result else None
                self.die()
                exited(result)

        self._main = Deferred.fromCoroutine(command)
        self._main.addBoth(finish)

    def finish_threads(self):
        while self._threads and self.is_alive:
            self._threads.pop(0)()

    def sleep(self, seconds):
        """Its clock runs on, so every timer that falls due meanwhile fires as it wakes."""
        self.wakes_at = self.world.now + seconds
        for timer in self.world.clock.getDelayedCalls():
            if getattr(timer, "process", None) is self and timer.getTime() < self.wakes_at:
                timer.reset(seconds)

    def die(self, power_lost=False):
        self.is_alive = False
        while self.on_death:
            self.on_death.pop()(power_lost)

    def interrupt(self):
        self._main.cancel()

    def reap(self):
        """Unwind the coroutine, which would otherwise complain when it is collected."""
        self.die()
        while not self._has_returned:
            self._main.cancel()

    def seconds(self):
        return self.world.now

    def callLater(self, delay, function, *args, **kwargs):
        def call():
            if self.is_alive:
                function(*args, **kwargs)
            else:
                timer.cancel = lambda: None  # to the dead process, it is still to come

        timer = self.world.clock.callLater(max(delay, self.wakes_at - self.world.now), call)
        timer.process = self
        return timer

    def offload(self, work):
        """As with a thread, other things happen before and after, and cancelling stops nothing."""
        result, chance = Deferred(), self.world.chance

        def thread():
            try:
                outcome = work()
            except Exception:
                outcome = Failure()
            self.callLater(chance.uniform(0, 0.01), result.callback, outcome)

        def run():
            if thread in self._threads:
                self._threads.remove(thread)
                thread()

        self._threads.append(thread)
        self.callLater(chance.uniform(0, 0.02), run)
        return result
