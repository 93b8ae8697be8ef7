"""Three ways to a new table. After that, the sitting is the same."""

import secrets
from collections.abc import Mapping
from typing import Any

from dealerless.api.bots import load_bot
from dealerless.failures import BadUsage
from dealerless.store.heroes import InAnotherMatch
from dealerless.store.host_settings import HostSettings
from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import is_local
from dealerless.tables.door import open_door
from dealerless.tables.hero_manager import HeroManager
from dealerless.tables.opponents import seat_bots
from dealerless.tables.player import Player
from dealerless.tables.resume import Way, resume
from dealerless.tables.sitting import Sitting
from engine.game import Game
from engine.options import Setup
from p2p.advice import Fix
from p2p.net import guest
from p2p.net.party import Party, Terms
from p2p.routes.address import Address
from p2p.routes.invite import Invite


def set_up(
    game: Game[Any],
    options: Mapping[str, object],
    seats: int | None = None,
    cards: str | None = None,
    hosted: bool = False,
) -> Setup:
    fewest = 2 if hosted else 1
    if seats is None:
        seats = max(game.usual_seats(options), fewest)
    elif hosted and seats == 1:
        raise BadUsage("A table for friends needs 2 seats or more.", Fix.PLAY_ALONE)
    return game.set_up(seats, options, cards=cards)


async def play(player: Player, game: Game[Any], setup: Setup, against: str) -> None:
    """If the hero is in the middle of a match on this machine, it goes on with that one."""
    load_bot(against)
    bots = tuple((against, secrets.token_hex(32)) for _ in range(setup.seats - 1))
    party = Party(player.me, Terms(game, setup, local=True), is_host=True)
    with HeroManager(player, is_local=True) as heroes:
        try:
            await heroes.prepare(game, setup, 1)
        except InAnotherMatch as busy:
            heroes.close()
            if not is_local(player.store, log := player.store.log_path(busy.match)):
                raise
            player.screen.notice("That hero has an unfinished match, which comes first.")
            await resume(player, log, Way())
        else:
            seat_bots(player, party, bots)
            await Sitting(player, party, heroes, ResumeState("", player.keep_hand, bots=bots)).run()


async def host(
    player: Player, game: Game[Any], setup: Setup, door: HostSettings, clock: int | None = None
) -> None:
    party = Party(player.me, Terms(game, setup, clock), is_host=True)
    with HeroManager(player) as heroes:
        await heroes.prepare(game, setup, 1)
        async with open_door(player, party, door) as entrance:
            ticket = ResumeState("", player.keep_hand, entrance.door)
            await Sitting(player, party, heroes, ticket, entrance.audience).run()


async def join(player: Player, target: Invite | Address) -> None:
    if isinstance(target, Invite) and target.watch_only:
        raise BadUsage("That invite is only for watching.", Fix.WATCH_ONLY)
    with HeroManager(player) as heroes:
        await heroes.check_named()
        player.screen.notice("Reaching the table…")
        party = await guest.join(player.network, player.me, target, player.screen.safety_phrase)
        addresses = tuple(map(str, guest.addresses_of(target)))
        await Sitting(
            player, party, heroes, ResumeState("", player.keep_hand, addresses=addresses)
        ).run()
