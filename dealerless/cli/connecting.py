"""What is asked before a table opens: whether to let in remote friends, and which one to join."""

import textwrap

import click

from dealerless.failures import Failure
from dealerless.output import emit, is_terminal, say
from dealerless.store.home import open_store
from dealerless.store.host_settings import HostSettings
from dealerless.store.preferences import load_preferences, remember
from engine.registry import ALL_VERSIONS
from p2p.identity import fingerprint
from p2p.routes.address import parse_interface
from p2p.routes.invite import Invite
from p2p.routes.iroh import is_installed, who_is_contacted

_ABOUT_THE_ROUTER = (
    "Friends on other networks usually need your router to let them in. Dealerless can ask it to "
    "open one port whenever you host, and to close it afterwards."
)


def offer_remote_route(door: HostSettings, bot: str | None, as_json: bool) -> None:
    """Ask once about iroh or, on a machine that cannot run it, about the router."""
    has_chosen = door.internet is not None or door.map_port is not None
    if has_chosen or door.internet_relays or door.advertise or door.relay:
        return
    if door.listen is not None and parse_interface(door.listen).is_loopback:
        return
    if not _can_ask(bot, as_json):
        return
    store = open_store()
    last = load_preferences(store)
    if is_installed() and last.internet is None:
        choice = _ask(who_is_contacted(()), "Let in friends on other networks?", "internet")
        remember(store, internet=choice)
    elif not is_installed() and last.map_port is None:
        remember(store, map_port=_ask(_ABOUT_THE_ROUTER, "Do that?", "map-port"))


def _ask(explanation: str, question: str, flag: str) -> bool:
    for line in textwrap.wrap(explanation, 79):
        say(line)
    choice = click.confirm(question)
    say(f"Remembered. To change it, host with --{'no-' if choice else ''}{flag}.")
    say()
    return choice


def choose_nearby(bot: str | None, as_json: bool) -> Invite | None:
    """List the tables on this network. Gives the one that a person then picks."""
    from p2p.routes.nearby import find_tables

    if not as_json:
        say("Looking for tables on this network…")
    tables = find_tables()
    if not tables:
        raise Failure(
            "No table was found on this network. Check that your friend is hosting, and that you "
            'are on the same Wi-Fi. Or ask them for the invite, and run "dealerless join INVITE".'
        )
    can_ask, titles = _can_ask(bot, as_json), {game.name: game.title for game in ALL_VERSIONS}
    for number, (name, game, invite) in enumerate(tables, 1):
        key, places = fingerprint(invite.key), [each.place for each in invite.addresses]
        if as_json:
            fields = {"name": name, "game": game, "fingerprint": key, "addresses": places}
            emit(type="table", **fields, target=str(invite))
            continue
        say(f"{number}. {name} ({key}) hosts {titles.get(game, game)} at {places[0]}")
        if not can_ask:
            say(f"   dealerless join {invite}")
    if not can_ask:
        return None
    first = 1 if len(tables) == 1 else None
    chosen: int = click.prompt(
        "Join which?", first, type=click.IntRange(1, len(tables)), prompt_suffix=" "
    )
    return tables[chosen - 1].invite


def _can_ask(bot: str | None, as_json: bool) -> bool:
    return bot is None and not as_json and is_terminal(0) and is_terminal(1)
