"""The question that is open at a terminal, and the short ones that can interrupt it."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from twisted.internet.defer import CancelledError, Deferred, DeferredLock

from dealerless.failures import Failure
from dealerless.runtime import Runtime
from dealerless.screens.answers import Answers
from dealerless.screens.base import HeroOffer
from dealerless.terminal.console import Console, Question
from engine.words import fold
from p2p.advice import for_command_line

Answer = Callable[[str], None]
YES = ("y", "yes", "accept")
NO = ("n", "no", "decline")


class Dialogue:
    def __init__(
        self,
        runtime: Runtime,
        console: Console,
        at_any_time: Callable[[str], bool],
        at_end: Callable[[], None],
    ) -> None:
        self._console = console
        self._answers = Answers(runtime, console.read_line, console.scripted, at_any_time, self.end)
        self._at_end = at_end
        self._runtime = runtime
        self._standing: tuple[Question, Answer | None] = Question("", urgent=False), None
        self._shown = self._standing[0]
        self._reply: Deferred[str] | None = None
        self._one_at_a_time = DeferredLock()
        self._follow_up: Deferred[None] | None = None

    @property
    def is_open(self) -> bool:
        return self._answers.is_open

    @property
    def is_interrupted(self) -> bool:
        return self._reply is not None

    def ask(self, question: Question, answer: Answer | None, complaint: str = "") -> None:
        """If another question has interrupted, this one is put when that has its reply."""
        self._standing = question, answer
        if not self._reply:
            self._put(question, answer, complaint)

    def wait(self, text: str) -> None:
        self.ask(Question(text, urgent=False), None)

    def ask_again(self, complaint: str = "") -> None:
        self._console.ask(self._shown, complaint)

    def end(self) -> None:
        """The player wants to go."""
        if self._reply:
            self._reply.errback(NoReply())
        else:
            self._at_end()

    def follow_up(self, asking: Coroutine[Any, Any, None]) -> None:
        """Ask something about what the player has just typed, in place of any earlier such."""

        async def run() -> None:
            with suppress(CancelledError, NoReply):
                await asking

        self.drop_follow_up()
        self._follow_up = self._runtime.spawn(run())

    def drop_follow_up(self) -> None:
        if follow_up := self._follow_up:
            self._follow_up = None
            follow_up.cancel()

    async def reply_to(self, question: Question, complaint: str = "") -> str:
        """Raises `NoReply`."""
        async with self._interrupting():
            return await self._next_reply(question, complaint)

    async def confirm(self, text: str, if_no_reply: bool = False, then: str = "") -> bool:
        """After a yes, `then` takes the place of the question that was open."""
        question, complaint = Question(f"{text} (yes or no)"), ""
        async with self._interrupting():
            with suppress(NoReply):
                while (typed := fold(await self._next_reply(question, complaint))) not in YES + NO:
                    complaint = "Type yes or no."
                if then and typed in YES:
                    self.wait(then)
                return typed in YES
        return if_no_reply

    async def choose_hero(self, offer: HeroOffer) -> str:
        names = list(offer.saved)
        if names:
            text = "Who will you play? Give a number, or a name for a new hero."
        else:
            text = f"What is your hero called? Enter alone gives {offer.new_name}."
        question = Question(text, [f"{name}: {about}" for name, about in offer.saved.items()])
        complaint = for_command_line(offer.complaint)
        async with self._interrupting():
            while True:
                typed = await self._next_reply(question, complaint)
                if not typed and len(names) < 2:
                    return names[0] if names else offer.new_name
                if typed and not (typed.isdecimal() and names):
                    return typed
                if typed in question.numbered:
                    return names[int(typed) - 1]
                complaint = f"Type a number from 1 to {len(names)}, or a name."

    @asynccontextmanager
    async def _interrupting(self) -> AsyncIterator[None]:
        async with self._one_at_a_time:
            try:
                yield
            finally:
                self._reply = None
                self._put(*self._standing)

    def _next_reply(self, question: Question, complaint: str) -> Deferred[str]:
        reply = self._reply = Deferred()
        self._put(question, reply.callback, complaint)
        return reply

    def _put(self, question: Question, answer: Answer | None, complaint: str = "") -> None:
        self._shown = question
        self._console.ask(question, complaint)
        self._answers.ask(answer)


class NoReply(Failure):
    def __init__(self) -> None:
        super().__init__("You left the table.")
