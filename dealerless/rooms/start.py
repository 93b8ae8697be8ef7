"""Entering a room: on this machine with bots, as a host, as a guest, or as a spectator."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from dealerless.api.bots import load_bot
from dealerless.failures import BadUsage
from dealerless.rooms.hosting import listening, with_secret
from dealerless.rooms.player import Player
from dealerless.rooms.resume import ResumeRoute, resume
from dealerless.rooms.session import RoomSession
from dealerless.store.heroes import InAnotherMatch
from dealerless.store.host_settings import HostSettings
from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import is_local
from engine.game import Game
from engine.options import Setup
from engine.words import counted
from p2p.advice import Fix
from p2p.room.commands import AddBot
from p2p.room.guest import GuestRoom
from p2p.room.host import HostRoom
from p2p.room.state import MatchTerms
from p2p.routes.address import Address
from p2p.routes.invite import Invite, addresses_of


def set_up(
    game: Game[Any],
    options: Mapping[str, object],
    seats: int | None = None,
    cards: str | None = None,
    hosted: bool = False,
    bots: int = 0,
) -> Setup:
    """The match that a command asks for. Unless told, a host leaves one seat for a friend."""
    if seats is None:
        with_friend = min(2 + bots, max(game.seats[-1], 1 + bots)) if hosted else 1
        seats = max(game.usual_seats(options), with_friend)
    elif hosted and seats == 1:
        raise BadUsage("A table for friends needs 2 seats or more.", Fix.PLAY_ALONE)
    elif bots and bots >= seats:
        raise BadUsage(f"{seats} seats are too few for you and {counted(bots, 'bot')}.")
    if bots or (seats > 1 and not hosted):
        game.require_bots()
    return game.set_up(seats, options, cards=cards)


async def play(player: Player, game: Game[Any], setup: Setup, against: str) -> None:
    """If the hero is in the middle of a match on this machine, it goes on with that one."""
    load_bot(against)
    room = HostRoom(player.participant, MatchTerms.of(game, setup), is_local=True)
    with RoomSession(player, room, ResumeState("", player.keep_hand)) as session:
        try:
            await session.heroes.prepare(game, setup, 1)
        except InAnotherMatch as busy:
            session.close()
            log = await player.runtime.offload(partial(player.store.log_path, busy.match))
            if not await player.runtime.offload(partial(is_local, player.store, log)):
                raise
            player.screen.notice("That hero has an unfinished match, which comes first.")
            await resume(player, log, ResumeRoute())
        else:
            for _ in range(setup.seats - 1):
                session.driver.post(AddBot(against))
            await session.run()


async def host(
    player: Player,
    game: Game[Any],
    setup: Setup,
    settings: HostSettings,
    clock: int | None = None,
    bots: Sequence[str] = (),
) -> None:
    settings, terms = with_secret(settings), MatchTerms.of(game, setup, clock)
    room = HostRoom(player.participant, terms, bytes.fromhex(settings.secret), settings.spectators)
    with RoomSession(player, room, ResumeState("", player.keep_hand, settings)) as session:
        for bot in bots:
            load_bot(bot)
            session.driver.post(AddBot(bot))
        if player.hero is not None:  # so that a bad one is found before any friend is invited
            await session.heroes.prepare(game, setup, 1)
        async with listening(player, session, settings):
            await session.run()


async def join(player: Player, target: Invite | Address, only_to_watch: bool = False) -> None:
    invite = target if isinstance(target, Invite) else None
    if invite and invite.watch_only and not only_to_watch:
        raise BadUsage("That invite is only for watching.", Fix.WATCH_ONLY)
    key, secret = (invite.key, invite.secret) if invite else (None, None)
    room = GuestRoom(player.participant, key, secret, only_to_watch)
    place = ResumeState("", player.keep_hand, addresses=tuple(map(str, addresses_of(target))))
    with RoomSession(player, room, place, secret) as session:
        await session.heroes.check_named()
        relays = f", if need be through {invite.iroh.place}" if invite and invite.iroh else ""
        player.screen.notice(f"Reaching the table{relays}…")
        await session.run()


async def join_as_held(player: Player, host: bytes) -> None:
    """Come into the room that this seat's lender is in, by the same invite."""
    assert player.lending_room is not None
    room = GuestRoom(player.participant, host, player.lending_room.secret)
    with RoomSession(player, room, ResumeState("")) as session:
        await session.run()
