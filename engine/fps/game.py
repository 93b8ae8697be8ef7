"""The `Game` class of First-Person Shooter."""

from engine.fps import greedy, legality, narration, notation, position, turn, views
from engine.fps.events import Won
from engine.fps.heuristics import FpsHeuristics
from engine.fps.table import FpsTable, Player, other
from engine.game import Game
from engine.options import Option, Setup


class FirstPersonShooter(Game[FpsTable]):
    name = "fps"
    title = "First-Person Shooter"
    designer = "Alistair (2002), as a deck for the card game Dvorak"
    version = 1
    seats = range(2, 3)
    options = (
        Option("frags", 5, range(1, 51), "The first to this many frags wins."),
        Option(
            "cold-start",
            False,
            (True, False),
            "No Game Things turn up in the deal, which lessens the first player's edge.",
        ),
    )

    heuristics = FpsHeuristics()

    next_action = staticmethod(turn.next_action)
    objection = staticmethod(legality.objection)
    moves = staticmethod(legality.legal_moves)
    parse = staticmethod(notation.parse)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)
    lay_out = staticmethod(position.lay_out)
    greedy = staticmethod(greedy.choose)

    def new_table(self, setup: Setup) -> FpsTable:
        return FpsTable(
            frag_limit=int(setup.options["frags"]),
            cold_start=bool(setup.options["cold-start"]),
            players={1: Player(), 2: Player()},
            first=setup.first or 0,
        )

    def resign(self, table: FpsTable, seat: int) -> None:
        table.record(Won(other(seat), by_resignation=True))
