"""Going on with a saved match."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerless.failures import BadUsage, Failure
from dealerless.store.folder import Store
from dealerless.store.host_settings import HostSettings
from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import reopen_own
from dealerless.tables.door import open_door
from dealerless.tables.hero_manager import HeroManager
from dealerless.tables.opponents import seat_bots
from dealerless.tables.player import Player
from dealerless.tables.sitting import OpenMatch, Sitting
from p2p.advice import Abandon, Advice, Fix, Notice
from p2p.match.header import Agreement
from p2p.net.guest import addresses_of, guest_party
from p2p.net.party import Party, Terms
from p2p.routes.address import DEFAULT_PORT, Address, parse_address
from p2p.routes.invite import Invite
from replays.audit import Verdict


class Way(NamedTuple):
    """How to meet the others again, if not as before."""

    join: Invite | Address | None = None
    take_over: bool = False
    door: Mapping[str, Any] = {}
    """Fields of the host's `HostSettings` to change."""


async def resume(player: Player, path: Path, way: Way) -> None:
    with reopen_own(player.store, player.me, path) as (agreement, journal, records):
        if not player.store.disk.exists(player.store.resume_state_path(path)):
            raise Failure(_why_no_ticket(player.store, path))
        saved = journal.load_resume_state()
        if agreement.header.local and way != Way():
            raise BadUsage("That match is played on this machine alone, so it has no address.")
        if (ticket := _rerouted(saved, way)) != saved and not ticket.door:
            journal.save_resume_state(ticket)
        party = _party(player, agreement, ticket)
        with HeroManager(player, agreement.header.local) as heroes:
            heroes.reenter(agreement)
            match = OpenMatch(agreement, journal, ticket, records)
            if ticket.door is None:
                seat_bots(player, party, ticket.bots, [each.signed for each in records])
                await Sitting(player, party, heroes, ticket).run(match)
                return
            async with open_door(player, party, ticket.door) as entrance:
                if (ticket := replace(ticket, door=entrance.door)) != saved:
                    journal.save_resume_state(ticket)
                await Sitting(player, party, heroes, ticket, entrance.audience).run(match)


def _why_no_ticket(store: Store, path: Path) -> Notice:
    if store.summaries.of(store.read(path)).status != Verdict.UNFINISHED:
        return "That match is over."
    return Advice(
        "You are out of that match, or its secret is not on this machine, so it cannot go on here.",
        Abandon(path.stem),
    )


def _rerouted(ticket: ResumeState, way: Way) -> ResumeState:
    if way.join:
        return replace(ticket, door=None, addresses=tuple(map(str, addresses_of(way.join))))
    if way.door and not (ticket.door or way.take_over):
        raise BadUsage("You were a guest in that match.", Fix.RESUME_AS_HOST)
    if ticket.door or way.take_over:
        door = replace(ticket.door or HostSettings(DEFAULT_PORT), **way.door)
        return replace(ticket, door=door, addresses=())
    return ticket


def _party(player: Player, agreement: Agreement, ticket: ResumeState) -> Party:
    header = agreement.header
    terms = Terms(agreement.game, agreement.setup, header.clock, header.local)
    me = copy(player.me)
    me.name = next(seat.name for seat in header.seats if seat.key == me.key)
    if ticket.addresses:
        party = guest_party(player.network, me, terms, list(map(parse_address, ticket.addresses)))
    else:
        party = Party(me, terms, is_host=True)
    party.agreement = agreement
    return party
