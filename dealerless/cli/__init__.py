"""The command line: names, flags and help. Commands import their work late, to start quickly."""

import sys

import click

from dealerless.cli import about, door, heroes, saved, tables, trials


@click.group(
    commands=[
        *tables.COMMANDS,
        *door.COMMANDS,
        *saved.COMMANDS,
        *heroes.COMMANDS,
        *about.COMMANDS,
        *trials.COMMANDS,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="dealerless")
@click.pass_context
def cli(context: click.Context) -> None:
    """Card games between friends, with no server and no need for trust.

    With no command, it opens the lobby in your browser.
    """
    if context.invoked_subcommand is None:
        from dealerless.web.entry import open_lobby

        open_lobby()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        cli(prog_name="dealerless")
    except Exception as error:
        from dealerless.failures import report

        sys.exit(report(error))
