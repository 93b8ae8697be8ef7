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


class Playout(NamedTuple):
    table: Table
    decisions: int


def play_out(game: Game[Any], setup: Setup, bots: Sequence[Bot], seed: int | str) -> Playout:
    """One whole match. The same seed gives the same match."""
    dealer = PlainDealer(Random(f"dealer {seed}"))
    chance = Random(f"bots {seed}")  # apart from the dealer's, whose state would foretell the deck
    match = Match(game, game.new_table(setup))
    decisions = 0
    while prompt := dealer.next_prompt(match):
        if prompt.need.idle:
            move = PASS
        else:
            move = bots[prompt.need.seat - 1](game, prompt, chance)
            decisions += 1
        dealer.play(match, prompt, move)
    return Playout(match.table, decisions)
