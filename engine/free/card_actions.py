"""The actions on cards that are out of the pile: moving, showing and turning them."""

from collections.abc import Generator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from engine.free.action import (
    Action,
    Id,
    Number,
    Numbers,
    absence,
    show,
    shuffle_hand,
    shuffle_pile,
)
from engine.free.events import Changed, Done, Looked, MadeFinal
from engine.free.pile_actions import pile_objection
from engine.free.table import (
    ASIDE,
    CENTRE,
    DISCARDS,
    PILE,
    FreeTable,
    Layout,
    Piece,
    Place,
    area_of,
    hand_of,
    is_hand,
    is_on_table,
)
from engine.needs import EVERYONE, Need, Roll, Steps
from engine.words import listed


def reach_objection(table: FreeTable, seat: int, card_id: int) -> str | None:
    """Why this seat cannot so much as ask to touch a card."""
    if (found := table.layout.find(card_id)) is None:
        return f"There is no card #{card_id} now. A shuffle gives cards new ids."
    place, piece = found
    if place == PILE or (is_hand(place) and place != hand_of(seat)):
        return f"{table.label(piece)} is in {table.place_name(place)}."
    return None


class CardAction(Action, frozen=True):
    """On another seat's face-down card, it is a request to that seat."""

    card: Id

    def spell(self) -> str:
        return f"{self.verb} #{self.card}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return reach_objection(table, seat, self.card) or self.misfit(table, seat)

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        """Any objection, given that the card is within reach."""
        return None

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        owner = self.found(table)[1].laid_by
        return (owner,) if owner not in (0, seat) else ()

    def found(self, table: FreeTable) -> tuple[Place, Piece]:
        found = table.layout.find(self.card)
        assert found is not None
        return found

    def off_table(self, table: FreeTable) -> str | None:
        place, piece = self.found(table)
        if is_on_table(place):
            return None
        return f"{table.label(piece)} is in {table.place_name(place)}, not on the table."


class _Moving(CardAction, frozen=True):
    source: Annotated[Place, Meta(max_length=16)]

    def target(self, seat: int) -> Place:
        raise NotImplementedError

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        place, piece = self.found(table)
        if place != self.source:
            return f"{table.label(piece)} has just moved to {table.place_name(place)}."
        if place == self.target(seat):
            return f"{table.label(piece)} is already in {table.place_name(place)}."
        return None

    def moved(
        self, table: FreeTable, seat: int, viewer: int
    ) -> Generator[Need, Any, tuple[str, Layout]]:
        """Take the card off the table or out of a hand, to where this viewer sees it."""
        (piece,) = yield from show(table, viewer, self.found(table)[1].cleared())
        layout = table.layout.without(self.source, self.card).adding(self.target(seat), [piece])
        return self.described(table, seat, piece), layout

    def described(self, table: FreeTable, seat: int, piece: Piece) -> str:
        is_own = self.source == hand_of(seat)
        return table.label(piece) + ("" if is_own else f" from {table.place_name(self.source)}")


