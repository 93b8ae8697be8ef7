"""Positions, moves and outcomes, for the tests of First-Person Shooter."""

from random import Random
from types import SimpleNamespace

import pytest

from engine.fps.cards import DECK, GAME_THINGS
from engine.match import Match
from engine.moves import MoveError
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.scenario import run_scenario

FPS = find_game("fps")
NAMES = {1: "Ann", 2: "Bob"}
MORE_NAMES = {3: "Cat", 4: "Dan", 5: "Eve", 6: "Fay"}
FIVE, SIX, SEVEN, EIGHT, NINE, TEN = (f"Playing the Game {av}" for av in range(5, 11))
J_FORCE = "J-Force 8 P6 4.7 Ghz"
RIGHT_OUT = "Right Out in Front of Me..."
THINGS = [card for card in DECK if card in GAME_THINGS]
HOLDABLE = [card for card in DECK if card not in GAME_THINGS]
NEW_HAND = [FIVE, SIX, SIX, SEVEN, SEVEN]
"""Stacked on the pile, it keeps Game Things from turning up when somebody respawns."""


def seat(**fields):
    return fields


def play(*seats, moves=(), options=None, seed=0, **table):
    """A scenario's outcome, with its seats by number and the sentences that were `told`."""
    outcome = run_scenario(
        {
            "game": "fps",
            "seat": list(seats),
            "moves": list(moves),
            "options": options or {},
            "seed": seed,
            "table": table,
        }
    )
    end = SimpleNamespace(**outcome.view())
    end.seats = {number: SimpleNamespace(**each) for number, each in enumerate(end.seats, 1)}
    end.told = tell(
        outcome.table.news, outcome.known, NAMES | MORE_NAMES if len(seats) > 2 else NAMES
    )
    return end


def refusal(*seats, moves, **position):
    """Why the last move is refused. Every earlier one must be legal."""
    with pytest.raises(MoveError, match=f"^Move {len(moves)}, ") as caught:
        play(*seats, moves=moves, **position)
    return str(caught.value.__cause__)


def tell(events, known, names=NAMES):
    return [text for event in events if (text := FPS.narrate(event, names, known))]


def rest_of_deck(*placed):
    rest = list(DECK)
    for card in placed:
        rest.remove(card)
    return rest


class Sitting:
    """A match taken one prompt at a time, response windows included. With no seats, it is dealt."""

    def __init__(self, *seats, options=None, seed=0, first=None, players=2, **table):
        setup = FPS.set_up(len(seats) or players, options or {}, first)
        self.dealer = PlainDealer(Random(seed))
        start = (
            FPS.lay_out(FPS.new_table(setup), table, seats, self.dealer)
            if seats
            else FPS.new_table(setup)
        )
        self.match = Match(FPS, start)
        self.table = start
        self.prompt = self.dealer.next_prompt(self.match)

    def make(self, move):
        self.dealer.play(self.match, self.prompt, move)
        self.prompt = self.dealer.next_prompt(self.match)

    def say(self, *texts):
        for text in texts:
            self.make(FPS.parse(text, self.prompt))
        return self

    def pass_windows(self):
        """Pass until somebody must act, and list the windows as (seat, what about)."""
        windows = []
        while self.prompt.need.response:
            windows.append((self.prompt.need.seat, self.prompt.need.about))
            self.say("pass")
        return windows

    def view(self, seat):
        return FPS.view(self.table, self.dealer.known[seat], [seat])

    def told(self, seat):
        return tell(self.table.news, self.dealer.known[seat])
