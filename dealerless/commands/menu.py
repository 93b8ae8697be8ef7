"""`dealerless` alone: a menu that ends in one of the other commands."""

import os

import click

from dealerless.commands.saved import describe, newest_first
from dealerless.failures import BadUsage
from dealerless.home import account_name, load_identity, open_store
from dealerless.output import say
from engine.registry import current_games
from replays.store import Store

_RECENT = 9


def choose_command() -> list[str]:
    store = open_store()
    say("Dealerless: card games with no server and no need for trust.")
    try:
        if store.is_new and os.isatty(0):
            load_identity(store, click.prompt("Your name", account_name()), keep_name=True)
        return _choose(store)
    except click.Abort:
        say()
        raise BadUsage('Nothing was chosen. "dealerless --help" lists the commands.') from None


def _choose(store: Store) -> list[str]:
    choices = {
        "Play against a bot": "play",
        "Host a table for a friend": "host",
        "Join a friend's table": "join",
        "Read the rules": "rules",
    }
    if store.logs():
        choices["Replay a match"] = "replay"
    command = _pick(choices)
    if command == "join":
        invite = click.prompt("Their invite, or their address")
        return ["join", "--", invite.strip().removeprefix("dealerless join")]
    if command == "replay":
        recent = newest_first(store)[:_RECENT]
        return ["replay", _pick({describe(*each): str(each[0]) for each in recent}), "--step"]
    return [command, _pick({game.title: name for name, game in current_games().items()})]


def _pick(choices: dict[str, str]) -> str:
    if len(choices) == 1:
        return next(iter(choices.values()))
    say()
    for number, label in enumerate(choices, 1):
        say(f"  {number}. {label}")
    chosen: int = click.prompt("Choose", 1, type=click.IntRange(1, len(choices)))
    return list(choices.values())[chosen - 1]
