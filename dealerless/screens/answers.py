"""Matching a player's lines of input to the questions that they answer."""

from collections.abc import Callable

from twisted.internet.defer import Deferred

from dealerless.runtime import Runtime


class Answers:
    """Hands each line of input to the question that is open.

    A script's lines wait for their questions, since it may write them all at once.
    """

    def __init__(
        self,
        runtime: Runtime,
        read: Callable[[], str | None],
        scripted: bool,
        at_any_time: Callable[[str], bool],
        at_end: Callable[[], None],
    ) -> None:
        """`at_any_time` says whether it has dealt with a line. It sees one that waits again."""
        self._runtime = runtime
        self._read = read
        self._scripted = scripted
        self._at_any_time = at_any_time
        self._at_end = at_end
        self._answer: Callable[[str], None] | None = None
        self._asked: Deferred[bool] | None = None
        self._listening = False

    @property
    def is_open(self) -> bool:
        return self._answer is not None

    def ask(self, answer: Callable[[str], None] | None) -> None:
        """Give the next line to `answer`, or withdraw the question. Starts reading if need be."""
        self._answer = answer
        self.listen()
        self._wake(True)

    def listen(self) -> None:
        if not self._listening:
            self._listening = True
            self._runtime.spawn(self._listen())

    def drop_waiting_line(self) -> None:
        """Its match is over, and it must not hold up the commands behind it."""
        self._answer = None
        self._wake(False)

    def _wake(self, keeps_line: bool) -> None:
        if asked := self._asked:
            self._asked = None
            self._runtime.reactor.callLater(0, asked.callback, keeps_line)

    def withdraw(self, answer: Callable[[str], None]) -> None:
        if self._answer is answer:
            self._answer = None

    async def _listen(self) -> None:
        while True:
            line = await self._runtime.wait_for_input(self._read)
            if line is None:
                while self._scripted and not self._answer:
                    await self._next_change()
                self._answer, self._listening = None, False
                self._at_end()
                return
            await self._deliver(line)

    async def _deliver(self, line: str) -> None:
        while not self._at_any_time(line):
            if answer := self._answer:
                self._answer = None
                answer(line)
                return
            if not (self._scripted and await self._next_change()):
                return

    def _next_change(self) -> Deferred[bool]:
        """Whether a line that is waiting is still wanted."""
        self._asked = Deferred()
        return self._asked
