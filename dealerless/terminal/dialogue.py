"""One question at a time at a terminal, and the ones that come before a match."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, DeferredLock

from dealerless.failures import Failure
from dealerless.runtime import Runtime
from dealerless.screens.answers import Answers
from dealerless.screens.base import HeroOffer
from dealerless.terminal.console import Console, Question
from engine.words import fold
from p2p.advice import for_command_line

Answer = Callable[[str], None]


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
        self._question = Question("", urgent=False)
        self._reply: Deferred[str] | None = None
        self._one_at_a_time = DeferredLock()

    @property
    def is_open(self) -> bool:
        return self._answers.is_open

    def ask(self, question: Question, answer: Answer | None, complaint: str = "") -> None:
        self._question = question
        self._console.ask(question, complaint)
        self._answers.ask(answer)

    def wait(self, text: str) -> None:
        self.ask(Question(text, urgent=False), None)

    def ask_again(self, complaint: str = "") -> None:
        self._console.ask(self._question, complaint)

    def end(self) -> None:
        """The player wants to go."""
        if self._reply:
            self._reply.errback(NoReply())
        else:
            self._at_end()

    async def reply_to(self, question: Question, complaint: str = "") -> str:
        """Raises `NoReply`."""
        async with self._one_at_a_time:
            reply = self._reply = Deferred()
            self.ask(question, reply.callback, complaint)
            try:
                return await reply
            finally:
                self._reply = None
                self.wait("…")

    async def confirm(self, text: str) -> bool:
        complaint = ""
        try:
            while True:
                typed = fold(await self.reply_to(Question(f"{text} (yes or no)"), complaint))
                if typed in ("y", "yes", "accept", "n", "no", "decline"):
                    return typed[0] in "ya"
                complaint = "Type yes or no."
        except NoReply:
            return False

    async def choose_hero(self, offer: HeroOffer) -> str:
        names = list(offer.saved)
        if names:
            text = "Who will you play? Give a number, or a name for a new hero."
        else:
            text = f"What is your hero called? Enter alone gives {offer.new_name}."
        question = Question(text, [f"{name}: {about}" for name, about in offer.saved.items()])
        complaint = for_command_line(offer.complaint)
        while True:
            typed = await self.reply_to(question, complaint)
            if not typed and len(names) < 2:
                return names[0] if names else offer.new_name
            if typed and not (typed.isdecimal() and names):
                return typed
            if typed in question.numbered:
                return names[int(typed) - 1]
            complaint = f"Type a number from 1 to {len(names)}, or a name."


class NoReply(Failure):
    def __init__(self) -> None:
        super().__init__("You left the table.")
