"""A host's door: listening, the invites, and asking the player about those who have none."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from dealerless.store.host_settings import HostSettings
from dealerless.store.people import Acquaintances
from dealerless.tables.player import Player
from dealerless.tables.routes import HostRoutes
from p2p.net.audience import MAX_SPECTATORS, Audience, watching_secret
from p2p.net.lobby import Knock, Lobby
from p2p.net.party import Party
from p2p.routes.invite import SECRET_SIZE, Invite
from p2p.routes.relay import for_watchers


class Entrance(NamedTuple):
    door: HostSettings
    """As it was opened, with its real port and its secret."""
    audience: Audience


@asynccontextmanager
async def open_door(player: Player, party: Party, door: HostSettings) -> AsyncIterator[Entrance]:
    screen, clock = player.screen, player.runtime.reactor

    def game_to_announce() -> str | None:
        return None if party.agreement or party.has_played else party.terms.game.name

    routes = HostRoutes(player, door, party.me, game_to_announce)
    secret = bytes.fromhex(door.secret) or secrets.token_bytes(SECRET_SIZE)

    def tell_audience() -> None:
        screen.audience(audience.names, audience.refuse)

    def approve(knock: Knock) -> Deferred[bool]:
        return Deferred.fromCoroutine(_approve(player, door, knock))

    audience = Audience(clock, tell_audience, MAX_SPECTATORS if door.spectators else 0)
    lobby = Lobby(clock, party, audience, secret, approve, screen.notice)
    port, stop_listening = player.network.listen(party.me, routes.interface, door.port, lobby.knock)
    async with routes:
        try:
            addresses = await routes.open(port, lobby.knock)
            invite = Invite(party.me.key, secret, addresses)
            for_watching = tuple(map(for_watchers, addresses))
            watch_invite = Invite(party.me.key, watching_secret(secret), for_watching, True)
            screen.listening(invite, watch_invite, port)
            for news in routes.notices:
                screen.notice(news)
            yield Entrance(replace(routes.settings, secret=secret.hex()), audience)
        finally:
            lobby.close()
            stop_listening()
            await audience.close()


async def _approve(player: Player, door: HostSettings, knock: Knock) -> bool:
    if door.is_open:
        player.screen.safety_phrase(knock.phrase)
        return True
    known = await player.runtime.offload(lambda: Acquaintances(player.store, player.me.key))
    return await player.screen.approve(knock, known.warning(knock.name, knock.key))
