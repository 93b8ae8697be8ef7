"""The flags that say how a host's table is reached. One that is not given is None or empty."""

import click

from dealerless.cli.options import together

door_options = together(
    click.option("--port", type=click.IntRange(0, 65535), help="7373 by default; 0 picks one."),
    click.option("--listen", metavar="ADDRESS", help="Listen on this address only."),
    click.option(
        "--advertise",
        multiple=True,
        metavar="HOST:PORT",
        help="Put this address in the invite, in place of this machine's own.",
    ),
    click.option(
        "--open",
        "is_open",
        is_flag=True,
        default=None,
        help="Admit joins by address without asking.",
    ),
    click.option("--spectators/--no-spectators", default=None, help="Let people watch, or not."),
)
