"""The `Game` class of CardHack version 1."""

from collections.abc import Mapping, Sequence

from engine.cardhack.cardfile import require
from engine.cardhack.game import CardHack, Difficulty
from engine.cardhack.heroes import CardHackHeroes, saved_hero
from engine.cardhack.one import adventure, greedy, legality, narration, notation, position, views
from engine.cardhack.one.cards import load
from engine.cardhack.one.heuristics import HackOneHeuristics
from engine.cardhack.one.table import SPARE_CHALLENGES, STARTING_ITEMS, HackOneTable, Hero
from engine.game import Prompt
from engine.moves import Move
from engine.options import Option, Setup, SetupError, settle

MOST_ADVENTURERS = 5
_LENGTHS = range(3, 6)


class CardHackOne(CardHack[HackOneTable]):
    name = "cardhack1"
    title = "CardHack 1"
    options = (
        Option("challenges", 4, _LENGTHS, "How many challenges the party must beat."),
        Option(
            "dealer",
            "program",
            ("program", "player"),
            "Who runs the challenges: the program, by dice, or the player in the last seat.",
            labels={"program": "The program", "player": "The last seat"},
        ),
    )
    heroes = CardHackHeroes[HackOneTable](name, load, STARTING_ITEMS, has_gold=False)
    heuristics = HackOneHeuristics()

    next_action = staticmethod(adventure.next_action)
    ending = staticmethod(adventure.ending)
    after_resignation = staticmethod(adventure.after_resignation)
    objection = staticmethod(legality.objection)
    candidates = staticmethod(legality.candidates)
    parse_short = staticmethod(notation.parse_short)
    spell = staticmethod(notation.spell)
    narrate = staticmethod(narration.narrate)
    view = staticmethod(views.view)
    summary = staticmethod(views.summary)
    lay_out = staticmethod(position.lay_out)
    greedy = staticmethod(greedy.choose)

    def check_cards(self, cards: str) -> None:
        require(len(load(cards).challenges), _LENGTHS[0], "challenges")

    def usual_seats(self, given: Mapping[str, object]) -> int:
        return 2 if settle(self.options, given)["dealer"] == "player" else 1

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

    def new_table(self, setup: Setup) -> HackOneTable:
        cards, length = load(setup.cards), int(setup.options["challenges"])
        dealer = setup.seats if setup.options["dealer"] == "player" else 0
        heroes = {}
        for seat in range(1, dealer or setup.seats + 1):
            saved = saved_hero(setup, seat, cards.items)
            heroes[seat] = Hero(came_with=saved, owns=saved.backpack if saved else ())
        return HackOneTable(
            cards=cards,
            length=length,
            heroes=heroes,
            first=setup.first if setup.first in heroes else 1,
            dealer=dealer,
            dealer_to_draw=length + SPARE_CHALLENGES if dealer else 0,
            unmet=tuple(cards.challenges),
        )

    def bot_moves(self, prompt: Prompt[HackOneTable]) -> Sequence[Move]:
        """A bot may be minding someone's hero, and should not throw its things away at random."""
        return [move for move in prompt.moves if move.verb != "drop"]

    def has_won(self, table: HackOneTable) -> bool:
        """The last rewards are drawn before the win is recorded."""
        return table.won or len(table.beaten) == table.length

    def score(self, table: HackOneTable) -> str:
        return f"{len(table.beaten)} of {table.length} challenges beaten"

    def difficulty(self, setup: Setup) -> Difficulty:
        longest = len(load(setup.cards).challenges) - _spare_challenges(setup)
        lengths = [length for length in _LENGTHS if length <= longest]
        return Difficulty("challenges", lengths, "longer", "shorter")


def _spare_challenges(setup: Setup) -> int:
    return SPARE_CHALLENGES if setup.options["dealer"] == "player" else 0
