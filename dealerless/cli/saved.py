"""Commands that read saved matches."""

import sys
from typing import Any

import click

from dealerless.cli import options


@click.command()
@options.as_json
def matches(as_json: bool) -> None:
    """List your saved matches, newest first."""
    from dealerless.commands.saved import show_matches

    show_matches(as_json)


@click.command()
@options.as_json
def record(as_json: bool) -> None:
    """Show your record by game and by opponent, from audited logs."""
    from dealerless.commands.saved import show_record

    show_record(as_json)


@click.command()
@click.argument("log")
@click.option("--seat", type=int, metavar="N", help="Show only what this seat knew.")
@click.option("--step", is_flag=True, help="Step forwards and back, and jump by turn.")
@click.option("--turn", type=click.IntRange(1), metavar="N", help="Start at this turn.")
@click.option("--html", metavar="FILE", help="Write one offline page, with the log inside.")
@options.web
@options.plain
@options.as_json
def replay(log: str, **flags: Any) -> None:
    """Play a match back. LOG is a file, or the start of a match's id."""
    from dealerless.commands.replay import replay_log

    replay_log(log, **flags)


@click.command()
@click.argument("logs", nargs=-1, metavar="LOG...")
@click.option("--hero", metavar="NAME", help="Check this hero's whole career instead.")
@options.as_json
def audit(logs: tuple[str, ...], hero: str | None, as_json: bool) -> None:
    """Check every signature, proof, roll and rule of a match, or of a folder of them.

    Exits 0 if it is complete or decided, 3 if unfinished, and 1 for cheating or damage.
    """
    if bool(logs) == (hero is not None):
        raise click.UsageError("Give some logs to check, or else --hero NAME.")
    if hero is not None:
        from dealerless.commands.heroes import audit_career

        sys.exit(audit_career(hero, as_json))
    from dealerless.commands.audit import audit_logs

    sys.exit(audit_logs(logs, as_json))


COMMANDS = [matches, record, replay, audit]
