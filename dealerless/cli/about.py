"""Commands that tell you about the games and yourself."""

import click

from dealerless.cli import options


@click.command()
@options.as_json
def games(as_json: bool) -> None:
    """List the games, with their seats and options."""
    from dealerless.commands.about import list_games

    list_games(as_json)


@click.command()
@click.argument("game")
@options.as_json
def rules(game: str, as_json: bool) -> None:
    """Print a game's rules."""
    from dealerless.commands.about import print_rules

    print_rules(game, as_json)


@click.command()
@click.option("--name", metavar="NAME", help="Change your name for good.")
@options.as_json
def whoami(name: str | None, as_json: bool) -> None:
    """Print your name and your key's fingerprint."""
    from dealerless.commands.about import who_am_i

    who_am_i(name, as_json)


COMMANDS = [games, rules, whoami]
