"""Styled lines of text. A style is never parsed out of text, so names cannot carry markup."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Span = tuple[str, str]
"""A style's name, and some text."""

Part = str | Span

DECOR = "decor"
"""Starts the style of anything that only repeats or lays out the words. Plain lines omit it."""
GLUE = "\u00a0"
"""A space at which a line does not wrap."""


class Line(NamedTuple):
    spans: tuple[Span, ...]
    indent: int = 0
    """Of its second and later rows, if it has to wrap."""

    def plain(self) -> str:
        text = "".join(text for style, text in self.spans if not style.startswith(DECOR))
        return text.replace(GLUE, " ").replace(" · ", "; ").rstrip()


def line(*parts: Part, indent: int = 0) -> Line:
    return Line(tuple(("", part) if isinstance(part, str) else part for part in parts), indent)


def heading(title: str, *facts: str) -> Line:
    """A board's first line."""
    return line(("strong", title), ("dim", "".join(f" · {fact}" for fact in facts if fact)))


def row(label: str, *parts: Part, margin: int = 9) -> Line:
    return line(("dim", label.ljust(margin)), *parts, indent=margin)


def joined(groups: Iterable[Iterable[Part]], separator: str = " · ") -> Iterator[Part]:
    for index, group in enumerate(groups):
        if index:
            yield ("dim", separator)
        yield from group


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def wrap(lines: Iterable[Line], width: int) -> list[list[Span]]:
    """Rows no wider than `width`, broken at spaces, or within a word that no row could hold."""
    rows: list[list[Span]] = []
    for each in lines:
        rows.append([])
        used = 0
        for word in _words(each, width - each.indent):
            size = _width(word)
            if used + size > width and used > each.indent:
                if word[0][1].startswith(" "):
                    used = width
                    continue
                rows.append([("", " " * each.indent)])
                used = each.indent
            rows[-1] += [(style, text.replace(GLUE, " ")) for style, text in word]
            used += size
    return rows


def _width(spans: list[Span]) -> int:
    from prompt_toolkit.utils import get_cwidth  # slow to load, and only the full screen wraps

    return sum(get_cwidth(text) for _, text in spans)


def _words(each: Line, room: int) -> Iterator[list[Span]]:
    for run in _runs(each):
        if _width(run) <= room:
            yield run
        else:
            yield from ([(style, letter)] for style, text in run for letter in text)


def _runs(each: Line) -> Iterator[list[Span]]:
    """Runs of spaces, and the runs between them, which may span several styles."""
    word: list[Span] = []
    for style, text in each.spans:
        for piece in re.findall(" +|[^ ]+", text):
            if word and (piece[0] == " " or word[-1][1][0] == " "):
                yield word
                word = []
            word.append((style, piece))
    if word:
        yield word
