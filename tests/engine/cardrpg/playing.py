"""Positions, moves and outcomes, for the tests of CardRPG."""

from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.cardrpg.character import Character
from engine.match import Match
from engine.moves import MoveError
from engine.needs import Choose
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.scenario import run_scenario
from engine.table import Knowledge

RPG = find_game("cardrpg")
NAMES = {1: "Ann", 2: "Bob"}
FIGHT_BOTH = ["1 fight", "2 fight"]


def seat(**fields):
    return {"hp": 5, "str": 4, **fields}


def sheet(level=1, strength=4, hp=5, **fields):
    """A sound sheet, with this STR and HP at level 1, and 2 STR and 3 HP from each later one."""
    character = Character(strength=strength, hp=hp, **fields)
    for _ in range(1, level):
        character = character.level_higher(2, 3)
    return character.sheet()


def set_up(seats=1, sheets=None, **options):
    return replace(RPG.set_up(seats, options), sheets=sheets or {})


def seen(table):
    """A table's view, with its seats by number and the sentences that were `told`."""
    end = SimpleNamespace(**RPG.view(table, Knowledge(), []))
    end.seats = {number: SimpleNamespace(**each) for number, each in enumerate(end.seats, 1)}
    end.monsters = [SimpleNamespace(**each) for each in end.monsters]
    end.told, end.table, end.me = tell(table.news), table, end.seats[1]
    return end


def play(*seats, moves=(), options=None, seed=0, **table):
    scenario = {"seat": list(seats), "moves": list(moves), "options": options or {}, "seed": seed}
    return seen(run_scenario({"game": "cardrpg", "table": table, **scenario}).table)


def refusal(*seats, moves, **position):
    """Why the last move is refused. Every earlier one must be legal."""
    with pytest.raises(MoveError, match=f"^Move {len(moves)}, ") as caught:
        play(*seats, moves=moves, **position)
    return str(caught.value.__cause__)


def tell(events):
    return [text for event in events if (text := RPG.narrate(event, NAMES, Knowledge()))]


def numbers_but(*placed):
    """The number cards that are left once these are placed."""
    rest = [rank for rank in range(2, 11) for _ in range(4)]
    for rank in placed:
        rest.remove(rank)
    return rest


class Sitting:
    """A match taken one prompt at a time. With no seats, it is dealt from its set-up."""

    def __init__(self, setup, *seats, seed=0, dice=(), **table):
        self.dealer = PlainDealer(Random(seed))
        self.table = (
            RPG.lay_out(RPG.new_table(setup), table, seats, self.dealer)
            if seats
            else RPG.new_table(setup)
        )
        self.dealer.dice = list(dice)
        self.match = Match(RPG, self.table)
        self.prompt = self.dealer.next_prompt(self.match)

    def say(self, *texts):
        for text in texts:
            self.say_and_wait(text)
            self.prompt = self.dealer.next_prompt(self.match)
        return self

    def say_and_wait(self, text):
        """Make a move, and leave the rules waiting for whatever they need next."""
        self.dealer.play(self.match, self.prompt, RPG.parse(text, self.prompt))
        return self

    def resign(self, seat):
        self.match.resign(seat)
        return self

    def seen(self):
        return seen(self.table)

    def sheet(self, seat):
        return RPG.heroes.sheet_after(self.table, seat)


def every_need(setup, seed, most):
    """A match between greedy bots, paused at each of its first needs of any kind."""
    dealer, match = PlainDealer(Random(seed)), Match(RPG, RPG.new_table(setup))
    for _ in range(most):
        if match.need is None:
            return
        yield match
        if isinstance(match.need, Choose):
            prompt = dealer.next_prompt(match)
            dealer.play(match, prompt, RPG.greedy(prompt))
        else:
            match.answer(dealer._answer(match.need))
