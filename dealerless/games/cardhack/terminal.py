"""What the terminal boards of both versions of CardHack share."""

from collections.abc import Iterable, Sequence
from typing import Any

from dealerless.games.lines import DECOR, Line, Part, glued, joined, wrap
from engine.cardhack.heroes import tally
from engine.cardhack.party import KNOCK_OUT, Party
from engine.game import Names
from engine.moves import Card
from engine.words import counted

WIDTH, HEIGHT = 80, 13
"""The most that a board may take, if the story and the question are to fit a small screen."""

_YOU = " (you)"
_LONGEST_NAME = 12


def fits(lines: Sequence[Line], height: int = HEIGHT) -> bool:
    return len(wrap(lines, WIDTH)) <= height


def flowing(cards: Iterable[Card], style: str = "") -> list[Part]:
    """Cards in a running list that never wraps inside a name."""
    return list(joined(([(style, glued(each))] for each in tally(cards)), ", ")) or ["nothing"]


def padded(text: str, width: int, style: str = "") -> list[Part]:
    """A column on a full screen, and a label in a plain line."""
    return [(style, glued(text)), ":", (DECOR, " " * (width - len(text))), " "]


def seat_label(names: Names, seat: int) -> str:
    """Moves name seats by number, so the board does too."""
    name = names[seat].removesuffix(_YOU)
    you = _YOU if name != names[seat] else ""
    name = name.removesuffix(f" (seat {seat})")
    if name == f"Seat {seat}":
        return names[seat]
    return f"{seat} {name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + '…'}{you}"


def pointer(table: Party[Any], seat: int) -> Part:
    return (f"{DECOR}.turn", glued("▶ " if seat == table.turn else "  "))


def condition(table: Party[Any], seat: int) -> Part:
    hero = table.heroes[seat]
    if hero.out:
        return ("dim", glued("left" if hero.resigned else "knocked out"))
    return ("blow" if hero.hits == KNOCK_OUT - 1 else "", glued(counted(hero.hits, "hit")))


def credit(by: str, flavour: str) -> list[str]:
    text = f"{flavour} (card by {by})".strip() if by else flavour
    return [f"      {text}"] if text else []
