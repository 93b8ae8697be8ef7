"""The command line: names, flags and help. Commands import their work late, to start quickly."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_plain = click.option("--plain", is_flag=True, help="Plain lines, as for a screen reader.")
_set = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="A game option, such as frags=3."
)


def _seat_options(command: F) -> F:
    for option in (
        _json,
        _plain,
        click.option(
            "--keep-hand",
            is_flag=True,
            help="Keep your deck key back at the end, so that replays do not show your last hand.",
        ),
        click.option(
            "--quick-pass",
            is_flag=True,
            help="Pass at once when you hold no response. Your opponent can then tell from any "
            "pause that you hold one.",
        ),
        click.option("--bot", metavar="BOT", help="A bot takes your seat: random or greedy."),
        click.option("--name", metavar="NAME", help="Your name, for this table only."),
    ):
        command = option(command)
    return command


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dealerless")
@click.pass_context
def cli(context: click.Context) -> None:
    """Card games between friends, with no server and no need for trust.

    With no command, it opens a menu.
    """
    if context.invoked_subcommand is None:
        from dealerless.commands.menu import choose_command

        cli.main(choose_command(), "dealerless")


@cli.command()
@click.argument("game")
@click.option("--against", default="greedy", metavar="BOT", help="random, or greedy (the default).")
@_set
@_seat_options
def play(game: str, against: str, settings: tuple[str, ...], **seat: Any) -> None:
    """Play against a bot on this machine."""
    from dealerless.commands import tables

    tables.play(game, against, settings, tables.SeatFlags(**seat))


@cli.command()
@click.argument("game")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7373, help="7373 by default; 0 picks one."
)
@click.option("--listen", metavar="ADDRESS", help="Listen on this address only.")
@click.option(
    "--advertise",
    multiple=True,
    metavar="HOST:PORT",
    help="Put this address in the invite, in place of this machine's own.",
)
@click.option("--seats", type=int, metavar="N", help="How many play.")
@click.option("--open", "open_door", is_flag=True, help="Admit joins by address without asking.")
@_set
@_seat_options
def host(
    game: str,
    port: int,
    listen: str | None,
    advertise: tuple[str, ...],
    seats: int | None,
    open_door: bool,
    settings: tuple[str, ...],
    **seat: Any,
) -> None:
    """Open a table, and print an invite for a friend."""
    from dealerless.commands import tables

    door = tables.DoorFlags(port, listen, advertise, open_door)
    tables.host(game, seats, settings, door, tables.SeatFlags(**seat))


@cli.command()
@click.argument("target", nargs=-1, required=True, metavar="TARGET")
@_seat_options
def join(target: tuple[str, ...], **seat: Any) -> None:
    """Join a table by its invite, or by an address such as host:port."""
    from dealerless.commands import tables

    tables.join(" ".join(target), tables.SeatFlags(**seat))


@cli.command()
@_json
def matches(as_json: bool) -> None:
    """List your saved matches, newest first."""
    from dealerless.commands.saved import list_matches

    list_matches(as_json)


@cli.command()
@click.argument("log")
@click.option("--seat", type=int, metavar="N", help="Show only what this seat knew.")
@click.option("--step", is_flag=True, help="Step forwards and back, and jump by turn.")
@click.option("--turn", type=click.IntRange(1), metavar="N", help="Start at this turn.")
@_plain
@_json
def replay(log: str, **flags: Any) -> None:
    """Play a match back. LOG is a file, or the start of a match's id."""
    from dealerless.commands.replay import replay_log

    replay_log(log, **flags)


@cli.command()
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@_json
def audit(logs: tuple[str, ...], as_json: bool) -> None:
    """Check every signature, proof, roll and rule of a match.

    Exits 0 if it is complete or decided, 3 if unfinished, and 1 for cheating or damage.
    """
    from dealerless.commands.saved import audit_logs

    sys.exit(audit_logs(logs, as_json))


@cli.command()
@_json
def games(as_json: bool) -> None:
    """List the games, with their seats and options."""
    from dealerless.commands.about import list_games

    list_games(as_json)


@cli.command()
@click.argument("game")
@_json
def rules(game: str, as_json: bool) -> None:
    """Print a game's rules."""
    from dealerless.commands.about import print_rules

    print_rules(game, as_json)


@cli.command()
@click.option("--name", metavar="NAME", help="Change your name for good.")
@_json
def whoami(name: str | None, as_json: bool) -> None:
    """Print your name and your key's fingerprint."""
    from dealerless.commands.about import who_am_i

    who_am_i(name, as_json)


@cli.command()
@click.argument("game")
@click.option("--bots", metavar="A,B,...", help="One for each seat. All greedy by default.")
@click.option("--games", "count", type=click.IntRange(1), default=100, help="100 by default.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same games.")
@_set
@_json
def simulate(game: str, **flags: Any) -> None:
    """Pit bots against each other, with no encryption and no logs."""
    from dealerless.commands.trials import simulate_games

    simulate_games(game, **flags)


@cli.command()
@click.argument("file")
@_json
def scenario(file: str, as_json: bool) -> None:
    """Set up the position in a TOML file, play its moves and print the outcome."""
    from dealerless.commands.trials import run_file

    run_file(file, as_json)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        cli(prog_name="dealerless")
    except Exception as error:
        from dealerless.failures import report

        sys.exit(report(error))
