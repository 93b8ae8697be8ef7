"""The `Game` class of the free table."""

from collections.abc import Mapping, Sequence

from engine.free import flow, notation, views
from engine.free.cards import MAX_CARDS, Deck, unpack_deck
from engine.free.decks import BUILT_IN, PLAYING_CARD
from engine.free.table import (
    ASIDE,
    CENTRE,
    DISCARDS,
    PILE,
    FreeTable,
    Layout,
    Piece,
    Task,
    area_of,
    hand_of,
)
from engine.game import Game, Prompt
from engine.moves import Card, IllegalMove, Move
from engine.needs import Choose
from engine.options import Option, Setup, SetupError
from engine.words import fold, seat_names

_DVORAK_HAND = 5


def deck_of(setup: Setup) -> Deck:
    """One copy of the deck that a match starts with."""
    return BUILT_IN[str(setup.options["deck"])] if setup.cards is None else unpack_deck(setup.cards)


class FreeGame(Game[FreeTable]):
    name = "free"
    title = "The free table"
    designer = "whoever brings the deck; Dvorak is by Kevan Davis (2000)"
    version = 1
    seats = range(1, 9)
    is_free = True
    has_bots = False
    rebuilds_pile = True
    options = (
        Option(
            "deck",
            "standard",
            tuple(BUILT_IN),
            "The deck, unless you bring your own cards.",
            labels={
                "standard": "52 playing cards",
                "jokers": "54, with jokers",
                "fps": "Dvorak: First-Person Shooter",
                "blank": "Dvorak from nothing",
            },
        ),
        Option("copies", 1, range(1, 21), "Of the whole deck."),
        Option(
            "hand",
            0,
            range(55),
            f"Cards dealt to each at the start: 0 of playing cards, or else {_DVORAK_HAND}.",
        ),
        Option("strict", False, (True, False), "A peek or a search needs everyone's yes."),
    )

    next_action = staticmethod(flow.next_action)
    parse = staticmethod(notation.parse)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(views.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)

    def check_cards(self, cards: str) -> None:
        unpack_deck(cards)

    def set_up(
        self,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
        cards: str | None = None,
    ) -> Setup:
        setup = super().set_up(seats, options, first, cards)
        deck = deck_of(setup)
        if (total := deck.total * int(setup.options["copies"])) > MAX_CARDS:
            raise SetupError(
                f"Those copies come to {total:,} cards, and a table takes {MAX_CARDS}."
            )
        if "hand" not in map(fold, options) and {face.type for face in deck.cards} != {
            PLAYING_CARD
        }:
            setup.options["hand"] = _DVORAK_HAND
        return setup

    def new_table(self, setup: Setup) -> FreeTable:
        deck, seats, first = deck_of(setup), range(1, setup.seats + 1), setup.first or 1
        singles = deck.singles() * int(setup.options["copies"])
        faces = {str(number): face for number, face in enumerate(singles)}
        empty = [DISCARDS, CENTRE, ASIDE, *map(hand_of, seats), *map(area_of, seats)]
        names = setup.names or tuple(f"Seat {seat}" for seat in seats)
        return FreeTable(
            names=tuple(seat_names(names).values()),
            authors=names,
            deck=deck,
            dealt_faces=faces,
            is_strict=bool(setup.options["strict"]),
            layout=Layout({PILE: tuple(map(Piece, faces))} | dict.fromkeys(empty, ()), first),
            task=Task(0, Move("deal", (str(setup.options["hand"]),))),
            first=first,
            turn=first,
            turns=1,
        )

    def resign(self, table: FreeTable, seat: int) -> None:
        flow.leave(table, seat, "leaves the table")

    def remove(self, table: FreeTable, seat: int) -> None:
        flow.leave(table, seat, "is away, and the others play on")

    def objection(self, table: FreeTable, need: Choose, move: Move) -> str | None:
        return flow.objection(table, need.seat, move)

    def check(self, prompt: Prompt[FreeTable], move: Move) -> None:
        if reason := self.objection(prompt.table, prompt.need, move.in_public()):
            raise IllegalMove(reason)

    def moves(self, table: FreeTable, need: Choose, hand: Sequence[Card]) -> list[Move]:
        return notation.plain_moves(table, need.seat)

    def greedy(self, prompt: Prompt[FreeTable]) -> Move:
        raise NotImplementedError("callers check `require_bots` first")
