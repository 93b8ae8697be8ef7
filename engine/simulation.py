"""Bots against bots, with the plain dealer."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from engine.bots import Bot
from engine.game import Game
from engine.match import Match
from engine.moves import PASS
from engine.options import Setup
from engine.plain import PlainDealer
from engine.table import Table

MOST_DECISIONS = 100_000
"""Random bots take about 5,000 to reach 50 frags."""


class Endless(Exception):
    """Some bots never get round to ending a match."""


class Playout(NamedTuple):
    table: Table
    decisions: int


def chances(seed: int | str) -> tuple[Random, Random]:
    """The dealer's randomness and the bots', kept apart since the first foretells the deck."""
    return Random(f"dealer {seed}"), Random(f"bots {seed}")


def play_out(game: Game[Any], setup: Setup, bots: Sequence[Bot], seed: int | str) -> Playout:
    """One whole match. The same seed gives the same match."""
    dealing, chance = chances(seed)
    dealer = PlainDealer(dealing)
    match = Match(game, game.new_table(setup))
    decisions = 0
    while need := dealer.next_choice(match):
        if need.idle:
            dealer.make(match, PASS)
            continue
        if (decisions := decisions + 1) > MOST_DECISIONS:
            raise Endless(f"These bots did not finish a game in {MOST_DECISIONS:,} decisions.")
        dealer.make(match, bots[need.seat - 1](game, match.quick_prompt(dealer.faces), chance))
    return Playout(match.table, decisions)
