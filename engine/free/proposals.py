"""The actions that need every other seat's yes, and the answer to one."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.free.action import Action, Id, Number, Numbers, absence, shuffle_pile
from engine.free.card_actions import CardAction
from engine.free.cards import MAX_CARDS, MAX_NAME, MAX_TEXT, Face, face_objection
from engine.free.events import Ended, MadeFinal, Polled
from engine.free.table import PILE, FreeTable, Piece, Proposal, is_hand
from engine.needs import Steps
from engine.words import listed, printable

_Short = Annotated[str, Meta(max_length=MAX_NAME)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]


def _quoted(face: Face) -> str:
    kind, text = (f" ({face.type})" if face.type else ""), " ".join(face.text.split())
    return printable(f'"{face.name}"{kind}' + (f': "{text}"' if text else ""))


class Create(Action, frozen=True, tag="create"):
    name: _Short
    type: _Short
    text: _Text

    def face(self, table: FreeTable, seat: int) -> Face:
        return Face(self.name, self.type, self.text, author=table.authors[seat - 1])

    def spell(self) -> str:
        return f"create {self.name} | {self.type} | {self.text}"

    def wish(self, table: FreeTable) -> str:
        return f"add the card {_quoted(Face(self.name, self.type, self.text))}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if sum(map(len, table.layout.places.values())) >= MAX_CARDS:
            return f"A table takes {MAX_CARDS} cards. Repeal one first."
        return face_objection(self.face(table, seat))

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        written = table.layout.written
        card = str(len(table.dealt_faces.keys() | written))
        layout = replace(table.layout, written=written | {card: self.face(table, seat)})
        layout = yield from shuffle_pile(table, layout.adding(PILE, [Piece(card)]))
        deed = f"adds the card {printable(self.name)}, which is shuffled into the pile"
        self.tell(table, seat, deed, layout)


class _Amendment(CardAction, frozen=True):
    """Of one physical card, and not of its copies."""

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        place, piece = self.found(table)
        if is_hand(place) or piece.laid_by:
            return f"Only a face-up card can be changed or repealed, and #{self.card} is not."
        return None

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat)


class Change(_Amendment, frozen=True, tag="change"):
    name: _Short
    type: _Short
    text: _Text

    def face(self, table: FreeTable, seat: int) -> Face:
        old = table.face(str(self.found(table)[1].card))
        return replace(old, name=self.name, type=self.type, text=self.text)

    def spell(self) -> str:
        return f"change #{self.card} | {self.name} | {self.type} | {self.text}"

    def wish(self, table: FreeTable) -> str:
        return f"change {table.label(self.found(table)[1])} to {_quoted(self.face(table, 0))}"

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        return super().misfit(table, seat) or face_objection(self.face(table, seat))

    def steps(self, table: FreeTable, seat: int) -> Steps:
        piece, face = self.found(table)[1], self.face(table, seat)
        layout = replace(table.layout, written=table.layout.written | {str(piece.card): face})
        self.tell(table, seat, f"changes {table.label(piece)} to {_quoted(face)}", layout)
        yield from ()


class Repeal(_Amendment, frozen=True, tag="repeal"):
    def wish(self, table: FreeTable) -> str:
        return f"repeal {table.label(self.found(table)[1])}"

    def steps(self, table: FreeTable, seat: int) -> Steps:
        place, piece = self.found(table)
        layout = replace(table.layout, written=table.layout.written | {str(piece.card): None})
        deed = f"repeals {table.label(piece)}, which leaves the deck"
        self.tell(table, seat, deed, layout.without(place, self.card))
        yield from ()


class Undo(Action, frozen=True, tag="undo"):
    action: Number

    def spell(self) -> str:
        return self.verb

    def wish(self, table: FreeTable) -> str:
        assert table.undo_point is not None
        return f"take back {table.undo_point.text}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if table.undo_point is None:
            return "Only the last action can be taken back, and only if it showed nobody anything."
        return None if table.undo_point.action == self.action else "Another action has followed."

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        point = table.undo_point
        assert point is not None
        layout = replace(point.layout, last_id=table.layout.last_id)
        self.tell(table, seat, f"takes back {point.text}", layout)
        table.record(MadeFinal())
        yield from ()


class Win(Action, frozen=True, tag="win"):
    seats: Numbers

    def spell(self) -> str:
        return f"win {self.seats}".strip()

    def wish(self, table: FreeTable) -> str:
        who = listed(map(table.name, self._winners)) if self.seats else "nobody"
        return f"end the match, won by {who}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return next(filter(None, (absence(table, each) for each in self._winners)), None)

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        end_match(table, "The match is over.", self._winners)
        yield from ()

    @property
    def _winners(self) -> tuple[int, ...]:
        return tuple(sorted(set(map(int, self.seats.split()))))


def end_match(table: FreeTable, why: str, winners: tuple[int, ...]) -> None:
    who = listed(map(table.name, winners)) if winners else "Nobody"
    table.record(Ended(None, "win", f"{why} {who} win{'s' * (len(winners) < 2)}.", winners))


class Answer(Action, frozen=True, tag="answer"):
    """Whoever made a proposal can withdraw it with a no."""

    number: Id
    is_yes: bool

    def spell(self) -> str:
        return f"{'yes' if self.is_yes else 'no'} {self.number}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if (proposal := self.proposal(table)) is None or not proposal.waiting:
            return "That proposal is no longer open."
        if seat in proposal.waiting or (
            not self.is_yes and seat in (proposal.seat, *proposal.asked)
        ):
            return None
        return f"That proposal waits for {listed(map(table.name, proposal.waiting))}."

    def proposal(self, table: FreeTable) -> Proposal | None:
        return next((each for each in table.proposals if each.number == self.number), None)

    def record(self, table: FreeTable, seat: int) -> None:
        old = self.proposal(table)
        assert old is not None
        new = replace(old, waiting=tuple(each for each in old.waiting if each != seat))
        rest = (new if each is old else each for each in table.proposals)
        whose = f"{table.name(old.seat)}'s proposal"
        if self.is_yes:
            verb, deed = "yes", f"says yes to {whose}"
        else:
            verb, deed = (
                "no",
                "withdraws their proposal" if seat == old.seat else f"says no to {whose}",
            )
        kept = tuple(each for each in rest if self.is_yes or each is not new)
        table.record(Polled(seat, verb, f"{table.name(seat)} {deed}.", kept))
