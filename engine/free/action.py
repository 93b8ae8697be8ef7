"""What every action at a free table provides, and the steps that several of them share."""

from collections.abc import Generator, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from engine.free.cards import MAX_CARDS
from engine.free.events import Done, MadeFinal
from engine.free.table import PILE, FreeTable, Layout, Piece, hand_of
from engine.moves import Move
from engine.needs import EVERYONE, Expose, Mix, Need, Steps
from engine.options import spelled

Id = Annotated[int, Meta(ge=1, lt=2**32)]
Number = Annotated[int, Meta(ge=0, lt=2**32)]
Amount = Annotated[int, Meta(ge=1, le=MAX_CARDS)]
Numbers = Annotated[str, Meta(pattern=r"\A([1-9][0-9]{0,9}( [1-9][0-9]{0,9})*)?\Z")]
"""With a space between each and the next."""


class Action(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag_field="verb"):
    """One kind of move. Its tag is the move's verb, and its fields are the move's words.

    The fields say exactly what the player saw and meant, so that an action which crosses with
    another is refused, and never does something else.
    """

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)

    def move(self) -> Move:
        words = (each if isinstance(each, str) else spelled(each) for each in astuple(self))
        return Move(self.verb, tuple(words))

    def spell(self) -> str:
        """As it is typed."""
        return " ".join((self.verb, *self.move().words))

    def wish(self, table: FreeTable) -> str:
        """What follows "Ann asks to"."""
        return self.spell()

    def objection(self, table: FreeTable, seat: int) -> str | None:
        """Why it makes no sense now, from public facts, and in words that suit every reader."""
        return None

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        """The seats that must say yes first."""
        return ()

    def steps(self, table: FreeTable, seat: int) -> Steps:
        """Carry it out. A seat may leave at any need, and it is then begun again."""
        raise NotImplementedError

    def tell(self, table: FreeTable, seat: int, deed: str, layout: Layout) -> None:
        table.record(
            Done(seat, self.verb, sentence(f"{table.name(seat)} {deed}"), layout, table.copy())
        )


def sentence(text: str) -> str:
    """With a full stop, unless it ends by quoting one."""
    return text if text.endswith(('."', '!"', '?"')) else f"{text}."


def absence(table: FreeTable, seat: int) -> str | None:
    """Why an action cannot name this seat."""
    if seat in table.gone:
        return f"{table.name(seat)} has left the table."
    return None if seat in table.seats else f"There is no seat {seat}."


def show_each(
    table: FreeTable, shown: Mapping[int, Sequence[Piece]]
) -> Generator[Need, Any, dict[int, list[Piece]]]:
    """Show cards to each viewer, a seat or `EVERYONE`. Gives the pieces as they then are."""
    views = {
        viewer: tuple(int(piece.card) for piece in pieces if not piece.is_seen_by(viewer))
        for viewer, pieces in shown.items()
    }
    faces = {}
    if views := {viewer: handles for viewer, handles in views.items() if handles}:
        table.record(MadeFinal())
        faces = yield Expose(views)

    def seen(viewer: int, piece: Piece) -> Piece:
        if piece.is_seen_by(viewer):
            return piece
        if viewer == EVERYONE:
            return replace(piece, card=faces[piece.card], seen_by=())
        return replace(piece, seen_by=(*piece.seen_by, viewer))

    return {viewer: [seen(viewer, each) for each in pieces] for viewer, pieces in shown.items()}


def show(table: FreeTable, viewer: int, *pieces: Piece) -> Generator[Need, Any, list[Piece]]:
    return (yield from show_each(table, {viewer: pieces}))[viewer]


def shuffle_pile(table: FreeTable, layout: Layout) -> Generator[Need, Any, Layout]:
    """Everyone loses track of the cards in this layout's pile, and any search ends."""
    handles = yield from _mix(table, layout.places[PILE], None)
    return replace(layout.with_place(PILE, map(Piece, handles)), searcher=0)


def shuffle_hand(table: FreeTable, seat: int) -> Generator[Need, Any, Layout]:
    """Everyone else loses track of this hand's cards. Its owner learns nothing new."""
    hand = hand_of(seat)
    handles = yield from _mix(table, table.at(hand), seat)
    yield Expose({seat: handles})
    pieces = [Piece(handle, seen_by=(seat,)) for handle in handles]
    return table.layout.with_place(hand, pieces).numbering(hand, len(pieces))


def _mix(
    table: FreeTable, pieces: Sequence[Piece], seat: int | None
) -> Generator[Need, Any, tuple[int, ...]]:
    if not pieces:
        return ()
    layouts = [table.layout, *([table.undo_point.layout] if table.undo_point else [])]
    cards = (piece.card for layout in layouts for _, piece in layout.pieces())
    in_use = frozenset(card for card in cards if isinstance(card, int))
    handles: tuple[int, ...] = yield Mix(tuple(piece.card for piece in pieces), seat, in_use)
    return handles
