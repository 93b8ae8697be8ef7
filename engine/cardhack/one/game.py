"""CardHack version 1 behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.cardhack.cardfile import require
from engine.cardhack.game import CardHack, Dial
from engine.cardhack.heroes import Backpackers, saved_hero
from engine.cardhack.one import adventure, greedy, legality, narration, notation, views
from engine.cardhack.one.cards import load
from engine.cardhack.one.outlook import DungeonOutlook
from engine.cardhack.one.position import lay_out
from engine.cardhack.one.table import SPARE_CHALLENGES, STARTING_ITEMS, Dungeon, Hero
from engine.game import Prompt
from engine.moves import Move
from engine.options import Option, Setup, SetupError, settle
from engine.plain import PlainDealer

MOST_ADVENTURERS = 5
_LENGTHS = range(3, 6)


class CardHackOne(CardHack[Dungeon]):
    name = "cardhack1"
    title = "CardHack 1"
    manual = "cardhack/one/rules.md"
    options = (
        Option("challenges", 4, _LENGTHS, "How many challenges the party must beat."),
        Option(
            "dealer",
            "program",
            ("program", "player"),
            "Who runs the challenges: the program, by dice, or the player in the last seat.",
        ),
    )
    heroes = Backpackers[Dungeon](name, load, STARTING_ITEMS, has_gold=False)
    outlook = DungeonOutlook()

    next_action = staticmethod(adventure.next_action)
    ending = staticmethod(adventure.ending)
    close_ranks = staticmethod(adventure.close_ranks)
    objection = staticmethod(legality.objection)
    candidates = staticmethod(legality.candidates)
    parse_short = staticmethod(notation.parse_short)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)
    greedy = staticmethod(greedy.choose)

    def check_cards(self, cards: str) -> None:
        require(len(load(cards).challenges), _LENGTHS[0], "challenges")

    def usual_seats(self, options: Mapping[str, object]) -> int:
        return 2 if settle(self.options, options)["dealer"] == "player" else 1

    def check_table(self, setup: Setup) -> None:
        player_deals = setup.options["dealer"] == "player"
        if player_deals and setup.seats == 1:
            raise SetupError("With dealer=player, the last seat deals, so at least 2 must play.")
        if not player_deals and setup.seats > MOST_ADVENTURERS:
            raise SetupError(
                f"{self.title} is for up to {MOST_ADVENTURERS} adventurers. "
                "A sixth player can deal, with dealer=player."
            )
        needed = int(setup.options["challenges"]) + _spare_challenges(setup)
        require(len(load(setup.cards).challenges), needed, "challenges for this table")

    def new_table(self, setup: Setup) -> Dungeon:
        cards, length = load(setup.cards), int(setup.options["challenges"])
        dealer = setup.seats if setup.options["dealer"] == "player" else 0
        heroes = {}
        for seat in range(1, dealer or setup.seats + 1):
            saved = saved_hero(setup, seat, cards.items)
            heroes[seat] = Hero(came_with=saved, owns=saved.backpack if saved else ())
        return Dungeon(
            cards=cards,
            length=length,
            heroes=heroes,
            first=setup.first if setup.first in heroes else 1,
            dealer=dealer,
            dealer_to_draw=length + SPARE_CHALLENGES if dealer else 0,
            unmet=tuple(cards.challenges),
        )

    def bot_moves(self, prompt: Prompt[Dungeon]) -> Sequence[Move]:
        """A bot may be minding someone's hero, and should not throw its things away at random."""
        return [move for move in prompt.moves if move.verb != "drop"]

    def has_won(self, table: Dungeon) -> bool:
        """The last rewards are drawn before the win is recorded."""
        return table.won or len(table.beaten) == table.length

    def dial(self, setup: Setup) -> Dial:
        longest = len(load(setup.cards).challenges) - _spare_challenges(setup)
        lengths = [length for length in _LENGTHS if length <= longest]
        return Dial("challenges", lengths, "longer", "shorter")

    def position(
        self, setup: Setup, table: dict[str, Any], seats: list[dict[str, Any]], dealer: PlainDealer
    ) -> Dungeon:
        return lay_out(self.new_table(setup), table, seats, dealer)


def _spare_challenges(setup: Setup) -> int:
    return SPARE_CHALLENGES if setup.options["dealer"] == "player" else 0
