"""Text helpers: matching names as people type them, and wording lists and counts."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from engine.moves import AmbiguousMove, Card, MalformedMove

_STRAIGHT = str.maketrans("\u2018\u2019", "''")  # some keyboards curl every apostrophe
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them


def fold(text: str) -> str:
    """Text without the differences that do not matter: letter case, spacing and typography."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_STRAIGHT).split())


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Such as "a, b and c"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """Such as "1 card" or "2 cards"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def quoted(value: object) -> str:
    """Someone's mistake, made short and safe enough to repeat in a message."""
    text = "".join(each if each.isprintable() else "?" for each in str(value)[:40])
    return f'"{text}"'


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


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A question offering the nearest name, or nothing if none is near."""
    by_fold = {fold(name): name for name in names}
    near = get_close_matches(fold(typed), by_fold, n=1)
    return f" Did you mean {by_fold[near[0]]}?" if near else ""


def find_card(typed: str, names: Collection[Card], likely: Collection[Card] = ()) -> Card:
    """The card named in full, or else by a start that is unique among the likely ones, or all."""
    start = fold(typed)
    if not start:
        raise MalformedMove("A card's name is missing.")
    fitting = [name for name in names if fold(name).startswith(start)]
    exact = [name for name in fitting if fold(name) == start]
    found = exact or [name for name in fitting if name in likely] or fitting
    if not found:
        raise MalformedMove(f'No card is called "{typed.strip()}".{suggestion(typed, names)}')
    if len(found) > 1:
        raise AmbiguousMove(f'"{typed.strip()}" could be {listed(found, "or")}.')
    return found[0]
