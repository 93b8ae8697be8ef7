"""The command line. Each module holds a group of commands, and is imported only to run one."""

import atexit
import gc
import sys
from importlib import import_module

import click

from dealerless.name_clash import refuse_clash

COMMANDS = {
    "audit": ("audit", "Check every signature, proof, roll and rule of a match."),
    "backup": ("backup", "Write your identity, heroes and matches to a zip file."),
    "deck": ("deck", "Check a deck file for the free table, or write out a match's deck."),
    "doctor": ("doctor", "Say how friends can reach this machine."),
    "games": ("about", "List the games, with their seats and options."),
    "heroes": ("heroes", "List and manage your characters and heroes."),
    "host": ("rooms", "Open a room, and print an invite for your friends."),
    "join": ("rooms", "Join a room by its invite, or by an address."),
    "matches": ("matches", "List your saved matches."),
    "play": ("rooms", "Play on this machine, alone or with bots."),
    "record": ("matches", "Show your record by game and by opponent."),
    "replay": ("replay", "Play a match back."),
    "restore": ("backup", "Add a backup to this machine."),
    "resume": ("rooms", "Go on with an unfinished match."),
    "review": ("review", "Have the hard bot grade a seat's choices."),
    "rules": ("about", "Print a game's rules."),
    "scenario": ("simulation", "Play out the position in a TOML file."),
    "simulate": ("simulation", "Pit bots against each other."),
    "standings": ("standings", "Show a league, from your matches or a folder of logs."),
    "watch": ("rooms", "Follow a match as a spectator."),
    "whoami": ("about", "Print your name and your key's fingerprint."),
}
"""Each command's module, and its line in `--help`."""


def load_command(name: str) -> click.Command:
    members = vars(import_module(f"{__name__}.{COMMANDS[name][0]}")).values()
    return next(each for each in members if isinstance(each, click.Command) and each.name == name)


class _LazyGroup(click.Group):
    """It lists empty stand-ins, so that `--help` imports nothing, and runs the real commands."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else None, rest


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name, short_help=line) for name, (_, line) in COMMANDS.items()],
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
    atexit.register(gc.freeze)  # or Python's last collections take a quarter of a short command
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        refuse_clash("engine", "p2p", "replays")
    except ImportError as clash:
        sys.exit(str(clash))
    try:
        # Windows leaves `*.dlog` for click to expand, but it would make `$$` in a name `$` too.
        takes_many_files = sys.argv[1:2] in (["audit"], ["standings"])
        cli(prog_name="dealerless", windows_expand_args=takes_many_files)
    except Exception as error:
        from dealerless.failures import report

        sys.exit(report(error))
