"""The `Game` class of First-Person Shooter."""

from collections.abc import Mapping

from engine.fps import greedy, leaving, legality, narration, notation, position, turn, views
from engine.fps.cards import DECK
from engine.fps.heuristics import FpsHeuristics
from engine.fps.table import FpsTable, Player
from engine.game import Game
from engine.options import Option, Setup, Value, settle

DEATHMATCH_DEFAULTS = {"frags": 3, "cold-start": True}


class FirstPersonShooter(Game[FpsTable]):
    name = "fps"
    title = "First-Person Shooter"
    designer = "Alistair (2002), as a deck for the card game Dvorak"
    version = 1
    seats = range(2, 7)
    options = (
        Option(
            "frags",
            5,
            range(1, 51),
            "The first to this many frags wins. With three or more players, 3 is the default.",
        ),
        Option(
            "cold-start",
            False,
            (True, False),
            "No Game Things turn up in the deal, which lessens the first player's edge. "
            "With three or more players, it is on by default.",
        ),
        Option(
            "warm-up",
            False,
            (True, False),
            "Nobody shoots until the last player's first turn, so nobody dies before playing.",
            is_later=True,
        ),
    )

    heuristics = FpsHeuristics()
    rebuilds_pile = True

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
        decks = 1 if setup.seats < 4 else 2
        return FpsTable(
            frag_limit=int(setup.options["frags"]),
            cold_start=bool(setup.options["cold-start"]),
            first_shot_turn=setup.seats if setup.options.get("warm-up") else 0,
            players={seat: Player() for seat in range(1, setup.seats + 1)},
            discard=DECK * decks,
            decks=decks,
            first=setup.first or 0,
        )

    def resign(self, table: FpsTable, seat: int) -> None:
        leaving.leave(table, seat, removed=False)

    def remove(self, table: FpsTable, seat: int) -> None:
        leaving.leave(table, seat, removed=True)

    def settle_options(self, seats: int, given: Mapping[str, object]) -> dict[str, Value]:
        return settle(self.options, {**DEATHMATCH_DEFAULTS, **given} if seats > 2 else given)

    def balanced(self, setup: Setup) -> dict[str, Value]:
        return {"cold-start": True, "warm-up": True}

    def score(self, table: FpsTable) -> str:
        return "–".join(str(player.frags) for player in table.players.values()) + " in frags"
