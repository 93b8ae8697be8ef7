"""Writing to the user. Other people's text passes through `printable`, and so stays text."""

import json
import sys
from typing import Any

from engine.words import printable as printable
from engine.words import seat_names as seat_names


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(**fields: Any) -> None:
    """One line of `--json` output. It is ASCII, so no name in it can drive a terminal."""
    print(json.dumps(fields), flush=True)
