"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
plain = click.option("--plain", is_flag=True, help="Plain lines, as for a screen reader.")
web = click.option("--web", is_flag=True, help="Show it in your browser.")
settings = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="A game option, such as frags=3."
)
cards = click.option(
    "--cards", metavar="FILE", help="A deck for the free table, or a CardHack card set in TOML."
)
columns = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=HEADER",
    help="Which of a deck's columns is which, such as name=Title or copies=Qty.",
)

internet_relays = click.option(
    "--internet-relay",
    "internet_relays",
    multiple=True,
    metavar="URL",
    help="As --internet, with this iroh relay in place of the public ones.",
)

# How a host's table is reached. Each is None or empty if it is not given.
hosting = together(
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
    click.option(
        "--announce/--no-announce",
        default=None,
        help="Show the table to others on your network, as by default, or not.",
    ),
    click.option(
        "--internet/--no-internet",
        default=None,
        help="Let in friends on other networks, with the help of public relays, or not. It is "
        "remembered.",
    ),
    internet_relays,
    click.option(
        "--map-port/--no-map-port",
        default=None,
        help="Ask your router to let friends in from the internet, or not. It is remembered.",
    ),
    click.option(
        "--relay",
        metavar="HOST:PORT",
        help="A magic-wormhole-transit-relay, for friends who cannot reach you directly.",
    ),
)