class Play(_Moving, frozen=True, tag="play"):
    """A card that already lies face down stays so: only `flip` turns it up where it is."""

    is_down: bool
    to: Number
    """A seat's area, or 0 for the centre."""

    def spell(self) -> str:
        return f"play #{self.card}{' down' * self.is_down} to {self.to or CENTRE}"

    def target(self, seat: int) -> Place:
        return area_of(self.to) if self.to else CENTRE

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        return (absence(table, self.to) if self.to else None) or super().misfit(table, seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        piece, target = self.found(table)[1], self.target(seat)
        if self.is_down or piece.laid_by:
            piece = replace(piece, laid_by=piece.laid_by or seat)
        else:
            (piece,) = yield from show(table, EVERYONE, piece)
        deed = "moves" if is_on_table(self.source) else "plays"
        deed += f" {self.described(table, seat, piece)}{' face down' * bool(piece.laid_by)}"
        if target != area_of(seat) or is_on_table(self.source):
            deed += f" to {table.place_name(target)}"
        layout = table.layout.without(self.source, self.card).adding(target, [piece])
        self.tell(table, seat, deed, layout)


class Discard(_Moving, frozen=True, tag="discard"):
    def target(self, seat: int) -> Place:
        return DISCARDS

    def steps(self, table: FreeTable, seat: int) -> Steps:
        card, layout = yield from self.moved(table, seat, EVERYONE)
        self.tell(table, seat, f"discards {card}", layout)


class SetAside(_Moving, frozen=True, tag="aside"):
    def target(self, seat: int) -> Place:
        return ASIDE

    def steps(self, table: FreeTable, seat: int) -> Steps:
        card, layout = yield from self.moved(table, seat, EVERYONE)
        self.tell(table, seat, f"sets aside {card}", layout)


class Take(_Moving, frozen=True, tag="take"):
    """From the pile, it ends a search."""

    def target(self, seat: int) -> Place:
        return hand_of(seat)

    def objection(self, table: FreeTable, seat: int) -> str | None:
        found = table.layout.find(self.card)
        if table.layout.searcher == seat and found and found[0] == self.source == PILE:
            return None
        return super().objection(table, seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        card, layout = yield from self.moved(table, seat, seat)
        if self.source == PILE:
            layout = yield from shuffle_pile(table, layout)
            card += ", which is then shuffled"
        self.tell(table, seat, f"takes {card}", layout)


class Give(_Moving, frozen=True, tag="give"):
    to: Id

    def spell(self) -> str:
        return f"give #{self.card} to {self.to}"

    def target(self, seat: int) -> Place:
        return hand_of(self.to)

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        return absence(table, self.to) or super().misfit(table, seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        card, layout = yield from self.moved(table, seat, self.to)
        self.tell(table, seat, f"gives {card} to {table.name(self.to)}", layout)


class Put(_Moving, frozen=True, tag="put"):
    is_on_top: bool

    def spell(self) -> str:
        return f"put #{self.card} on {'top' if self.is_on_top else 'bottom'}"

    def target(self, seat: int) -> Place:
        return PILE

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        return super().misfit(table, seat) or pile_objection(table)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        piece, pile = self.found(table)[1].cleared(), table.at(PILE)
        layout = table.layout.without(self.source, self.card)
        layout = layout.with_place(PILE, (piece, *pile) if self.is_on_top else (*pile, piece))
        where = "on top of" if self.is_on_top else "at the bottom of"
        self.tell(
            table, seat, f"puts {self.described(table, seat, piece)} {where} the pile", layout
        )
        yield from ()


class PeekAt(CardAction, frozen=True, tag="peek at"):
    def spell(self) -> str:
        return f"peek #{self.card}"

    def wish(self, table: FreeTable) -> str:
        return f"look at the face-down card #{self.card}"

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        piece = self.found(table)[1]
        return None if piece.laid_by else f"{table.label(piece)} is not face down."

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat) if table.is_strict else super().asks(table, seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        place, piece = self.found(table)
        seen = yield from show(table, seat, piece)
        text = f"{table.name(seat)} looks at {table.label(piece)} in {table.place_name(place)}!"
        table.record(Looked(seat, "peek", text, table.layout.updating(place, seen), table.copy()))


class Flip(CardAction, frozen=True, tag="flip"):
    is_down: bool
    """How it is to lie afterwards."""

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        piece = self.found(table)[1]
        done = f"{table.label(piece)} is already face {'down' if self.is_down else 'up'}."
        return self.off_table(table) or (done if bool(piece.laid_by) == self.is_down else None)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        place, piece = self.found(table)
        (piece,) = yield from show(table, EVERYONE, piece)
        layout = table.layout.updating(place, [replace(piece, laid_by=seat * self.is_down)])
        deed = f"turns {table.label(piece)} face {'down' if self.is_down else 'up'}"
        self.tell(table, seat, deed, layout)


class Tap(CardAction, frozen=True, tag="tap"):
    is_tapped: bool
    """How it is to lie afterwards."""

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        piece = self.found(table)[1]
        done = f"{table.label(piece)} is already {'tapped' if self.is_tapped else 'upright'}."
        return self.off_table(table) or (done if piece.tapped == self.is_tapped else None)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        place, piece = self.found(table)
        layout = table.layout.updating(place, [replace(piece, tapped=self.is_tapped)])
        self.tell(
            table, seat, f"{'taps' if self.is_tapped else 'untaps'} {table.label(piece)}", layout
        )
        yield from ()


class Show(Action, frozen=True, tag="show"):
    """One card, or a hand. A hand is named card by card, in case another arrives meanwhile."""

    cards: Numbers
    to: Number

    def spell(self) -> str:
        what = f"#{self.cards}" if self.cards.isdecimal() else "hand"
        return f"show {what}" + (f" to {self.to}" if self.to else "")

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if self.to == seat:
            return 'A card is shown to others. "peek" looks at one.'
        if self.to and (reason := absence(table, self.to)):
            return reason
        if len(ids := self._ids) != 1:
            if ids and ids <= {piece.id for piece in table.at(hand_of(seat))}:
                return None
            return f"{table.name(seat)}'s hand {'has changed' if ids else 'is empty'}."
        if reason := reach_objection(table, seat, *ids):
            return reason
        place, (piece,) = self._found(table)
        return None if is_hand(place) or piece.laid_by else f"{table.label(piece)} is face up."

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return tuple({piece.laid_by for piece in self._found(table)[1]} - {0, seat})

    def steps(self, table: FreeTable, seat: int) -> Steps:
        place, pieces = self._found(table)
        pieces = yield from show(table, self.to or EVERYONE, *pieces)
        whom = table.name(self.to) if self.to else "everyone"
        deed = f"shows {listed(map(table.label, pieces))} to {whom}"
        self.tell(table, seat, deed, table.layout.updating(place, pieces))

    @property
    def _ids(self) -> set[int]:
        return set(map(int, self.cards.split()))

    def _found(self, table: FreeTable) -> tuple[Place, list[Piece]]:
        ids = self._ids
        found = [each for each in table.layout.pieces() if each[1].id in ids]
        return found[0][0], [piece for _, piece in found]


class ShuffleHand(Action, frozen=True, tag="shuffle hand"):
    def objection(self, table: FreeTable, seat: int) -> str | None:
        return None if table.at(hand_of(seat)) else f"{table.name(seat)}'s hand is empty."

    def steps(self, table: FreeTable, seat: int) -> Steps:
        self.tell(table, seat, "shuffles their hand", (yield from shuffle_hand(table, seat)))


class Steal(Action, frozen=True, tag="steal"):
    victim: Id

    def wish(self, table: FreeTable) -> str:
        return f"steal a card from {table.name(self.victim)}'s hand"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if self.victim == seat:
            return "Nobody can steal from their own hand."
        return absence(table, self.victim) or ShuffleHand().objection(table, self.victim)

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return (self.victim,)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        # Shuffled first, so that those who had seen part of the hand cannot tell what went.
        table.record(MadeFinal())
        before, hand = table.copy(), hand_of(self.victim)
        table.record(Changed(seat, "shuffled", "", (yield from shuffle_hand(table, self.victim))))
        pick = yield Roll(len(table.at(hand)))
        (piece,) = yield from show(table, seat, table.at(hand)[pick - 1])
        layout = table.layout.without(hand, piece.id).adding(hand_of(seat), [piece])
        text = f"{table.name(seat)} steals a card (#{piece.id}) from {table.name(self.victim)}."
        table.record(Done(seat, self.verb, text, layout, before))
