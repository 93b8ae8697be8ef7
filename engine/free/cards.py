"""The cards of a free table, and a deck as it travels in a match's header."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.options import SetupError
from engine.words import quoted

MAX_CARDS = 600
MAX_NAME = 100
"""Characters in a card's name, and in each of its other short fields."""
MAX_TEXT = 1000
"""Characters in a card's text, in its flavour, and in each labelled line."""
MAX_LINES = 32
MAX_RULES = 20_000
MAX_DECK_BYTES = 3 * 2**20
"""Enough for the most cards, each with the longest name and text in any script."""


class Face(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is printed on a card. All of it is plain text, which may come from a stranger."""

    name: str
    type: str = ""
    text: str = ""
    flavour: str = ""
    corner: str = ""
    colour: str = ""
    author: str = ""
    lines: tuple[tuple[str, str], ...] = ()
    """Any other columns of a deck file, each as a label and a value."""
    copies: Annotated[int, Meta(ge=1)] = 1


class Deck(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cards: tuple[Face, ...]
    title: str = ""
    designer: str = ""
    rules: str = ""
    """The deck's own special rules, for the table to show."""

    @property
    def total(self) -> int:
        return sum(face.copies for face in self.cards)

    def singles(self) -> tuple[Face, ...]:
        """One face for each physical card."""
        return tuple(replace(face, copies=1) for face in self.cards for _ in range(face.copies))


def grouped(faces: Iterable[Face]) -> tuple[Face, ...]:
    """Faces that are alike as one with its number of copies, in the order of the first."""
    copies: Counter[Face] = Counter()
    for face in faces:
        copies[replace(face, copies=1)] += face.copies
    return tuple(replace(face, copies=number) for face, number in copies.items())


def pack_deck(deck: Deck) -> str:
    """The text for a set-up's `cards`. Raises `SetupError` for a deck that is over a limit."""
    _check(deck)
    text = msgspec.json.encode(deck).decode()
    _check_size(text)
    return text


@lru_cache(maxsize=2)
def unpack_deck(text: str) -> Deck:
    """The inverse of `pack_deck`. Raises `SetupError`."""
    _check_size(text)
    try:
        deck = msgspec.json.decode(text, type=Deck)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SetupError(f"That is not a deck for the free table: {error}.") from error
    _check(deck)
    return deck


def face_objection(face: Face) -> str | None:
    """Why no card can have this face."""
    if not face.name.strip():
        return "A card needs a name."
    if len(face.lines) > MAX_LINES:
        return f"{quoted(face.name)} has over {MAX_LINES} other columns."
    short = {"name": face.name, "type": face.type, "corner value": face.corner}
    short |= {"colour": face.colour, "author": face.author}
    fields = [(what, text, MAX_NAME) for what, text in short.items()]
    fields += [("text", face.text, MAX_TEXT), ("flavour", face.flavour, MAX_TEXT)]
    for label, value in face.lines:
        fields += [("column name", label, MAX_NAME), (f"{quoted(label)} line", value, MAX_TEXT)]
    for what, text, limit in fields:
        if len(text) > limit:
            return f"The {what} of {quoted(face.name)} is over {limit:,} characters, the limit."
    return None


def _check(deck: Deck) -> None:
    if deck.total > MAX_CARDS:
        raise SetupError(f"That deck has {deck.total:,} cards, and a table takes {MAX_CARDS}.")
    for face in deck.cards:
        if reason := face_objection(face):
            raise SetupError(reason)
    if max(len(deck.title), len(deck.designer)) > MAX_TEXT:
        raise SetupError(f"A deck's title and designer take up to {MAX_TEXT:,} characters each.")
    if len(deck.rules) > MAX_RULES:
        raise SetupError(f"The deck's special rules are over {MAX_RULES:,} characters, the limit.")


def _check_size(text: str) -> None:
    if len(text.encode(errors="replace")) > MAX_DECK_BYTES:
        raise SetupError(f"That deck's text is over {MAX_DECK_BYTES >> 20} MB, the limit.")
