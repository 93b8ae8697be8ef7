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
cards = click.option("--cards", metavar="FILE", help="Your own CardHack card set, in TOML.")
