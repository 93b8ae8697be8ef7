"""Scenarios: a position, some moves, and what comes of them."""

from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from engine.game import Game, Prompt
from engine.match import Match
from engine.moves import PASS, RESIGN, IllegalMove, MalformedMove, MoveError, UnfinishedMove
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.table import Knowledge, Table
from engine.toml import shaped
from engine.words import fold


class _Scenario(Struct):
    game: str
    seat: list[dict[str, Any]]
    moves: tuple[str, ...] = ()
    seed: int = 0
    options: dict[str, Any] = {}
    table: dict[str, Any] = {}


class Outcome(NamedTuple):
    game: Game[Any]
    table: Table
    """Its news is everything that happened."""
    known: Knowledge
    seats: range

    def view(self) -> dict[str, Any]:
        return self.game.view(self.table, self.known, self.seats)


def run_scenario(document: dict[str, Any]) -> Outcome:
    """Raises `SetupError` for an impossible position, and `MoveError` for a bad move."""
    scenario = shaped(document, _Scenario, "The scenario")
    game = find_game(scenario.game)
    setup = game.set_up(len(scenario.seat), scenario.options)
    seats = range(1, setup.seats + 1)
    dealer = PlainDealer(Random(scenario.seed))
    match = Match(game, game.lay_out(game.new_table(setup), scenario.table, scenario.seat, dealer))
    for number, line in enumerate(scenario.moves, 1):
        try:
            _make_move(match, dealer, *_split_seat(line, seats))
        except MoveError as error:
            raise MoveError(f'Move {number}, "{line.strip()}": {error}') from error
    _pass_responses(match, dealer)
    return Outcome(game, match.table, Knowledge.pooled(dealer.known.values()), seats)


def _split_seat(line: str, seats: range) -> tuple[int, str]:
    seat, _, text = " ".join(line.split()).partition(" ")
    if seat not in map(str, seats):
        raise MalformedMove(f"Start it with its seat, 1 to {seats[-1]}.")
    return int(seat), text


def _make_move(match: Match[Any], dealer: PlainDealer, seat: int, text: str) -> None:
    prompt = _pass_responses(match, dealer, seat, text)
    if prompt is None:
        raise IllegalMove("The match is already over.")
    if fold(text) == RESIGN:
        match.resign(seat)
    elif prompt.need.seat != seat:
        raise IllegalMove(f"It is seat {prompt.need.seat}'s move.")
    else:
        dealer.play(match, prompt, match.game.parse(text, prompt))


def _pass_responses(
    match: Match[Any], dealer: PlainDealer, seat: int = 0, text: str = ""
) -> Prompt[Any] | None:
    """Run on to the next decision, past every response that the given move does not answer."""
    while (prompt := dealer.next_prompt(match)) and prompt.need.response:
        if prompt.need.seat == seat and _answers(match.game, prompt, text):
            break
        dealer.play(match, prompt, PASS)
    return prompt


def _answers(game: Game[Any], prompt: Prompt[Any], text: str) -> bool:
    try:
        game.read(text, prompt)
    except MoveError as error:
        return isinstance(error, UnfinishedMove)  # so that the user hears what it lacks
    return True
