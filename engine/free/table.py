"""The public state of a free table: where each card lies, and who has seen it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.free.cards import Deck, Face, grouped
from engine.moves import Card, Move
from engine.needs import Handle
from engine.table import Table
from engine.words import printable

Place = str
PILE, DISCARDS, CENTRE, ASIDE = "pile", "discards", "centre", "aside"
Counters = tuple[tuple[str, int], ...]


def hand_of(seat: int) -> Place:
    return f"hand {seat}"


def area_of(seat: int) -> Place:
    return f"area {seat}"


def seat_of(place: Place) -> int:
    """Whose hand or area this is, or 0."""
    return int(place.partition(" ")[2] or 0)


def is_hand(place: Place) -> bool:
    return place.startswith("hand")


def is_on_table(place: Place) -> bool:
    return place == CENTRE or place.startswith("area")


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """One physical card, as it lies."""

    card: Card | Handle
    """The key of its face if everyone knows that, even of a card in a hand. Otherwise a handle."""
    id: int = 0
    """What the players call it, until it is shuffled. 0 in the pile, while nobody follows it."""
    seen_by: tuple[int, ...] = ()
    laid_by: int = 0
    """The seat that laid it face down on the table, if one did."""
    tapped: bool = False
    counters: Counters = ()

    def is_seen_by(self, seat: int) -> bool:
        return isinstance(self.card, str) or seat in self.seen_by

    def cleared(self) -> "Piece":
        """As it is off the table: upright, with no counters."""
        return Piece(self.card, self.id, self.seen_by)


class Layout(Struct, frozen=True):
    """All that an action can change, and so all that `undo` puts back. No part is ever mutated."""

    places: dict[Place, tuple[Piece, ...]]
    """The top of the pile is first. Elsewhere, the latest card to arrive is last."""
    turn: int
    turns: int = 1
    counters: dict[int, Counters] = {}
    seals: dict[int, Handle] = {}
    written: dict[Card, Face | None] = {}
    """The cards that have been created or changed, or with None, repealed."""
    searcher: int = 0
    last_id: int = 0

    def pieces(self) -> Iterator[tuple[Place, Piece]]:
        return ((place, piece) for place, pieces in self.places.items() for piece in pieces)

    def find(self, card_id: int) -> tuple[Place, Piece] | None:
        return next((each for each in self.pieces() if each[1].id == card_id), None)

    def with_place(self, place: Place, pieces: Iterable[Piece]) -> "Layout":
        return replace(self, places=self.places | {place: tuple(pieces)})

    def without(self, place: Place, card_id: int) -> "Layout":
        return self.with_place(place, (each for each in self.places[place] if each.id != card_id))

    def adding(self, place: Place, pieces: Iterable[Piece]) -> "Layout":
        return self.with_place(place, (*self.places[place], *pieces))

    def updating(self, place: Place, pieces: Iterable[Piece]) -> "Layout":
        """With these pieces standing in for those that have their ids."""
        by_id = {each.id: each for each in pieces}
        return self.with_place(place, (by_id.get(each.id, each) for each in self.places[place]))

    def numbering(self, place: Place, count: int) -> "Layout":
        """With an id for each of a place's first cards. No id is ever used twice."""
        pieces, last = list(self.places[place]), self.last_id
        for index, piece in enumerate(pieces[:count]):
            if not piece.id:
                pieces[index] = replace(piece, id=(last := last + 1))
        return replace(self.with_place(place, pieces), last_id=last)


class Task(Struct, frozen=True):
    """An action that is being carried out. If a seat leaves midway, it is begun again."""

    seat: int
    move: Move
    proposal: int = 0
    """The number of the proposal behind it, which stays open until it is finished."""


class Proposal(Struct, frozen=True):
    """An action that waits for other seats to say yes: all of them, or for a request, one."""

    number: int
    seat: int
    move: Move
    text: str
    asked: tuple[int, ...]
    waiting: tuple[int, ...]


class UndoPoint(Struct, frozen=True):
    action: int
    """The number of the action that would be taken back."""
    text: str
    layout: Layout


class FreeTable(Table, kw_only=True):
    names: tuple[str, ...]
    """Fit to print, which varies with Python's version, so no rule may depend on them."""
    authors: tuple[str, ...]
    """The same, exactly as the header gives them."""
    deck: Deck
    dealt_faces: dict[Card, Face]
    """Of the cards that the match began with. A card's key is its number, from 0."""
    is_strict: bool
    layout: Layout
    task: Task | None = None
    actions: int = 0
    undo_point: UndoPoint | None = None
    proposals: tuple[Proposal, ...] = ()
    last_proposal: int = 0
    needs_rekey: bool = False
    """A seat has left, and the hidden cards are still under its key."""
    log_percent: int = 0
    """How full the log was at the last warning."""

    @property
    def seats(self) -> list[int]:
        """Those still at the table."""
        return [seat for seat in range(1, len(self.names) + 1) if seat not in self.gone]

    @property
    def is_dealt(self) -> bool:
        return self.task is None or self.task.seat != 0

    def others(self, seat: int) -> tuple[int, ...]:
        """Round the table from this seat's left."""
        return tuple(sorted((s for s in self.seats if s != seat), key=lambda s: (s < seat, s)))

    def name(self, seat: int) -> str:
        return self.names[seat - 1]

    def at(self, place: Place) -> tuple[Piece, ...]:
        return self.layout.places[place]

    def hand(self, seat: int) -> tuple[Handle, ...]:
        """Every hidden card that this seat can see, wherever it lies."""
        seen = (piece.card for _, piece in self.layout.pieces() if seat in piece.seen_by)
        return tuple(card for card in seen if isinstance(card, int))

    def awaited(self) -> set[int]:
        return {seat for proposal in self.proposals for seat in proposal.waiting}

    def face(self, card: Card) -> Face:
        return self.layout.written.get(card) or self.dealt_faces[card]

    def faces(self) -> dict[Card, Face]:
        """Of every card that is now in the game."""
        return {key: face for key, face in (self.dealt_faces | self.layout.written).items() if face}

    def current_deck(self) -> Deck:
        """The deck as it now stands, with the cards that have been written."""
        return replace(self.deck, cards=grouped(self.faces().values()))

    def label(self, piece: Piece) -> str:
        """A card in words that give no secret away."""
        if isinstance(piece.card, int):
            return f"#{piece.id}"
        return f"{printable(self.face(piece.card).name)} (#{piece.id})"

    def place_name(self, place: Place) -> str:
        if seat := seat_of(place):
            return f"{self.name(seat)}'s {place.partition(' ')[0]}"
        return "the cards set aside" if place == ASIDE else f"the {place}"

    def proposal_for(self, seats: Sequence[int]) -> Proposal | None:
        """The oldest that waits for one of these seats, or else the oldest."""
        theirs = (each for each in self.proposals if set(seats) & set(each.waiting))
        return next(theirs, self.proposals[0] if self.proposals else None)
