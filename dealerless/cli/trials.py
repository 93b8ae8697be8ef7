"""Commands that play with the plain dealer."""

from typing import Any

import click

from dealerless.cli import options


@click.command()
@click.argument("game")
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
def simulate(game: str, **flags: Any) -> None:
    """Pit bots against each other, with no encryption and no logs."""
    from dealerless.commands.trials import simulate_games

    simulate_games(game, **flags)


@click.command()
@click.argument("file")
@options.as_json
def scenario(file: str, as_json: bool) -> None:
    """Play out the position in a TOML file, and print the outcome."""
    from dealerless.commands.trials import run_file

    run_file(file, as_json)


COMMANDS = [simulate, scenario]
