"""The tables that the conformance suite sets up. A new game adds its lines and an adapter.

An adapter is a module with four functions:

- `all_cards(setup)`: every card that a match uses.
- `census(table, dealer)`: the true face of every card, wherever it lies.
- `candidates(prompt)`: moves that include every legal one, built without the game's own list.
- `as_listed(move)`: a move in the form that the list gives, if it has several.
"""

from functools import cache
from random import Random
from types import ModuleType
from typing import NamedTuple

from msgspec.structs import replace

from engine.bots import BOTS
from engine.match import Match
from engine.plain import PlainDealer
from engine.registry import find_game
from tests.engine.cardhack.one import adapter as cardhack1
from tests.engine.cardhack.two import adapter as cardhack2
from tests.engine.cardrpg import adapter as cardrpg
from tests.engine.fps import adapter as fps

MOST_DECISIONS = 20_000


class Case(NamedTuple):
    name: str
    seats: int
    options: dict
    adapter: ModuleType
    veterans: bool = False
    """Every seat that takes a hero brings the adapter's `VETERAN`."""

    def __str__(self):
        options = (f"{key}={value}" for key, value in self.options.items())
        return "-".join([self.name, str(self.seats), *options, *["veterans"] * self.veterans])


CASES = [
    Case("fps", 2, {}, fps),
    Case("fps", 2, {"frags": 2, "cold-start": True, "warm-up": True}, fps),
    Case("fps", 3, {"frags": 2}, fps),
    Case("fps", 6, {"frags": 1}, fps),
    Case("cardrpg", 1, {}, cardrpg),
    Case("cardrpg", 1, {"mode": "quest"}, cardrpg),
    Case("cardrpg", 2, {"mode": "quest"}, cardrpg),
    Case("cardrpg", 2, {"fresh-hand": True}, cardrpg),
    Case("cardrpg", 2, {"mode": "pvp"}, cardrpg),
    Case("cardrpg", 2, {"mode": "pvp", "level": 8}, cardrpg),
    Case("cardhack1", 1, {}, cardhack1),
    Case("cardhack1", 2, {"dealer": "player"}, cardhack1),
    Case("cardhack1", 3, {"challenges": 3}, cardhack1, veterans=True),
    Case("cardhack1", 4, {"challenges": 3}, cardhack1),
    Case("cardhack1", 5, {"challenges": 3}, cardhack1),
    Case("cardhack1", 6, {"challenges": 3, "dealer": "player"}, cardhack1, veterans=True),
    Case("cardhack2", 1, {}, cardhack2),
    Case("cardhack2", 2, {"difficulty": "heroic"}, cardhack2, veterans=True),
    Case("cardhack2", 3, {"difficulty": "hard"}, cardhack2, veterans=True),
    *(Case("cardhack2", seats, {}, cardhack2) for seats in (4, 5, 6)),
]


class Run:
    """One seeded match between copies of a bot. Iterating plays it, pausing at each prompt."""

    def __init__(self, case, bot, seed, kind=Match):
        self.game = find_game(case.name)
        self.setup = self.game.set_up(case.seats, case.options)
        if case.veterans:
            seats = [s for s in range(1, case.seats + 1) if self.game.heroes.kind(self.setup, s)]
            self.setup = replace(self.setup, sheets=dict.fromkeys(seats, case.adapter.VETERAN))
        self.dealer = PlainDealer(Random(f"dealer {seed}"))
        self.match = kind(self.game, self.game.new_table(self.setup))
        self._bot, self._chance = BOTS[bot], Random(f"bots {seed}")

    def __iter__(self):
        while prompt := self.dealer.next_prompt(self.match):
            assert prompt.number < MOST_DECISIONS, "the match does not end"
            yield prompt
            self.dealer.play(self.match, prompt, self._bot(self.game, prompt, self._chance))

    def finish(self):
        for _ in self:
            pass
        return self

    def summary(self):
        return self.game.summary(self.match.table)


@cache
def final_summaries():
    return repr(
        [Run(case, bot, 0).finish().summary() for case in CASES for bot in ("random", "greedy")]
    )
