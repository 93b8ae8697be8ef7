"""Reading a deck from text in any format that is known, which the text itself decides."""

import re
import unicodedata

from msgspec.structs import replace

from dealerless.decks.name_list import read_list
from dealerless.decks.reading import FIELDS, FORMATS, Columns, NotADeck, Reading
from dealerless.decks.sheet import read_sheet
from dealerless.decks.wiki_page import read_page
from dealerless.decks.wiki_source import read_source
from engine.free.cards import grouped, pack_deck
from engine.options import SetupError
from engine.words import listed, quoted

MAX_DECK_FILE = 4 * 2**20
MAX_DECK_LINES = 100_000

_FENCED = re.compile(r"\A\s*+```\w*+(\n.*\n)```\s*+\Z", re.DOTALL)
_OTHER_FORMATS = {
    r"%PDF": "a PDF",
    r"\{\\rtf": "rich text",
    r"(?i:<!doctype html|<html)": "a web page's HTML",
    r"<[?!\w]": "XML or HTML",
    r'\{\s*["}]|\[\s*[]["{]': "JSON",
}


def read_deck(text: str, columns: Columns | None = None) -> Reading:
    """Raises `NotADeck`. Cards that are alike become one, with its number of copies."""
    columns = columns or {}
    for field in columns.keys() - FIELDS:
        raise NotADeck(f"A column can hold {listed(FIELDS, 'or')}, not {quoted(field)}.")
    text = _tidy(text)
    reading = read_sheet(text, columns, guess=False) or read_source(text) or read_page(text)
    if reading is None:
        _refuse_other_formats(text)
        reading = read_sheet(text, columns, guess=True) or read_list(text)
    if columns and not reading.headers:
        raise NotADeck(f"That is {FORMATS[reading.format]}, which has no columns to choose among.")
    if not reading.deck.cards:
        found = f"That looks like {FORMATS[reading.format]}, but it has no cards."
        raise NotADeck(" ".join((found, *reading.notes)))
    deck = replace(reading.deck, cards=grouped(reading.deck.cards))
    try:
        pack_deck(deck)
    except SetupError as error:
        raise NotADeck(str(error)) from error
    return replace(reading, deck=deck)


def _tidy(text: str) -> str:
    if len(text) > MAX_DECK_FILE:
        raise NotADeck(f"That is over {MAX_DECK_FILE >> 20} MB, the limit for a deck file.")
    if re.search(r"[\0\ud800-\udfff]", text):
        raise NotADeck("That is not UTF-8 text. Save it again as UTF-8, and a sheet as CSV.")
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")))
    text = _FENCED.sub(r"\1", text)  # as copied from a chat
    if not text.strip():
        raise NotADeck("That is empty, so it has no cards.")
    if text.count("\n") > MAX_DECK_LINES:
        raise NotADeck(f"That has over {MAX_DECK_LINES:,} lines, the limit for a deck file.")
    return text


def _refuse_other_formats(text: str) -> None:
    for start, name in _OTHER_FORMATS.items():
        if re.match(start, text.lstrip()):
            raise NotADeck(
                f"That looks like {name}. A deck is a sheet saved as CSV, a list of names, "
                "a Lackey card file, or a Dvorak page's text or source."
            )
