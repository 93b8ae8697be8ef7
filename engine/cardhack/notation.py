"""Helpers for parsing moves in either version."""

import re
from collections.abc import Collection

from engine.moves import MalformedMove
from engine.words import fold, listed


def cut(text: str, joiner: str, names: Collection[str] = ()) -> tuple[str, str]:
    """What comes before and after a word such as "on", unless that is inside the opening name."""
    folded = [fold(name) for name in names]
    for found in re.finditer(rf"(?:^| ){joiner}(?: |$)", text):
        through = text[: found.end()] + text[found.end() :].partition(" ")[0]
        if not any(name.startswith(through) for name in folded):
            return text[: found.start()], text[found.end() :]
    return text, ""


def find_word(typed: str, words: Collection[str], what: str) -> str:
    """One of a few fixed words, in full or by a unique start."""
    fitting = [typed] if typed in words else [word for word in words if word.startswith(typed)]
    if len(fitting) != 1:
        raise MalformedMove(f"Name {what}: {listed(words, 'or')}.")
    return fitting[0]


def find_seat(typed: str, seats: Collection[int]) -> str:
    return find_word(typed.removeprefix("seat "), [str(seat) for seat in seats], "a seat")
