"""Writing a deck as a sheet that reads back the same, and in which no cell is a formula."""

import csv
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from io import StringIO
from itertools import pairwise

from dealerless.decks.columns import DECK_FIELDS, EXPORTED
from dealerless.decks.reading import FIELDS
from engine.free.cards import Deck, Face

_Column = tuple[str, int]
"""A label, and how many of a card's earlier lines have it too."""

# Apostrophes that were already there count, so that taking one off always undoes adding one.
_FORMULA = re.compile(r"['\s]*[=+@\uff1d\uff0b\uff0d\uff20-]")


def write_sheet(deck: Deck, delimiter: str = ",") -> str:
    """The deck's own title, designer and rules are in the first card's row."""
    lines = [_labelled(face) for face in deck.cards]
    others = _in_order(lines)
    rows = [[*EXPORTED.values(), *(label for label, _ in others)]]
    for face, labelled in zip(deck.cards, lines, strict=True):
        about = [getattr(deck, field) * (len(rows) == 1) for field in DECK_FIELDS]
        fields = [str(getattr(face, field)) for field in FIELDS]
        rows.append([*fields, *about, *(labelled.get(column, "") for column in others)])
    sheet = StringIO()
    # Quoted, so that a spreadsheet which also splits at semicolons finds no formula inside a cell.
    writer = csv.writer(sheet, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerows(map(escape_formula, row) for row in rows)
    return sheet.getvalue().replace("\0", "\ufffd")  # or it would not be taken for text


def escape_formula(cell: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _labelled(face: Face) -> dict[_Column, str]:
    seen: Counter[str] = Counter()
    found = {}
    for label, value in face.lines:
        found[label, seen[label]] = value
        seen[label] += 1
    return found


def _in_order(cards: list[dict[_Column, str]]) -> list[_Column]:
    """Columns that keep each card's lines in their order, though most cards lack some."""
    columns = list(dict.fromkeys(column for card in cards for column in card))
    order: TopologicalSorter[_Column] = TopologicalSorter(dict.fromkeys(columns, ()))
    for card in cards:
        for earlier, later in pairwise(card):
            order.add(later, earlier)
    try:
        return list(order.static_order())
    except CycleError:
        return columns
