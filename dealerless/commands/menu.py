"""`dealerless` alone: a menu that ends in one of the other commands."""

import os

from dealerless.commands.saved import describe, newest_first
from dealerless.failures import BadUsage
from dealerless.home import account_name, load_identity, open_store
from dealerless.output import printable, say
from dealerless.stdin import read_line
from engine.registry import current_games
from replays.store import Store

_RECENT = 9


def choose_command() -> list[str]:
    store = open_store()
    say("Dealerless: card games with no server and no need for trust.")
    if store.is_new and os.isatty(0):
        load_identity(store, _ask("Your name", printable(account_name())), keep_name=True)
    return _choose(store)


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
        invite = _ask("Their invite, or their address")
        return ["join", "--", invite.removeprefix("dealerless join")]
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
    numbered = {str(number): value for number, value in enumerate(choices.values(), 1)}
    while (typed := _ask("Choose", "1")) not in numbered:
        say(f"Type a number from 1 to {len(choices)}.")
    return numbered[typed]


def _ask(question: str, default: str = "") -> str:
    print(f"{question} [{default}]: " if default else f"{question}: ", end="", flush=True)
    if (typed := read_line()) is None:
        say()
        raise BadUsage('Nothing was chosen. "dealerless --help" lists the commands.')
    return typed or default
