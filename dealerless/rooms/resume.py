"""Going on with a saved match, in a room made afresh around it."""

import dataclasses
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerless.failures import BadUsage, Failure
from dealerless.rooms.hosting import listening, with_secret
from dealerless.rooms.player import Player
from dealerless.rooms.session import RoomSession
from dealerless.runtime import to_the_end
from dealerless.store.folder import Store
from dealerless.store.host_settings import HostSettings
from dealerless.store.journal import Journal, ResumeState
from dealerless.store.unfinished import reopen_own
from engine.registry import find_game
from p2p.advice import Abandon, Advice, Fix, Notice
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement
from p2p.room.bots import bot_identity
from p2p.room.guest import GuestRoom
from p2p.room.host import HostRoom
from p2p.room.outputs import StartBot
from p2p.room.room import Room
from p2p.room.state import MatchTerms
from p2p.routes.address import DEFAULT_PORT, Address
from p2p.routes.invite import Invite, addresses_of
from replays.audit import Verdict


class ResumeRoute(NamedTuple):
    """How to meet the others again, if not as before."""

    join: Invite | Address | None = None
    take_over: bool = False
    settings: Mapping[str, Any] = {}
    """Fields of the `HostSettings` to change."""


class _SavedMatch(NamedTuple):
    agreement: Agreement
    journal: Journal
    records: list[LogRecord]
    state: ResumeState


async def resume(player: Player, path: Path, route: ResumeRoute) -> None:
    offload = player.runtime.offload
    with ExitStack() as stack:
        opening = offload(partial(_open, stack, player, path))
        match = await to_the_end(opening)
        agreement, journal, records, saved = match
        if agreement.header.local and route != ResumeRoute():
            raise BadUsage("That match is played on this machine alone, so it has no address.")
        if player.bot:
            agreement.game.require_bots()
        state, header = _rerouted(saved, route), agreement.header
        names = {header.host.key: header.host.name} | {it.key: it.name for it in header.seats}
        player = dataclasses.replace(player, me=copy(player.me))
        player.me.name = names[player.me.key]
        session = stack.enter_context(RoomSession(player, _room(player, agreement, state), state))
        await offload(partial(session.heroes.reenter, agreement))
        log = session.storage.take_up(agreement, journal, records, state)
        async with listening(player, session, state.hosting) if state.hosting else nullcontext():
            if session.storage.template != saved:
                await offload(partial(journal.save_resume_state, session.storage.template))
            for bot, seed in ((bot, bytes.fromhex(seed)) for bot, seed in state.bots):
                session.start_bot(StartBot(bot, names[bot_identity(seed, "").key], seed), log)
            await session.run(log)


def _open(stack: ExitStack, player: Player, path: Path) -> _SavedMatch:
    store = player.store
    agreement, journal, records = stack.enter_context(reopen_own(store, player.me, path))
    if not store.disk.exists(store.secret_path(agreement.match.hex())):
        raise Failure(_why_no_secret(store, path, agreement))
    return _SavedMatch(agreement, journal, records, journal.load_resume_state())


def _why_no_secret(store: Store, path: Path, agreement: Agreement) -> Notice:
    if store.summaries.of(store.read(path)).status != Verdict.UNFINISHED:
        return "That match is over."
    return Advice(
        "You are out of that match, or its secret is not on this machine, so it cannot go on here.",
        Abandon(agreement.match.hex()),
    )


def _rerouted(state: ResumeState, route: ResumeRoute) -> ResumeState:
    if route.join:
        return replace(state, hosting=None, addresses=tuple(map(str, addresses_of(route.join))))
    if route.settings and not (state.hosting or route.take_over):
        raise BadUsage("You were a guest in that match.", Fix.RESUME_AS_HOST)
    if state.hosting or route.take_over:
        settings = replace(state.hosting or HostSettings(DEFAULT_PORT), **route.settings)
        return replace(state, hosting=with_secret(settings), addresses=())
    return state


def _room(player: Player, agreement: Agreement, state: ResumeState) -> Room[Any]:
    """Any match after this one is by the game's newest rules."""
    if state.addresses or player.lending_room:
        return GuestRoom(
            player.participant, secret=player.lending_room.secret if player.lending_room else None
        )
    header, game = agreement.header, find_game(agreement.game.name)
    setup = game.set_up(len(header.seats), header.options, cards=header.cards)
    terms = MatchTerms.of(game, setup, header.clock)
    if hosting := state.hosting:
        return HostRoom(
            player.participant, terms, bytes.fromhex(hosting.secret), hosting.spectators
        )
    return HostRoom(player.participant, terms, is_local=True)
