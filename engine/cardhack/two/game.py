"""The `Game` class of CardHack version 2."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cardhack.cardfile import require
from engine.cardhack.game import CardHack, Difficulty
from engine.cardhack.heroes import CardHackHeroes, saved_hero
from engine.cardhack.two import adventure, greedy, legality, narration, notation, position, views
from engine.cardhack.two.cards import STARTING_GOLD, load
from engine.cardhack.two.heuristics import HackTwoHeuristics
from engine.cardhack.two.table import EXTRA_CHALLENGES, EXTRA_TAPS, MATCHED, HackTwoTable, Hero
from engine.game import Prompt
from engine.moves import Move
from engine.options import Option, Setup, Value

_LEVELS = tuple(EXTRA_TAPS)
_UNSUITED_TAPS = 4


class CardHackTwo(CardHack[HackTwoTable]):
    name = "cardhack2"
    title = "CardHack 2"
    options = (
        Option(
            "difficulty",
            _LEVELS[0],
            (*_LEVELS, MATCHED),
            "Above normal, challenges take more items and a win pays a bounty. New heroes cannot "
            "win those. Matched suits any party, by the size of its backpacks.",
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
        levels = (MATCHED,) if setup.options["difficulty"] == MATCHED else _LEVELS
        return Difficulty("difficulty", levels, "harder", "easier")

    def balanced(self, setup: Setup) -> dict[str, Value]:
        return {"difficulty": MATCHED}

    def advice(self, setup: Setup) -> str | None:
        table = self.new_table(setup)
        gap = table.extra_taps(1) - replace(table, difficulty=MATCHED).extra_taps(1)
        if abs(gap) < _UNSUITED_TAPS:
            return None
        outlook = "will very likely lose" if gap > 0 else "will hardly be troubled"
        suits = MATCHED if table.matched_taps else _LEVELS[0]
        return f"On {table.difficulty}, this party {outlook}. The difficulty for it is {suits}."


def _check_size(text: str | None, seats: int) -> None:
    cards = load(text)
    require(len(cards.locations), seats, "of [[location]], one for each player")
    largest = max(place.challenges for place in cards.locations.values())
    largest += max(EXTRA_CHALLENGES[:seats])
    require(len(cards.challenges), largest, "challenges to fill its largest location")
