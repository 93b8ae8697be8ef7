"""The `Game` class of CardRPG."""

from engine.cardrpg import actions, bots, legality, narration, notation, outcomes, position, views
from engine.cardrpg.cards import ATTACK_DECK, DEAD_PILE, DECK, MONSTER_DECK, PLAYED
from engine.cardrpg.character import TOP_LEVEL, Character, read_sheet
from engine.cardrpg.heroes import Characters
from engine.cardrpg.options import DUEL_OPTIONS, NO_LEVEL, OPTIONS, settle_for, usual_seats
from engine.cardrpg.table import COOP, PVP, QUEST, SOLO, Player, RpgTable
from engine.game import Game
from engine.options import Setup, Value
from engine.words import counted

BALANCED_LEVEL = 10
"""Duellists of this level outlast the first blows, so striking first hardly matters."""


class CardRPG(Game[RpgTable]):
    name = "cardrpg"
    title = "CardRPG"
    designer = "Ray of Ash"
    version = 1
    seats = range(1, 3)
    options = OPTIONS
    heuristics = bots.RpgHeuristics()

    next_action = staticmethod(actions.next_action)
    resign = staticmethod(outcomes.resign)
    conclude = staticmethod(outcomes.conclude)
    objection = staticmethod(legality.objection)
    moves = staticmethod(legality.legal_moves)
    parse = staticmethod(notation.parse)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)
    bot_moves = staticmethod(bots.bot_moves)
    last_move = staticmethod(bots.last_move)
    lay_out = staticmethod(position.lay_out)
    greedy = staticmethod(bots.choose)
    usual_seats = staticmethod(usual_seats)
    settle_options = staticmethod(settle_for)

    def __init__(self) -> None:
        self.heroes = Characters(self)

    def losers(self, table: RpgTable, setup: Setup) -> tuple[int, ...]:
        lost_quest = table.mode == QUEST and not table.winners
        return tuple(table.players) if lost_quest else super().losers(table, setup)

    def balanced(self, setup: Setup) -> dict[str, Value]:
        return {"level": BALANCED_LEVEL} if setup.options["mode"] == PVP else {}

    def sequels(self, setup: Setup) -> dict[str, dict[str, Value]]:
        if setup.seats == 1:
            name = "hunt monsters" if setup.options["mode"] == QUEST else "play again"
            return {name: {"mode": SOLO}}
        coop = {"mode": COOP, **{each.name: each.default for each in DUEL_OPTIONS}}
        if setup.options["mode"] == PVP:
            return {"duel": {"mode": PVP}, "co-op": coop}
        return {"co-op": coop, "duel": {"mode": PVP}}

    def new_table(self, setup: Setup) -> RpgTable:
        """Raises `SetupError` for a sheet that no play could have led to."""
        seats, mode = range(1, setup.seats + 1), str(setup.options["mode"])
        throwaways = {}
        if setup.options["level"] != NO_LEVEL:
            throwaways = dict.fromkeys(seats, int(setup.options["level"]))
        elif mode == QUEST and outcomes.QUEST_OWNER not in setup.sheets:
            throwaways = {outcomes.QUEST_OWNER: TOP_LEVEL}  # for simulations
        continued = setup.sheets.keys() - throwaways.keys()
        return RpgTable(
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

    def score(self, table: RpgTable) -> str:
        return counted(table.battles, "battle") if table.is_hunt else super().score(table)
