"""The `Game` class of CardHack version 2."""

from collections.abc import Sequence

from engine.cardhack.cardfile import require
from engine.cardhack.game import CardHack, Difficulty
from engine.cardhack.heroes import CardHackHeroes, saved_hero
from engine.cardhack.two import adventure, greedy, legality, narration, notation, position, views
from engine.cardhack.two.cards import STARTING_GOLD, load
from engine.cardhack.two.heuristics import HackTwoHeuristics
from engine.cardhack.two.table import EXTRA_CHALLENGES, EXTRA_TAPS, HackTwoTable, Hero
from engine.game import Prompt
from engine.moves import Move
from engine.options import Option, Setup

_LEVELS = tuple(EXTRA_TAPS)


class CardHackTwo(CardHack[HackTwoTable]):
    name = "cardhack2"
    title = "CardHack 2"
    options = (
        Option(
            "difficulty",
            _LEVELS[0],
            _LEVELS,
            "For grown heroes: challenges take more than one item, and a win pays a bounty.",
        ),
    )
    heroes = CardHackHeroes[HackTwoTable](name, load, fewest_items=1, has_gold=True)
    heuristics = HackTwoHeuristics()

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
        _check_size(cards, seats=1)

    def check_table(self, setup: Setup) -> None:
        _check_size(setup.cards, setup.seats)

    def new_table(self, setup: Setup) -> HackTwoTable:
        cards, heroes = load(setup.cards), {}
        for seat in range(1, setup.seats + 1):
            if saved := saved_hero(setup, seat, cards.items):
                hero = Hero(came_with=saved, owns=saved.backpack, gold=saved.gold, packed=True)
            else:
                hero = Hero(gold=STARTING_GOLD)
            heroes[seat] = hero
        return HackTwoTable(
            cards=cards,
            difficulty=str(setup.options["difficulty"]),
            length=setup.seats,
            heroes=heroes,
            first=setup.first or 1,
            unmet=tuple(cards.challenges),
        )

    def bot_moves(self, prompt: Prompt[HackTwoTable]) -> Sequence[Move]:
        """A bot may be minding someone's hero, so it takes a kit and gives nothing away."""
        kits = [move for move in prompt.moves if move.verb == "kit"]
        return kits or [move for move in prompt.moves if move.verb not in ("sell", "give")]

    def score(self, table: HackTwoTable) -> str:
        return f"{table.cleared} of {table.length} locations cleared"

    def difficulty(self, setup: Setup) -> Difficulty:
        return Difficulty("difficulty", _LEVELS, "harder", "easier")


def _check_size(text: str | None, seats: int) -> None:
    cards = load(text)
    require(len(cards.locations), seats, "of [[location]], one for each player")
    largest = max(place.challenges for place in cards.locations.values())
    largest += max(EXTRA_CHALLENGES[:seats])
    require(len(cards.challenges), largest, "challenges to fill its largest location")
