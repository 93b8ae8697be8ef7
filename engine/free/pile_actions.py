"""The actions on the pile: drawing, dealing, looking and shuffling."""

from msgspec.structs import replace

from engine.free.action import Action, Amount, show, show_each, shuffle_pile
from engine.free.events import Changed, Done, Looked
from engine.free.table import CENTRE, DISCARDS, PILE, FreeTable, Piece, hand_of
from engine.needs import EVERYONE, Steps
from engine.words import counted, listed


def pile_objection(table: FreeTable, needed: int = 0) -> str | None:
    size = len(table.at(PILE))
    if searcher := table.layout.searcher:
        return f"{table.name(searcher)} is searching the pile, and has yet to take a card or none."
    if size >= needed:
        return None
    hint = ' "shuffle discards" refills it.' if table.at(DISCARDS) else ""
    return (f"The pile has only {counted(size, 'card')}." if size else "The pile is empty.") + hint


def deal(table: FreeTable, seat: int, count: int) -> Steps:
    """Round the table from the dealer's left, as far as the pile goes. Seat 0 is the first deal."""
    order = [*table.others(seat), seat] if seat else table.seats
    total = min(count * len(order), len(table.at(PILE)))
    layout = table.layout.numbering(PILE, total)
    pile = layout.places[PILE]
    hands = {each: pile[start : total : len(order)] for start, each in enumerate(order)}
    layout = layout.with_place(PILE, pile[total:])
    for each, pieces in (yield from show_each(table, hands)).items():
        layout = layout.adding(hand_of(each), pieces)
    if seat:
        text = f"{table.name(seat)} deals {counted(count, 'card')} to each hand."
    elif total < count * len(order):
        text = f"The whole pile is dealt: {counted(total, 'card')}."
    else:
        text = f"Each hand is dealt {counted(count, 'card')}."
    if total:
        table.record(Done(seat or None, "deal", text, layout, table.copy()))


class _FromTop(Action, frozen=True):
    count: Amount

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return pile_objection(table, self.count)


class Draw(_FromTop, frozen=True, tag="draw"):
    def steps(self, table: FreeTable, seat: int) -> Steps:
        layout = table.layout.numbering(PILE, self.count)
        pile = layout.places[PILE]
        drawn = yield from show(table, seat, *pile[: self.count])
        layout = layout.with_place(PILE, pile[self.count :]).adding(hand_of(seat), drawn)
        what = table.label(drawn[0]) if self.count == 1 else counted(self.count, "card")
        is_blind = self.count == 1 and isinstance(drawn[0].card, int)
        self.tell(table, seat, f"draws {f'a card ({what})' if is_blind else what}", layout)


class Deal(_FromTop, frozen=True, tag="deal"):
    def objection(self, table: FreeTable, seat: int) -> str | None:
        return pile_objection(table, self.count * len(table.seats))

    def steps(self, table: FreeTable, seat: int) -> Steps:
        return deal(table, seat, self.count)


class Turn(_FromTop, frozen=True, tag="turn"):
    def steps(self, table: FreeTable, seat: int) -> Steps:
        layout = table.layout.numbering(PILE, self.count)
        pile = layout.places[PILE]
        turned = yield from show(table, EVERYONE, *pile[: self.count])
        layout = layout.with_place(PILE, pile[self.count :]).adding(CENTRE, turned)
        self.tell(table, seat, f"turns up {listed(map(table.label, turned))}", layout)


class Peek(_FromTop, frozen=True, tag="peek"):
    def wish(self, table: FreeTable) -> str:
        return f"look at {self._cards}"

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat) if table.is_strict else ()

    def steps(self, table: FreeTable, seat: int) -> Steps:
        layout = table.layout.numbering(PILE, self.count)
        seen = yield from show(table, seat, *layout.places[PILE][: self.count])
        text = f"{table.name(seat)} looks at {self._cards}!"
        table.record(Looked(seat, self.verb, text, layout.updating(PILE, seen), table.copy()))

    @property
    def _cards(self) -> str:
        return f"the top {'card' if self.count == 1 else f'{self.count} cards'} of the pile"


class Search(Action, frozen=True, tag="search"):
    def wish(self, table: FreeTable) -> str:
        return "search the pile"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return pile_objection(table, 1)

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat) if table.is_strict else ()

    def steps(self, table: FreeTable, seat: int) -> Steps:
        # Otherwise the searcher would learn what others had put back, and they what was taken.
        if any(piece.id for piece in table.at(PILE)):
            table.record(
                Changed(seat, "shuffled", "", (yield from shuffle_pile(table, table.layout)))
            )
        layout = table.layout.numbering(PILE, len(table.at(PILE)))
        seen = yield from show(table, seat, *layout.places[PILE])
        layout = replace(layout.with_place(PILE, seen), searcher=seat)
        text = f"{table.name(seat)} searches the pile, and sees every card in it!"
        table.record(Looked(seat, self.verb, text, layout, table.copy()))


class TakeNone(Action, frozen=True, tag="take none"):
    def objection(self, table: FreeTable, seat: int) -> str | None:
        is_searching = table.layout.searcher == seat
        return None if is_searching else f"{table.name(seat)} is not searching the pile."

    def steps(self, table: FreeTable, seat: int) -> Steps:
        layout = yield from shuffle_pile(table, table.layout)
        self.tell(table, seat, "takes no card, and the pile is shuffled", layout)


class Shuffle(Action, frozen=True, tag="shuffle"):
    """It also ends a search, so that a searcher cannot keep the pile from the others."""

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return None if table.at(PILE) else pile_objection(table, 1)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        self.tell(table, seat, "shuffles the pile", (yield from shuffle_pile(table, table.layout)))


class ShuffleDiscards(Action, frozen=True, tag="shuffle discards"):
    def objection(self, table: FreeTable, seat: int) -> str | None:
        return None if table.at(DISCARDS) else "There are no discards."

    def steps(self, table: FreeTable, seat: int) -> Steps:
        layout = table.layout.adding(PILE, table.at(DISCARDS)).with_place(DISCARDS, ())
        layout = yield from shuffle_pile(table, layout)
        self.tell(table, seat, "shuffles the discards into the pile", layout)


class ShuffleAll(Action, frozen=True, tag="shuffle all"):
    def wish(self, table: FreeTable) -> str:
        return "shuffle every card into the pile, for a new deal"

    def asks(self, table: FreeTable, seat: int) -> tuple[int, ...]:
        return table.others(seat)

    def steps(self, table: FreeTable, seat: int) -> Steps:
        # With the whole deck in the pile, its contents are public, so it starts afresh.
        places = dict.fromkeys(table.layout.places, ()) | {PILE: tuple(map(Piece, table.faces()))}
        layout = yield from shuffle_pile(table, replace(table.layout, places=places))
        self.tell(table, seat, "shuffles every card into the pile", layout)
