"""What a full screen holds, and how that is fitted to its size."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from dealerless.games.lines import GLUE, Line, Span, glued, joined, line, wrap
from dealerless.terminal.console import Question

Rows = list[list[Span]]

_LEAST_STORY = 2
_INLINE_STORY = 5


class Frame(NamedTuple):
    """Immutable, since the thread that draws it is not the one that changes it."""

    board: Sequence[Line] = ()
    story: tuple[tuple[str, str], ...] = ()
    read: int = 0
    """How much of the story the player saw before their last move."""
    question: Question = Question("", urgent=False)
    complaint: str = ""
    page: str | None = None
    pinned: Mapping[str, str] = {}
    deadline: float | None = None
    is_inline: bool = False
    """It takes only the rows that it needs, so that the invite above stays in sight."""


def lay_out(frame: Frame, width: int, height: int, now: float = 0) -> Rows:
    """The board, then as much of the story as fits, then the question."""
    rule: list[Span] = [("dim", "─" * width)]
    asking = [_clock_rule(frame.deadline - now, width) if frame.deadline else rule]
    asking += wrap(_asking(frame), width)
    board = wrap(frame.board, width)
    room = max(height - len(board) - len(asking) - 1, _LEAST_STORY)
    if frame.is_inline:
        story = wrap((line((tone, text)) for text, tone in frame.story[-_INLINE_STORY:]), width)
        return [*board, *[rule] * bool(story), *story[-room:], *asking][-height:]
    story = _story(frame, width, room)
    return [*board, rule, *[[]] * (room - len(story)), *story, *asking][-height:]


def lay_out_page(frame: Frame, width: int, height: int, scroll: int) -> tuple[Rows, int]:
    """A window on a long text, and the scroll position, kept within the text."""
    texts = (frame.page or "").splitlines()
    rows = wrap((line(("strong" if text.startswith("#") else "", text)) for text in texts), width)
    room = max(height - 2, 1)
    scroll = max(0, min(scroll, len(rows) - room))
    shown = rows[scroll : scroll + room]
    more = "Arrows and Space scroll. " if len(rows) > room else ""
    footer: Rows = [[("footer", f" {more}Enter goes back. ")], [("dim", frame.question.text)]]
    return [*shown, *[[]] * (room - len(shown)), *footer], scroll


def _clock_rule(seconds: float, width: int) -> list[Span]:
    left = f" {timedelta(seconds=ceil(max(seconds, 0)))} ".replace(" 0:", " ")
    return [("dim", "─" * (width - len(left) - 2)), ("strong", left), ("dim", "──")]


def _asking(frame: Frame) -> list[Line]:
    question = frame.question
    lines = [line(("pinned", text)) for text in frame.pinned.values() if text]
    lines.append(line(("question" if question.urgent else "dim", question.text)))
    if question.choices:
        numbered = (
            (("number", number), GLUE + glued(choice))
            for number, choice in question.numbered.items()
        )
        lines.append(line(*joined(numbered, "   ")))
    if frame.complaint:
        lines.append(line(("complaint", frame.complaint)))
    return lines


def _story(frame: Frame, width: int, room: int) -> Rows:
    start = max(0, len(frame.story) - 4 * room)
    spans = [
        ("dim" if index < frame.read else tone, text)
        for index, (text, tone) in enumerate(frame.story[start:], start)
    ]
    fresh = spans[max(frame.read - start, 0) :]
    if len(wrap(map(line, fresh), width)) > room:  # run the news together, so that more fits
        rows = wrap([line(*joined(([span] for span in spans), " "))], width)
    else:
        rows = wrap(map(line, spans), width)
    return rows[-room:]
