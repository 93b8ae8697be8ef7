"""Commands that play with no encryption and no logs: `simulate` and `scenario`."""

import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from typing import NamedTuple

import click

from dealerless.api.bots import load_bot
from dealerless.cli import options
from dealerless.cli.inputs import parse_settings, read_cards
from dealerless.failures import Failure
from dealerless.output import emit, say
from dealerless.parallel import work_through
from dealerless.store.home import read_text
from engine.options import Setup, SetupError
from engine.registry import find_game
from engine.scenario import Outcome, run_scenario
from engine.simulation import Endless, play_out
from engine.toml import read_toml
from engine.words import counted


@click.command()
@click.argument("game_name", metavar="GAME")
@click.option(
    "--bots",
    metavar="A,B,...",
    help="One for each seat: random, greedy, search or module:Class. All greedy by default.",
)
@click.option("--games", "count", type=click.IntRange(1), default=100, help="100 by default.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same games.")
@options.settings
@options.cards
@options.as_json
def simulate(
    game_name: str,
    bots: str | None,
    count: int,
    seed: int,
    settings: Sequence[str],
    cards: str | None,
    as_json: bool,
) -> None:
    """Pit bots against each other, with no encryption and no logs."""
    game, options = find_game(game_name), parse_settings(settings)
    game.require_bots()
    names = ["greedy"] * game.usual_seats(options) if bots is None else bots.split(",")
    names = [name.strip() for name in names if name.strip()]
    setup = game.set_up(len(names), options, cards=read_cards(game, cards))
    wins = [0] * setup.seats
    decisions, turns, seconds = 0, 0, 0.0
    play = partial(_simulate, game.name, setup, names, seed)
    for result in work_through(play, range(count), "Simulating games"):
        decisions += result.decisions
        turns += result.turns
        seconds += result.seconds
        for seat in result.winners:
            wins[seat - 1] += 1
    if as_json:
        emit(games=count, wins=wins, decisions=decisions, turns=turns, seconds=seconds)
        return
    say(
        f"{counted(count, 'simulated game')} of {game.title}, {turns / count:.1f} turns on average."
    )
    for seat, (name, won) in enumerate(zip(names, wins, strict=True), 1):
        say(f"Seat {seat}, {name}: {counted(won, 'win')} ({won / count:.0%})")
    say(f"{decisions} decisions in {seconds:.2f} s of CPU time.")


class _Result(NamedTuple):
    winners: tuple[int, ...]
    decisions: int
    turns: int
    seconds: float


def _simulate(game: str, setup: Setup, names: list[str], seed: int, number: int) -> _Result:
    """Each game has new bots and its own seed, so it is the same whichever worker plays it."""
    with redirect_stdout(sys.stderr):  # someone's own bot may print
        bots, started = [load_bot(name) for name in names], time.process_time()
        try:
            table, decisions = play_out(find_game(game), setup, bots, f"{seed}/{number}")
        except Endless as error:
            raise Failure(str(error)) from error
    return _Result(table.winners, decisions, table.turns, time.process_time() - started)


@click.command()
@click.argument("file")
@options.as_json
def scenario(file: str, as_json: bool) -> None:
    """Play out the position in a TOML file, and print the outcome."""
    try:
        outcome = run_scenario(read_toml(read_text(file), "It"))
    except SetupError as error:
        raise Failure(f"{file}: {error}") from error
    if as_json:
        emit(**outcome.view())
    else:
        _tell(outcome)


def _tell(outcome: Outcome) -> None:
    from dealerless.games.display import display_for
    from dealerless.terminal.console import PlainConsole

    game, console = outcome.game, PlainConsole()
    names = {seat: f"Seat {seat}" for seat in outcome.seats}
    for event in outcome.table.news:
        if text := game.narrate(event, names, outcome.known):
            console.tell(text, event.tone)
    console.set_board(display_for(game).board(outcome.table, names, outcome.known, outcome.seats))
