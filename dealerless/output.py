"""Writing to the user. Other people's text passes through `printable`, and so stays text."""

import json
import sys
from collections.abc import Sequence
from typing import Any

_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them


def printable(text: str) -> str:
    """Text with its escape codes, line breaks and direction overrides spelled out."""
    return "".join(
        each if each.isprintable() or each in _JOINERS else ascii(each)[1:-1] for each in text
    )


def seat_names(names: Sequence[str]) -> dict[int, str]:
    """What to call each seat. Players who share a name are told apart."""
    return {
        seat: printable(name) if names.count(name) == 1 else f"{printable(name)} (seat {seat})"
        for seat, name in enumerate(names, 1)
    }


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(**fields: Any) -> None:
    """One line of `--json` output. It is ASCII, so no name in it can drive a terminal."""
    print(json.dumps(fields), flush=True)
