"""Decks for the page: read from the player's text, or as a match left them."""

from typing import Any

from dealerless.decks.export import write_sheet
from dealerless.decks.formats import read_deck
from dealerless.decks.grown import grown_deck
from dealerless.decks.reading import UnclearColumn
from dealerless.store.folder import Store
from dealerless.web.actions import Details
from engine.free.cards import pack_deck
from engine.words import counted
from p2p.advice import for_page


class DeckText(Details):
    text: str
    columns: dict[str, str] = {}


def read_for_form(given: DeckText) -> dict[str, Any]:
    try:
        reading = read_deck(given.text, given.columns)
    except UnclearColumn as unclear:
        return {"problem": for_page(unclear.advice), "headers": unclear.headers}
    return {
        "text": pack_deck(reading.deck),
        "notes": [reading.summary, *reading.notes],
        "headers": reading.headers,
        "columns": reading.columns,
    }


def grown_for_form(store: Store, log: str) -> dict[str, Any]:
    deck = grown_deck(store.read(store.log_path(log)))
    return {"text": pack_deck(deck), "notes": [f"{counted(deck.total, 'card')}."]}


def grown_sheet(store: Store, log: str) -> str:
    return write_sheet(grown_deck(store.read(store.log_path(log))))
