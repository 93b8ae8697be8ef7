"""A deck as rows under a header: a spreadsheet's CSV or TSV, or a Lackey card file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from dealerless.decks.columns import (
    DECK_FIELDS,
    find_columns,
    header_key,
    header_score,
    is_export,
    is_picture,
)
from dealerless.decks.export import unescape_formula
from dealerless.decks.name_list import COUNTED, entries
from dealerless.decks.reading import FIELDS, Columns, NotADeck, Reading, UnclearColumn, note_on
from engine.free.cards import Deck, Face
from engine.words import fold, quoted

MAX_COLUMNS = 1024
HEADER_WITHIN = 20
"""The header is among this many rows that are not empty."""

_DELIMITERS = "\t;,"
_LACKEY = ["name", "set", "imagefile"]
_COPIES = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]00?)? ?[x×]?")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_sheet(text: str, chosen: Columns, guess: bool) -> Reading | None:
    """Nothing if no row is plainly a header. To `guess`, text laid out in columns is enough."""
    tops = {delimiter: _top_rows(text, delimiter) for delimiter in _DELIMITERS}
    found = _likely_header(text, tops) if guess else _plain_header(tops, chosen)
    if found is None:
        return None
    delimiter, header = found
    if delimiter == "\t" and list(map(header_key, header.cells[:3])) == _LACKEY:
        kind, rows = "lackey", list(_rows(text, delimiter, quoting=False))
        chosen = {"copies": "", **chosen}
    elif delimiter == "\t":
        try:
            kind, rows = "tsv", list(_rows(text, delimiter))
        except NotADeck:  # some spreadsheets write tabs with no quoting
            kind, rows = "tsv", list(_rows(text, delimiter, quoting=False))
    else:
        kind, rows = "csv", list(_rows(text, delimiter))
    return _read_cards(kind, header, [row for row in rows if row.line > header.line], chosen)


def _rows(text: str, delimiter: str, quoting: bool = True, strict: bool = True) -> Iterator[_Row]:
    """The rows that hold something."""
    if strict and quoting:  # a space after a closing quote is harmless, but `csv` refuses it
        text = re.sub(r'(?m)(?<=[^\s,;])" +$', '"', text)
    reader = csv.reader(
        StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells[MAX_COLUMNS:])):
                raise NotADeck(f"Line {line} has over {MAX_COLUMNS:,} columns, the limit.")
            if any(cells := [cell.strip() for cell in cells[:MAX_COLUMNS]]):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise NotADeck(
            f"The row at line {line} has a quote that is not closed at the end of its cell, or a "
            'cell that is far too long. In a quoted cell, write a quote twice: "".'
        ) from error


def _top_rows(text: str, delimiter: str) -> list[_Row]:
    rows: list[_Row] = []
    with suppress(NotADeck):
        rows.extend(islice(_rows(text, delimiter, strict=False), HEADER_WITHIN))
    return rows


def _plain_header(tops: dict[str, list[_Row]], chosen: Columns) -> tuple[str, _Row] | None:
    """The first of the rows with the most known headers."""
    best, found = (0, 0), None
    for delimiter, rows in tops.items():
        widest = 0
        for row in rows:
            score = header_score(row.cells, chosen)
            # One word such as "Card" may be a cell or a name, unless it plainly heads the rest.
            is_sure = row.filled > widest or "name" in chosen
            if (score > 1 or (score and is_sure)) and (score, row.filled) > best:
                best, found = (score, row.filled), (delimiter, row)
            widest = max(widest, row.filled)
    if found and best[0] == 1 and best[1] > 1:
        _refuse_rival(found[1], tops[found[0]], chosen)
    return (",", found[1]) if found and len(found[1].cells) == 1 else found


def _refuse_rival(header: _Row, rows: list[_Row], chosen: Columns) -> None:
    """A line such as "Title,My deck" may stand above the true header."""
    for row in rows:
        if row.filled > 1 and row.cells != header.cells and header_score(row.cells, chosen):
            doubt = f"The header could be line {header.line} or line {row.line}."
            raise UnclearColumn(doubt, "name", list(filter(None, header.cells + row.cells)))


def _likely_header(text: str, tops: dict[str, list[_Row]]) -> tuple[str, _Row] | None:
    """The first full row, if most rows have one number of cells and the text is no list."""
    lines = [line for _, line in entries(text)]
    if all((found := COUNTED.fullmatch(line)) and "\t" not in found["name"] for line in lines):
        return None
    for delimiter, rows in tops.items():
        if not rows:
            continue
        [(width, number)] = Counter(len(row.cells) for row in rows).most_common(1)
        if width > 1 and number > 1 and 3 * number > 2 * len(rows):
            full = [row for row in rows if len(row.cells) == width]
            return delimiter, next((row for row in full if row.filled > 1), full[0])
    return None


def _read_cards(kind: str, header: _Row, rows: list[_Row], chosen: Columns) -> Reading:
    used = {at for row in (header, *rows) for at, cell in enumerate(row.cells) if cell}
    headers = [
        unescape_formula(cell) or f"Column {at + 1}"
        for at, cell in enumerate(header.cells[: max(used) + 1])
    ]
    places = find_columns(headers, chosen)
    others = [at for at in range(len(headers)) if at not in places.values()]
    if not is_export(headers):
        others = [at for at in others if not is_picture(headers[at])]
    about: dict[str, str] = {}
    if kind == "lackey" and 1 in others and len(sets := {(*r.cells, "")[1] for r in rows}) == 1:
        others.remove(1)
        about["title"] = sets.pop()

    faces: list[Face] = []
    skipped: dict[str, list[str]] = {}
    uncounted = []
    for line, cells in rows:
        if any(cells[len(headers) :]):
            raise NotADeck(
                f"Line {line} has more cells than the header. Put quotes round a cell that holds "
                "the separator, or give the column a header."
            )
        values = dict(enumerate(cells if kind == "lackey" else map(unescape_formula, cells)))
        fields = {field: values.get(at, "") for field, at in places.items()}
        for field in DECK_FIELDS:
            about[field] = about.get(field, "") or fields.get(field, "")
            fields.pop(field, "")
        typed, why = fields.pop("copies", None), ""
        if not fields["name"]:
            why = "with no name"
        elif cells == header.cells and len(cells) > 1:
            why = "as a second header"
        elif line == rows[-1].line and _is_total(fields) and not is_export(headers):
            why = "as a total"
        elif not (copies := _read_copies(typed, line, headers)):
            why = "as 0 copies"
        if why:
            skipped.setdefault(why, []).append(f"line {line}")
            continue
        uncounted += [f"line {line}"] * (typed == "")
        lines = tuple((headers[at], values[at]) for at in others if values.get(at))
        faces.append(Face(**fields, lines=lines, copies=copies))

    notes = [note for why, at in skipped.items() for note in note_on(f"Skipped, {why}", at)]
    notes += note_on("Taken as one copy, with no number given", uncounted)
    if "copies" not in places.keys() | chosen.keys():
        notes.append("No column was taken for the number of copies, so each row is one card.")
    return Reading(
        kind,
        Deck(tuple(faces), **about),
        sum(map(len, skipped.values())),
        tuple(notes),
        tuple(headers),
        {field: headers[at] for field, at in places.items() if field in FIELDS},
    )


def _is_total(fields: dict[str, str]) -> bool:
    is_bare = not (fields.get("type") or fields.get("text"))
    return is_bare and header_key(fields["name"]) in ("total", "totals", "totalcards", "sum")


def _read_copies(typed: str | None, line: int, headers: list[str]) -> int:
    if not typed:
        return 1
    if found := _COPIES.fullmatch(fold(typed)):
        return int(found[1])
    doubt = f"Line {line} has {quoted(typed)} for its copies, which is not a whole number."
    raise UnclearColumn(f"{doubt} Correct it, unless another column is meant.", "copies", headers)
