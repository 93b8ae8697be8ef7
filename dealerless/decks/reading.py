"""What every reader of a deck file gives back, or raises."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from engine.free.cards import Deck
from engine.words import counted, listed
from p2p.advice import Fix, Problem

Columns = Mapping[str, str]
"""The user's choice of a header for each of `FIELDS`. An empty one means that there is none."""

FIELDS = ("name", "copies", "type", "text", "flavour", "corner", "colour", "author")
FORMATS = {
    "wiki": "Dvorak wiki source",
    "page": "a copied Dvorak page",
    "lackey": "a Lackey card file",
    "csv": "a spreadsheet",
    "tsv": "a spreadsheet",
    "list": "a list of names",
}


class NotADeck(Problem):
    """The text cannot be read as a deck. The message names the cause."""


class UnclearColumn(NotADeck):
    """The user must say which of a sheet's columns holds a field."""

    def __init__(self, doubt: str, field: str, headers: Sequence[str]) -> None:
        fix = Fix.CHOOSE_COPIES_COLUMN if field == "copies" else Fix.CHOOSE_NAME_COLUMN
        names = listed(f'"{each[:40]}"' for each in headers[:40])
        super().__init__(f"{doubt} The columns are {names}.", fix)
        self.field, self.headers = field, headers


class Reading(Struct, frozen=True):
    """A deck, with what the user should know of how it was read."""

    format: str
    deck: Deck
    skipped: int = 0
    """The rows or templates that hold something, and gave no card."""
    notes: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    """Of a sheet: all that it has."""
    columns: dict[str, str] = {}
    """Of a sheet: the header that each field was taken from."""

    @property
    def summary(self) -> str:
        deck, names = self.deck, len({face.name for face in self.deck.cards})
        title = deck.title + f", by {deck.designer}" * bool(deck.designer)
        cards = counted(deck.total, "card") + f" with {counted(names, 'name')}" * (
            names != deck.total
        )
        rules = ", and its special rules" * bool(deck.rules)
        return f"{title}: " * bool(deck.title) + f"{cards}{rules}, from {FORMATS[self.format]}."

    @property
    def contents(self) -> str:
        """The first few cards, by which to tell that the right column was read."""
        each = (f"{face.copies} × " * (face.copies > 1) + face.name for face in self.deck.cards)
        return note_on("Cards", each)[0]

    def as_data(self) -> dict[str, Any]:
        cards = [to_builtins(asdict(face)) for face in self.deck.cards]
        about = {name: getattr(self, name) for name in self.__struct_fields__ if name != "deck"}
        return about | asdict(self.deck) | {"total": self.deck.total, "cards": cards}


def note_on(what: str, places: Iterable[object]) -> tuple[str, ...]:
    """A note that lists the first few places where something happened, or none if it did not."""
    every = list(places)
    shown = every if len(every) <= 6 else [*every[:5], f"{len(every) - 5} more"]
    return (f"{what}: {listed(shown)}.",) if every else ()
