"""Which of a sheet's columns holds which of a card's fields."""

import re
from collections.abc import Sequence

from dealerless.decks.reading import FIELDS, Columns, UnclearColumn
from engine.words import fold, listed, quoted

DECK_FIELDS = {"title": "Deck title", "designer": "Deck designer", "rules": "Special rules"}
EXPORTED = {field: field.capitalize() for field in FIELDS} | DECK_FIELDS
"""The columns that an export starts with. Any after them are labelled lines."""

# Without spaces, and the likeliest first.
_HEADERS = {
    "name": ("name", "cardname", "title", "card", "cardtitle"),
    "copies": ("qty", "quantity", "copies", "count", "num"),
    "type": ("type", "cardtype"),
    "text": ("text", "cardtext", "maintext", "rulestext", "effect", "rules", "description"),
    "flavour": ("flavour", "flavor", "flavourtext", "flavortext"),
    "corner": ("corner", "cornervalue"),
    "colour": ("colour", "color", "bgcolor"),
    "author": ("author", "creator"),
    **{field: (fold(header).replace(" ", ""),) for field, header in DECK_FIELDS.items()},
}
_KNOWN = {header for headers in _HEADERS.values() for header in headers}
_PERHAPS_COPIES = re.compile(r"\b(qty|quantity|copies|count|amount|how many|(number|#) (of|in))\b")
_PICTURE = re.compile(r"(card)?(image|img|picture|art|artwork)(file|url|path|link)?")


def header_key(header: str) -> str:
    """A header without its case, spaces and punctuation."""
    return re.sub(r"[\s_.:*-]", "", fold(header))


def header_score(row: Sequence[str], chosen: Columns) -> int:
    """How many of a row's cells are known headers, or 0 if none is that of the names."""
    keys = {header_key(cell) for cell in row if 0 < len(cell) <= 100}
    names = {header_key(chosen["name"])} if "name" in chosen else set(_HEADERS["name"])
    known = _KNOWN | set(map(header_key, chosen.values()))
    return len(keys & known) if keys & names else 0


def is_export(headers: Sequence[str]) -> bool:
    return list(headers[: len(EXPORTED)]) == list(EXPORTED.values())


def is_picture(header: str) -> bool:
    return bool(_PICTURE.fullmatch(header_key(header)))


def find_columns(headers: Sequence[str], chosen: Columns) -> dict[str, int]:
    """The place of each field that the sheet has. Raises `UnclearColumn`."""
    keys = [header_key(header) for header in headers]
    if is_export(headers):
        keys[len(EXPORTED) :] = [""] * (len(keys) - len(EXPORTED))
    places = {field: _chosen(field, header, headers) for field, header in chosen.items() if header}
    for field, known in _HEADERS.items():
        if field in chosen:
            continue
        found = [at for at, key in enumerate(keys) if key in known and at not in places.values()]
        if len(found) > 1 and field in ("name", "copies"):
            either = listed((quoted(headers[at]) for at in found[:5]), "or")
            raise UnclearColumn(f"The {_described(field)} could be under {either}.", field, headers)
        if found:
            places[field] = min(found, key=lambda at: known.index(keys[at]))
    if "name" not in places:
        raise UnclearColumn("It is not plain which column has the cards' names.", "name", headers)
    if "copies" not in places.keys() | chosen.keys():
        for at, header in enumerate(headers):
            if at not in places.values() and _PERHAPS_COPIES.search(fold(header).replace("_", " ")):
                doubt = f"It is not plain whether {quoted(header)} is the number of copies."
                raise UnclearColumn(doubt, "copies", headers)
    return places


def _chosen(field: str, wanted: str, headers: Sequence[str]) -> int:
    found = [at for at, header in enumerate(headers) if header_key(header) == header_key(wanted)]
    found = [at for at in found if headers[at] == wanted] or found
    if len(found) != 1:
        fault = "More than one column is" if found else "No column is"
        raise UnclearColumn(f"{fault} called {quoted(wanted)}.", field, headers)
    return found[0]


def _described(field: str) -> str:
    return "cards' names" if field == "name" else "number of copies"
