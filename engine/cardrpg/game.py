"""CardRPG behind the interface that every game has."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.cardrpg import course, greedy, legality, narration, notation, outcomes, views
from engine.cardrpg.cards import ATTACK_DECK, DEAD_PILE, DECK, MONSTER_DECK, PLAYED
from engine.cardrpg.character import TOP_LEVEL, Character, read_sheet
from engine.cardrpg.heroes import Characters
from engine.cardrpg.options import DUEL_OPTIONS, NO_LEVEL, OPTIONS, settle_for, usual_seats
from engine.cardrpg.outlook import FieldOutlook
from engine.cardrpg.position import lay_out
from engine.cardrpg.table import COOP, PVP, QUEST, SOLO, Field, Player
from engine.game import Game
from engine.options import Setup, Value
from engine.plain import PlainDealer


class CardRPG(Game[Field]):
    name = "cardrpg"
    title = "CardRPG"
    designer = "Ray of Ash"
    version = 1
    seats = range(1, 3)
    options = OPTIONS
    outlook = FieldOutlook()

    next_action = staticmethod(course.next_action)
    resign = staticmethod(outcomes.resign)
    conclude = staticmethod(outcomes.conclude)
    objection = staticmethod(legality.objection)
    moves = staticmethod(legality.legal_moves)
    parse = staticmethod(notation.parse)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)
    bot_moves = staticmethod(greedy.bot_moves)
    last_move = staticmethod(greedy.last_move)
    greedy = staticmethod(greedy.choose)

    def __init__(self) -> None:
        self.heroes = Characters(self)

    def usual_seats(self, options: Mapping[str, object]) -> int:
        return usual_seats(options)

    def set_up(
        self,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
        cards: str | None = None,
    ) -> Setup:
        setup = super().set_up(seats, options, first, cards)
        return replace(setup, options=settle_for(seats, options))

    def losers(self, table: Field, setup: Setup) -> tuple[int, ...]:
        lost_quest = table.mode == QUEST and not table.winners
        return tuple(table.players) if lost_quest else super().losers(table, setup)

    def sequels(self, setup: Setup) -> dict[str, dict[str, Value]]:
        if setup.seats == 1:
            return {"play again": {"mode": SOLO}}
        coop = {"mode": COOP, **{each.name: each.default for each in DUEL_OPTIONS}}
        if setup.options["mode"] == PVP:
            return {"duel": {"mode": PVP}, "co-op": coop}
        return {"co-op": coop, "duel": {"mode": PVP}}

    def new_table(self, setup: Setup) -> Field:
        """Raises `SetupError` for a sheet that no play could have led to."""
        seats, mode = range(1, setup.seats + 1), str(setup.options["mode"])
        throwaways = {}
        if setup.options["level"] != NO_LEVEL:
            throwaways = dict.fromkeys(seats, int(setup.options["level"]))
        elif mode == QUEST and outcomes.QUEST_OWNER not in setup.sheets:
            throwaways = {outcomes.QUEST_OWNER: TOP_LEVEL}  # for simulations
        continued = setup.sheets.keys() - throwaways.keys()
        return Field(
            mode=mode,
            fresh_hand=bool(setup.options["fresh-hand"]),
            friendly=mode == PVP and bool(setup.options["friendly"] or throwaways),
            throwaways=throwaways,
            players={
                seat: Player(read_sheet(setup.sheets[seat]) if seat in continued else Character())
                for seat in seats
            },
            piles={ATTACK_DECK: (), MONSTER_DECK: DECK, DEAD_PILE: (), PLAYED: ()},
        )

    def position(
        self, setup: Setup, table: dict[str, Any], seats: list[dict[str, Any]], dealer: PlainDealer
    ) -> Field:
        return lay_out(self.new_table(setup), table, seats, dealer)
