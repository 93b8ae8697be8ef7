"""Lines from standard input."""

from functools import cache
from typing import TextIO

MAX_LINE = 4000


@cache
def _stream() -> TextIO:
    # Not sys.stdin: Python aborts at exit if a thread is still blocked reading that.
    return open(0, encoding="utf-8-sig", errors="replace", closefd=False)


def read_line() -> str | None:
    """The next line, cut to `MAX_LINE` characters, or nothing at the end of input."""
    line = rest = _stream().readline(MAX_LINE)
    while rest and not rest.endswith("\n"):
        rest = _stream().readline(MAX_LINE)
    return line.strip() if line else None
