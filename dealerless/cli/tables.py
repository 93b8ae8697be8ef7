"""Commands that sit you at a table."""

from typing import Any

import click

from dealerless.cli import options

_screen = options.together(options.web, options.plain, options.as_json)
_name = click.option("--name", metavar="NAME", help="Your name, for this table only.")
_wait = click.option(
    "--wait",
    type=click.IntRange(0, 10**6),
    metavar="SECONDS",
    help="Save and go if someone stays away this long. 60 under --bot or --json.",
)
_moves = options.together(
    click.option(
        "--bot",
        metavar="BOT",
        help="A bot takes your seat: random, greedy, search or module:Class.",
    ),
    click.option(
        "--quick-pass",
        is_flag=True,
        help="Pass at once when you hold no response. Your opponent can then tell from any "
        "pause that you hold one.",
    ),
)
_new_seat = options.together(
    _name,
    click.option("--hero", metavar="NAME", help="The hero to play, who is made on first use."),
    _moves,
    click.option(
        "--keep-hand",
        is_flag=True,
        help="Keep your deck key back at the end, so that replays do not show your last hand.",
    ),
    _screen,
)
_new_match = options.together(
    click.argument("game"),
    click.option("--seats", type=int, metavar="N", help="How many play."),
    options.settings,
    options.cards,
)


@click.command()
@_new_match
@click.option(
    "--against",
    default="greedy",
    metavar="BOT",
    help="For any other seats: easy (random), normal (greedy, the default) or hard (search).",
)
@_new_seat
def play(**flags: Any) -> None:
    """Play on this machine, alone or with bots."""
    from dealerless.commands import tables

    tables.play(**flags)


@click.command()
@_new_match
@click.option(
    "--clock",
    type=click.IntRange(1, 7 * 24 * 3600),
    metavar="SECONDS",
    help="The time for a move, after which the others may stop waiting.",
)
@options.hosting
@_wait
@_new_seat
def host(**flags: Any) -> None:
    """Open a table, and print an invite for your friends."""
    from dealerless.commands import tables

    tables.host(**flags)


@click.command()
@click.argument("target", nargs=-1, metavar="[TARGET]")
@_wait
@_new_seat
def join(**flags: Any) -> None:
    """Join a table by its invite, or by an address such as host:port.

    With neither, it lists the tables on your network.
    """
    from dealerless.commands import tables

    tables.join(**flags)


@click.command()
@click.argument("target", nargs=-1, required=True, metavar="INVITE")
@_name
@_wait
@_screen
def watch(**flags: Any) -> None:
    """Follow a match as a spectator, checking all of it yourself."""
    from dealerless.commands import tables

    tables.watch(**flags)


@click.command()
@click.argument("match", required=False)
@click.option("--join", "target", metavar="TARGET", help="The host's new invite or address.")
@click.option("--host", "take_over", is_flag=True, help="Take over hosting.")
@click.option("--abandon", is_flag=True, help="Close the match for good, and free its hero.")
@options.hosting
@_wait
@_moves
@_screen
def resume(**flags: Any) -> None:
    """Go on with an unfinished match, by default the latest."""
    from dealerless.commands import tables

    tables.resume(**flags)
