"""A terminal as the table uses it, and the plain kind, which is only lines in and lines out."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from dealerless.games.lines import Line
from dealerless.output import is_terminal, say
from dealerless.screens.stdin import read_line


class Question(NamedTuple):
    text: str
    choices: Sequence[str] = ()
    hotkeys: Mapping[str, str] = {}
    """Keys that answer at once on a full screen, and the line that each stands for."""
    urgent: bool = True
    """False when it only says what is being waited for."""
    numbers: Sequence[int] = ()
    """The choices' numbers, if they are not 1, 2, 3…"""

    @property
    def numbered(self) -> dict[str, str]:
        return dict(zip(map(str, self.numbers or count(1)), self.choices, strict=False))


class Console(Protocol):
    scripted: bool
    """Input comes from a program, not from a person."""
    redraws: bool

    def tell(self, text: str, tone: str = "plain") -> None:
        """Add to the story of the match."""

    def retell(self, story: Sequence[tuple[str, str]], fresh: int) -> None:
        """Replace the story with these texts and tones, of which the last `fresh` are news."""

    def mark_read(self) -> None:
        """The story so far is no longer news."""

    def set_board(self, board: Sequence[Line]) -> None: ...

    def pin(self, topic: str, text: str) -> None:
        """Keep this in sight until the topic's text changes, or is empty."""

    def set_deadline(self, deadline: float | None) -> None:
        """When the move that is due runs out of time, in seconds since 1970."""

    def ask(self, question: Question, complaint: str = "") -> None: ...

    def page(self, text: str) -> None: ...

    def print_whole(self, lines: Sequence[str]) -> None:
        """Show lines that the terminal alone wraps, so that they can be copied."""

    def fill_screen(self) -> None:
        """Take the whole terminal, and no longer only the rows under what has been printed."""

    def read_line(self) -> str | None:
        """Block until a line is entered. Nothing means that the player has gone."""

    def close(self) -> None:
        """Give the terminal back. Asking again takes it again."""


class PlainConsole:
    redraws = False

    def __init__(self) -> None:
        self.scripted = not is_terminal(0)
        self._pinned: dict[str, str] = {}

    def tell(self, text: str, tone: str = "plain") -> None:
        if tone == "turn":
            say()
        say(text)

    def retell(self, story: Sequence[tuple[str, str]], fresh: int) -> None:
        for text, tone in story[len(story) - fresh :]:
            self.tell(text, tone)

    def mark_read(self) -> None:
        pass

    def set_board(self, board: Sequence[Line]) -> None:
        say()
        for each in board:
            say(each.plain())
        say()

    def pin(self, topic: str, text: str) -> None:
        if text and text != self._pinned.get(topic):
            say(text)
        self._pinned[topic] = text

    def set_deadline(self, deadline: float | None) -> None:
        pass

    def ask(self, question: Question, complaint: str = "") -> None:
        if complaint:
            say(complaint)
        if question.urgent or question.choices:
            say(question.text)
        for number, choice in question.numbered.items():
            say(f"  {number}. {choice}")

    def page(self, text: str) -> None:
        self.print_whole(text.splitlines())

    def print_whole(self, lines: Sequence[str]) -> None:
        for each in lines:
            say(each)

    def fill_screen(self) -> None:
        pass

    def read_line(self) -> str | None:
        return read_line()

    def close(self) -> None:
        pass
