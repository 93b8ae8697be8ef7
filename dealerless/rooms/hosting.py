"""Listening for guests, and giving the host their invites."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from dealerless.rooms.player import Player
from dealerless.rooms.routes import HostRoutes
from dealerless.rooms.session import RoomSession
from dealerless.store.host_settings import HostSettings
from p2p.room.admission import watching_secret
from p2p.room.state import Phase
from p2p.routes.invite import SECRET_SIZE, Invite
from p2p.routes.relay import for_watchers


def with_secret(settings: HostSettings) -> HostSettings:
    """A resumed match keeps its invite's secret. A new room gets one."""
    return replace(settings, secret=settings.secret or secrets.token_hex(SECRET_SIZE))


@asynccontextmanager
async def listening(
    player: Player, session: RoomSession, settings: HostSettings
) -> AsyncIterator[None]:
    """Within it, the session's template says where the room really is."""

    def game_to_announce() -> str | None:
        state = session.view and session.view.state
        return state.terms.game if state and state.phase is not Phase.PLAYING else None

    me, accept, storage = player.me, session.driver.accept, session.storage
    routes = HostRoutes(player, settings, me, game_to_announce)
    port, stop_listening = player.network.listen(me, routes.interface, settings.port, accept)
    async with routes:
        try:
            addresses, iroh = await routes.open(port, accept)
            secret = bytes.fromhex(settings.secret)
            storage.template = replace(storage.template, hosting=routes.settings)
            for_watching = tuple(map(for_watchers, addresses))
            watch_invite = Invite(me.key, watching_secret(secret), for_watching, True, iroh)
            player.screen.listening(
                Invite(me.key, secret, addresses, iroh=iroh), watch_invite, port
            )
            for notice in routes.notices:
                player.screen.notice(notice)
            yield
        finally:
            stop_listening()
