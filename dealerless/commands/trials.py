"""`simulate` and `scenario`: play with the plain dealer."""

import time
import tomllib
from collections.abc import Sequence
from typing import Any

from dealerless.commands.settings import parse_settings, read_text
from dealerless.failures import Failure
from dealerless.output import emit, say
from engine.bots import find_bot
from engine.options import SetupError
from engine.registry import find_game
from engine.scenario import Outcome, run_scenario
from engine.simulation import play_out
from engine.words import counted, fold


def simulate_games(
    game_name: str, bots: str | None, count: int, seed: int, settings: Sequence[str], as_json: bool
) -> None:
    game = find_game(game_name)
    names = ["greedy"] * game.seats[0] if bots is None else bots.strip(", ").split(",")
    players = [find_bot(name) for name in names]
    setup = game.set_up(len(players), parse_settings(settings))
    wins = [0] * setup.seats
    decisions = turns = 0
    started = time.process_time()
    for number in range(count):
        playout = play_out(game, setup, players, f"{seed}/{number}")
        decisions += playout.decisions
        turns += playout.table.turns
        for seat in playout.table.winners:
            wins[seat - 1] += 1
    seconds = time.process_time() - started
    if as_json:
        emit(games=count, wins=wins, decisions=decisions, turns=turns, seconds=seconds)
        return
    say(
        f"{counted(count, 'simulated game')} of {game.title}, {turns / count:.1f} turns on average."
    )
    for seat, (name, won) in enumerate(zip(names, wins, strict=True), 1):
        say(f"Seat {seat}, {fold(name)}: {counted(won, 'win')} ({won / count:.0%})")
    say(f"{decisions} decisions in {seconds:.2f} s.")


def run_file(file: str, as_json: bool) -> None:
    try:
        outcome = run_scenario(_read_toml(file))
    except SetupError as error:
        raise Failure(f"{file}: {error}") from error
    if as_json:
        emit(**outcome.view())
    else:
        _tell(outcome)


def _read_toml(path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except ValueError as error:
        raise Failure(f"{path} is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise Failure(f"{path} is nested too deeply to be a scenario.") from error


def _tell(outcome: Outcome) -> None:
    from dealerless.terminal.board import board_for
    from dealerless.terminal.console import PlainConsole

    game, console = outcome.game, PlainConsole()
    names = {seat: f"Seat {seat}" for seat in outcome.seats}
    for event in outcome.table.news:
        if text := game.narrate(event, names, outcome.known):
            console.tell(text, event.tone)
    console.set_board(board_for(game).draw(outcome.table, names, outcome.known, outcome.seats))
