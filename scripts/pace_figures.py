"""Simulate evenings of each game, and count a person's prompts that have one sensible answer.

The greedy bot stands in for the person in seat 1, behind the same `Pacer` as the screens.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from twisted.internet.task import Clock

from dealerless.games.cardhack2.pace import cannot_win
from dealerless.games.pace import ScreenPrompt
from dealerless.pace.pacer import PAUSE_SECONDS, Pacer
from dealerless.pace.packing import UNDO
from dealerless.screens.base import Screen, SetAuto
from engine.fps.attack import lag_turns_it
from engine.fps.cards import LAG
from engine.game import Game, Prompt
from engine.match import Match
from engine.moves import Move
from engine.options import Setup
from engine.plain import PlainDealer
from engine.registry import find_game
from p2p.match.replica import Update
from p2p.room.commands import PlayMove

MATCHES_AN_EVENING = 3
Way = Literal["every prompt", "skipping", "standing answers too"]
WAYS: tuple[Way, ...] = ("every prompt", "skipping", "standing answers too")


class Row(NamedTuple):
    game: str
    seats: int
    options: dict[str, object] = {}


ROWS = [
    Row("fps", 2),
    Row("fps", 4),
    Row("cardrpg", 1),
    Row("cardrpg", 2),
    Row("cardrpg", 2, {"mode": "pvp", "level": 5}),
    Row("cardhack1", 1),
    Row("cardhack1", 4),
    Row("cardhack2", 1),
    Row("cardhack2", 4),
    Row("cardhack2", 4, {"difficulty": "hard"}),
]


def has_one_answer(prompt: Prompt[Any]) -> bool:
    """It goes by the position, not by what the screens skip."""
    table, seat = prompt.table, prompt.need.seat
    verbs = Counter(move.verb for move in prompt.moves)
    if isinstance(prompt, ScreenPrompt) and prompt.confirms:
        return False
    match prompt.need.about:
        case _ if len(prompt.moves) == 1:
            return True
        case "lag":
            return not lag_turns_it(table.fight, seat, prompt.hand.count(LAG))
        case "rest":
            return True
        case "block":
            return verbs["block"] == 1
        case "shop":
            return all(table.cards.items[it].price > table.heroes[seat].gold for it in table.store)
        case "act" if "run" in verbs:
            return cannot_win(table)
        case "act" if "end" in verbs:  # with no cards, and no other weapon to take up
            return not prompt.hand and set(table.players[seat].weapons) <= {table.weapon(seat)}
    return False


class Person(Screen):
    """Someone in seat 1, with greedy bots in the others."""

    def __init__(self, game: Game[Any], way: Way, is_alone: bool) -> None:
        self._game, self._way, self._is_alone = game, way, is_alone
        self._clock, self._made = Clock(), list[PlayMove]()
        self._pacer = Pacer(self, self._clock, self._made.append)
        self._prompt: Prompt[Any] | None = None
        self.asked = self.needless = 0

    def show(self, update: Update) -> None:
        self._prompt = update.prompt

    def play(self, setup: Setup, seed: str) -> Match[Any]:
        game, dealer = self._game, PlainDealer(Random(seed))
        match = Match(game, game.new_table(setup))
        self._pacer.start(game, setup, None if self._way == "every prompt" else 1, self._is_alone)
        while prompt := dealer.next_prompt(match):
            if game.last_move(prompt):  # it is time to stop
                self._pacer.takes(SetAuto("fight", False))
            if prompt.need.seat == 1:
                self._pacer.show(Update([], prompt.table, dealer.known[1], prompt, 1))
            move = self._answer() if prompt.need.seat == 1 else game.greedy(prompt)
            dealer.play(match, prompt, move)
        return match

    def _answer(self) -> Move:
        while not self._made and (prompt := self._prompt):
            if self._is_alone or not (self._game.name == "fps" and prompt.need.response):
                self.asked += 1
                self.needless += has_one_answer(prompt)
            extras = prompt.extras if isinstance(prompt, ScreenPrompt) else ()
            offers = [each.move for each in extras if each.move != UNDO]
            takes_offer = (
                offers and self._way == "standing answers too" and not self._game.last_move(prompt)
            )
            move = offers[0] if takes_offer else self._game.greedy(prompt)
            if not self._pacer.takes(PlayMove(prompt.number, move)):
                return move
        self._clock.advance(2 * PAUSE_SECONDS)
        return self._made.pop().move


def measure(row: Row, way: Way, is_alone: bool, evenings: int) -> tuple[float, float]:
    """The share of prompts that have one answer, and the prompts in a match."""
    game, asked, needless = find_game(row.game), 0, 0
    for evening in range(evenings):
        person, setup = Person(game, way, is_alone), game.set_up(row.seats, row.options)
        for number in range(MATCHES_AN_EVENING):
            table = person.play(setup, f"{evening}/{number}").table
            if heroes := game.heroes:
                seats = [seat for seat in range(1, row.seats + 1) if heroes.kind(setup, seat)]
                sheets = {seat: heroes.sheet_after(table, seat) or {} for seat in seats}
                setup = replace(setup, sheets=sheets)
        asked, needless = asked + person.asked, needless + person.needless
    return needless / asked, asked / evenings / MATCHES_AN_EVENING


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("evenings", nargs="?", type=int, default=30, help="for each figure")
    evenings = parser.parse_args().evenings
    if evenings < 1:
        parser.error("simulate at least one evening")
    print(f"| Game | Seats | With | {' | '.join(map(str.capitalize, WAYS))} |")
    print("|---" * (len(WAYS) + 3) + "|")
    for row in ROWS:
        options = (f"`{key}={value}`" for key, value in row.options.items())
        label = " ".join([f"`{row.game}`", *options])
        for is_alone in (True, False)[: row.seats]:
            company = "nobody" if row.seats == 1 else "bots" if is_alone else "people"
            figures = (measure(row, way, is_alone, evenings) for way in WAYS)
            cells = " | ".join(f"{share:.1%} of {prompts:.0f}" for share, prompts in figures)
            print(f"| {label} | {row.seats} | {company} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
