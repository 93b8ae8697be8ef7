"""Positions, moves and outcomes, for the tests of both versions of CardHack."""

from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.match import Match
from engine.moves import RESIGN, MoveError
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.table import Knowledge

ONE, TWO = find_game("cardhack1"), find_game("cardhack2")
NAMES = dict(enumerate(["Ann", "Bob", "Cy", "Dee", "Ed", "Flo"], 1))


def sheet(*backpack, gold=0, adventures=1, wins=0):
    return {"backpack": sorted(backpack), "gold": gold, "adventures": adventures, "wins": wins}


def set_up(game, seats=1, sheets=None, cards=None, **options):
    return replace(game.set_up(seats, options, cards=cards), sheets=sheets or {})


class Adventure:
    """A match taken one prompt at a time. With no seats, it is dealt from its set-up.

    The fields of its view, with every hand showing, can be read as attributes.
    """

    def __init__(self, game, setup, *seats, seed=0, **table):
        self.game, self.setup, self.dealer = game, setup, PlainDealer(Random(seed))
        self.table = (
            game.lay_out(game.new_table(setup), table, seats, self.dealer)
            if seats
            else game.new_table(setup)
        )
        self.match = Match(game, self.table)
        self.prompt = self.dealer.next_prompt(self.match)

    def say(self, *lines):
        """Each move starts with its seat."""
        for line in lines:
            seat, text = line.split(" ", 1)
            if text in (RESIGN, "is removed"):
                self.match.resign(int(seat), removed=text != RESIGN)
            else:
                assert self.prompt.need.seat == int(seat), f"{line}: {self.prompt.need} is due"
                self.dealer.play(self.match, self.prompt, self.game.parse(text, self.prompt))
            self.prompt = self.dealer.next_prompt(self.match)
        return self

    def refusal(self, text):
        with pytest.raises(MoveError) as caught:
            self.game.read(text, self.prompt)
        return str(caught.value)

    def prompts(self, choose=None):
        """Play on, greedily unless told how, pausing at each prompt."""
        while self.prompt:
            yield self.prompt
            self.dealer.play(self.match, self.prompt, (choose or self.game.greedy)(self.prompt))
            self.prompt = self.dealer.next_prompt(self.match)

    def until(self, about=None):
        next((prompt for prompt in self.prompts() if prompt.need.about == about), None)
        return self

    def sheet(self, seat):
        return self.game.heroes.sheet_after(self.table, seat)

    @property
    def due(self):
        return self.prompt and (self.prompt.need.seat, self.prompt.need.about)

    @property
    def moves(self):
        return [self.game.spell(move) for move in self.prompt.moves]

    @property
    def told(self):
        told = (self.game.narrate(event, NAMES, Knowledge()) for event in self.table.news)
        return list(filter(None, told))

    @property
    def view(self):
        known = Knowledge.pooled(self.dealer.known.values())
        return self.game.view(self.table, known, range(1, self.setup.seats + 1))

    @property
    def seats(self):
        return {seat: SimpleNamespace(**each) for seat, each in enumerate(self.view["seats"], 1)}

    @property
    def me(self):
        return self.seats[1]

    def __getattr__(self, field):
        return self.view[field]


def position(game, *seats, options=None, **table):
    return Adventure(game, set_up(game, len(seats), **options or {}), *seats, **table)


def tiny_cards(game):
    """A small set, as a host might write one."""
    path = Path(__file__).parent / ("one" if game is ONE else "two") / "tiny.toml"
    return path.read_text(encoding="utf-8")


both_versions = pytest.mark.parametrize("game", [ONE, TWO], ids=lambda game: game.name)
