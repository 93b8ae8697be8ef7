"""What is asked before a table opens: whether to map a port, and which nearby table to join."""

import os

import click

from dealerless.failures import Failure
from dealerless.output import emit, say
from dealerless.store.home import open_store
from dealerless.store.host_settings import HostSettings
from dealerless.store.preferences import port_mapping_choice, remember_port_mapping
from engine.registry import ALL_VERSIONS
from p2p.identity import fingerprint
from p2p.routes.address import parse_interface
from p2p.routes.invite import Invite


def offer_port_mapping(hosting: HostSettings, bot: str | None, as_json: bool) -> None:
    if hosting.map_port is not None or hosting.advertise or not _can_ask(bot, as_json):
        return
    if hosting.listen is not None and parse_interface(hosting.listen).is_loopback:
        return
    store = open_store()
    if port_mapping_choice(store) is None:
        say("Friends on other networks usually need your router to let them in. Dealerless can")
        say("ask it to open one port whenever you host, and to close it afterwards.")
        choice = click.confirm("Do that?")
        remember_port_mapping(store, choice)
        say(f"Remembered. To change it, host with --{'no-' if choice else ''}map-port.")
        say()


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
    return bot is None and not as_json and os.isatty(0) and os.isatty(1)
