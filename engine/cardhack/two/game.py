"""CardHack version 2 behind the interface that every game has."""

from collections.abc import Sequence
from typing import Any

from engine.cardhack.cardfile import require
from engine.cardhack.game import CardHack, Dial
from engine.cardhack.heroes import Backpackers, saved_hero
from engine.cardhack.two import adventure, greedy, legality, narration, notation, views
from engine.cardhack.two.cards import STARTING_GOLD, load
from engine.cardhack.two.outlook import JourneyOutlook
from engine.cardhack.two.position import lay_out
from engine.cardhack.two.table import EXTRA_CHALLENGES, EXTRA_TAPS, Hero, Journey
from engine.game import Prompt
from engine.moves import Move
from engine.options import Option, Setup
from engine.plain import PlainDealer

_LEVELS = tuple(EXTRA_TAPS)


class CardHackTwo(CardHack[Journey]):
    name = "cardhack2"
    title = "CardHack 2"
    manual = "cardhack/two/rules.md"
    options = (
        Option(
            "difficulty",
            _LEVELS[0],
            _LEVELS,
            "For grown heroes: challenges take more than one item, and a win pays a bounty.",
        ),
    )
    heroes = Backpackers[Journey](name, load, fewest_items=1, has_gold=True)
    outlook = JourneyOutlook()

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
        _check_size(cards, seats=1)

    def check_table(self, setup: Setup) -> None:
        _check_size(setup.cards, setup.seats)

    def new_table(self, setup: Setup) -> Journey:
        cards, heroes = load(setup.cards), {}
        for seat in range(1, setup.seats + 1):
            if saved := saved_hero(setup, seat, cards.items):
                hero = Hero(came_with=saved, owns=saved.backpack, gold=saved.gold, packed=True)
            else:
                hero = Hero(gold=STARTING_GOLD)
            heroes[seat] = hero
        return Journey(
            cards=cards,
            difficulty=str(setup.options["difficulty"]),
            length=setup.seats,
            heroes=heroes,
            first=setup.first or 1,
            unmet=tuple(cards.challenges),
        )

    def bot_moves(self, prompt: Prompt[Journey]) -> Sequence[Move]:
        """A bot may be minding someone's hero, so it takes a kit and gives nothing away."""
        kits = [move for move in prompt.moves if move.verb == "kit"]
        return kits or [move for move in prompt.moves if move.verb not in ("sell", "give")]

    def dial(self, setup: Setup) -> Dial:
        return Dial("difficulty", _LEVELS, "harder", "easier")

    def position(
        self, setup: Setup, table: dict[str, Any], seats: list[dict[str, Any]], dealer: PlainDealer
    ) -> Journey:
        return lay_out(self.new_table(setup), table, seats, dealer)


def _check_size(text: str | None, seats: int) -> None:
    cards = load(text)
    require(len(cards.locations), seats, "of [[location]], one for each player")
    largest = max(place.challenges for place in cards.locations.values())
    largest += max(EXTRA_CHALLENGES[:seats])
    require(len(cards.challenges), largest, "challenges to fill its largest location")
