"""Runs a room's state machine on Twisted: it connects it to links, the clock, disk and screen."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Protocol, assert_never, cast

from twisted.internet.defer import CancelledError, Deferred, DeferredList, DeferredQueue, succeed
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from p2p.errors import NetError
from p2p.net.link import Link
from p2p.room.inputs import DialFailed, Input, LinkLost, LinkOpened, Peer, Received, Tick
from p2p.room.messages import Goodbye
from p2p.room.outputs import (
    Closed,
    CutOff,
    Dial,
    DropQuestion,
    HangUp,
    Knock,
    NetworkAction,
    Output,
    Question,
    RaiseLimits,
    Save,
    Send,
    Show,
    StartBot,
)
from p2p.room.room import Room

Offload = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Runs a function off the reactor's thread. Proofs and disk syncs take too long to run on it."""

_TICK_MARGIN = 0.001
"""Seconds, so that rounding cannot bring a tick before its deadline."""


class Effects(Protocol):
    """The part of a room's outputs that is not sent to a peer."""

    def save(self, output: Save) -> Input | None:
        """Return only once it would survive a power cut. It is called off the reactor's thread."""

    async def ask(self, question: Question) -> Input: ...

    def show(self, output: Show) -> None: ...

    async def dial(self, keys: Sequence[bytes]) -> Link:
        """Raises `NetError`."""

    def start_bot(self, bot: StartBot) -> None: ...


class RoomDriver:
    """Gives the room one input at a time, off the reactor's thread, and saves before it sends."""

    def __init__(
        self, room: Room[Any], effects: Effects, clock: IReactorTime, offload: Offload
    ) -> None:
        self._room = room
        self._effects = effects
        self._clock = clock
        self._offload = offload
        self._inbox: DeferredQueue[Input | Failure] = DeferredQueue()
        self._submitted: list[tuple[Input, Deferred[None]]] = []
        self._links: dict[Peer, Link] = {}
        self._tasks: list[Deferred[None]] = []
        self._questions: dict[Peer | None, Deferred[None]] = {}
        self._timer: IDelayedCall | None = None
        self._is_closed = False

    def post(self, event: Input) -> None:
        self._inbox.put(event)

    def submit(self, event: Input) -> Deferred[None]:
        """Post it, and say when all that follows from it has been shown, or the room has closed."""
        if self._is_closed:
            return succeed(None)
        self._submitted.append((event, handled := Deferred[None]()))
        self.post(event)
        return handled

    def attach(self, link: Link) -> None:
        if self._is_closed:  # a link that is being accepted has no transport yet
            self._clock.callLater(0, link.close)
            return
        self._links[link] = link
        self.post(LinkOpened(link))
        link.deliver_to(self.post)

    def accept(self, link: Link) -> None:
        """Attach a link that someone else opened."""
        link.set_admitted(False)
        self.attach(link)

    def spawn(self, work: Coroutine[Any, Any, None]) -> Deferred[None]:
        """Run something for no longer than the room lasts. If it fails, so does `run`."""

        def finish(result: Failure | None) -> None:
            self._tasks.remove(task)
            if result and not result.check(CancelledError):
                self._inbox.put(result)

        self._tasks.append(task := Deferred.fromCoroutine(work))
        return task.addBoth(finish)

    async def run(self, first: Input | None = None) -> None:
        """Until the room closes. Raises the problem that closed it, if any."""
        event: Input | Failure = first or Tick()
        try:
            while not isinstance(event, Failure):
                for output in await self._offload(partial(self._handle, event)):
                    if not isinstance(output, Closed):
                        self._perform(output)
                    elif output.problem:
                        raise output.problem
                    else:
                        return
                self._count_as_handled(event)
                self._set_timer(self._room.deadline)
                event = await self._inbox.get()
            event.raiseException()
        finally:
            await self._close()

    def _handle(self, event: Input) -> list[Output]:
        """Gives the outputs that are left once all is saved."""
        events, rest = [event], list[Output]()
        while events:
            for output in self._room.handle(events.pop(0), self._clock.seconds()):
                if not isinstance(output, Save):
                    rest.append(output)
                elif answer := self._effects.save(output):
                    events.append(answer)
        return rest

    def _perform(self, output: Output) -> None:
        if isinstance(output, NetworkAction):
            self._use_network(output)
        elif isinstance(output, DropQuestion):
            if task := self._questions.pop(output.peer, None):
                task.cancel()
        elif isinstance(output, Question):
            self._questions[output.peer if isinstance(output, Knock) else None] = self.spawn(
                self._ask(output)
            )
        else:
            self._effects.show(cast(Show, output))

    def _use_network(self, action: NetworkAction) -> None:
        if isinstance(action, Dial):
            self.spawn(self._dial(action.keys))
        elif isinstance(action, StartBot):
            self._effects.start_bot(action)
        elif link := self._links.get(action.peer):
            match action:
                case Send(_, message):
                    link.send(message)
                case HangUp():
                    link.close()
                case CutOff(_, fault):
                    link.abort(fault)
                case RaiseLimits():
                    link.set_admitted(True)
                case _:
                    assert_never(action)

    async def _ask(self, question: Question) -> None:
        self.post(await self._effects.ask(question))

    async def _dial(self, keys: Sequence[bytes]) -> None:
        try:
            self.attach(await self._effects.dial(keys))
        except NetError as problem:
            self.post(DialFailed(problem))

    def _count_as_handled(self, event: Input) -> None:
        if isinstance(event, Received):
            self._links[event.peer].backlog -= 1
        elif isinstance(event, LinkLost):
            del self._links[event.peer]
            self._questions.pop(event.peer, None)
        elif self._submitted and self._submitted[0][0] is event:
            self._submitted.pop(0)[1].callback(None)

    def _set_timer(self, deadline: float | None) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        if deadline is not None:
            seconds = max(0, deadline - self._clock.seconds()) + _TICK_MARGIN
            self._timer = self._clock.callLater(seconds, self.post, Tick())

    async def _close(self) -> None:
        self._is_closed = True
        self._set_timer(None)
        while self._submitted:
            self._submitted.pop(0)[1].callback(None)
        for task in list(self._tasks):
            task.cancel()
        links = list(self._links.values())
        for link in links:
            if link.key:
                link.send(Goodbye())
                link.close()
            else:
                link.abort()
        await DeferredList([link.when_lost() for link in links], consumeErrors=True)
