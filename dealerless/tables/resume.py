"""Going on with a saved match, or closing one that will never be finished."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerless.failures import BadUsage, Failure
from dealerless.store.folder import Journal, ResumeState, Store
from dealerless.store.heroes import HeroStore
from dealerless.store.host_settings import HostSettings
from dealerless.tables.door import open_door
from dealerless.tables.opponents import seat_bots
from dealerless.tables.player import Player
from dealerless.tables.sitting import OpenMatch, Sitting
from dealerless.tables.squire import Squire
from p2p.identity import Identity
from p2p.match.endings import abandonment, ending_record, resignation
from p2p.match.entries import Kind, Record
from p2p.match.header import Agreement, BadHeader, read_header
from p2p.match.referee import Foul, Unsound
from p2p.net.guest import addresses_of, guest_party
from p2p.net.party import Party, Terms
from p2p.routes.address import DEFAULT_PORT, Address, parse_address
from p2p.routes.invite import Invite
from replays.audit import Verdict, audit
from replays.listing import glance
from replays.logfile import DamagedLog


class Way(NamedTuple):
    """How to meet the others again, if not as before."""

    join: Invite | Address | None = None
    take_over: bool = False
    door: Mapping[str, Any] = {}
    """Fields of the host's `HostSettings` to change."""


def resumable(store: Store) -> list[Path]:
    """Newest first. Last come those that lack only someone's signature."""
    saved = [path for path in store.logs() if store.disk.exists(store.resume_state_path(path))]
    listings = [(glance(store.read(path)), path) for path in saved]
    ranked = [
        (listing.status == Verdict.UNFINISHED, listing.agreement.header.started, path)
        for listing, path in listings
        if listing.agreement
    ]
    return [path for *_, path in sorted(ranked, reverse=True)]


def is_local(store: Store, path: Path) -> bool:
    agreement = glance(store.read(path)).agreement
    return agreement is not None and agreement.header.local


async def resume(player: Player, path: Path, way: Way) -> None:
    with _reopen(player.store, player.me, path) as (agreement, journal, records):
        if not player.store.disk.exists(player.store.resume_state_path(path)):
            raise Failure(_why_no_ticket(player.store, path))
        saved = journal.load_resume_state()
        if agreement.header.local and way != Way():
            raise BadUsage("That match is played on this machine alone, so it has no address.")
        if (ticket := _rerouted(saved, way)) != saved and not ticket.door:
            journal.save_resume_state(ticket)
        party = _party(player, agreement, ticket)
        with Squire(player, agreement.game, party.is_host) as squire:
            squire.reenter(agreement)
            match = OpenMatch(agreement, journal, ticket, records)
            if ticket.door is None:
                seat_bots(player, party, ticket.bots, [each.signed for each in records])
                await Sitting(player, party, squire, ticket).run(match)
                return
            async with open_door(player, party, ticket.door) as entrance:
                if (ticket := replace(ticket, door=entrance.door)) != saved:
                    journal.save_resume_state(ticket)
                await Sitting(player, party, squire, ticket, entrance.audience).run(match)


def abandon(store: Store, me: Identity, path: Path) -> str:
    """Close a match for good, which frees its hero, and say what that meant."""
    with _reopen(store, me, path) as (agreement, journal, records):
        found = audit(store.read(path))
        if found.referee is None or found.verdict is Verdict.CORRUPT:
            raise Failure(f"{path} is damaged. {found.reason}")
        table = found.referee.table
        has_resume_state = store.disk.exists(store.resume_state_path(path))
        if table.over or agreement.seat_of(me.key) in table.gone:
            meant = "That match was already decided."
        elif has_resume_state and journal.load_resume_state().resigned:
            journal.append([ending_record(resignation(agreement, me))])
            meant = "You had already resigned, so the match is closed with your resignation."
        elif not records:
            journal.discard()
            meant = "That match had not begun, so nothing is kept of it."
        elif agreement.header.local:  # or leaving would be a way out of any lost battle
            journal.append([ending_record(resignation(agreement, me))])
            meant = "A match on this machine is closed by resigning, so you have resigned."
        else:
            journal.append([abandonment(found.referee, me)])
            meant = "The match is closed as abandoned. It awards nothing."
        journal.forget_resume_state()
    heroes = HeroStore(store)
    for hero in heroes.survey()[0]:
        if hero.pending == agreement.match.hex():
            with heroes.hold(hero):
                meant += f" {hero.name} can play again."
    return meant


@contextmanager
def _reopen(
    store: Store, me: Identity, path: Path
) -> Iterator[tuple[Agreement, Journal, list[Record]]]:
    try:
        with store.reopen(path) as (journal, log, records):
            agreement = read_header(log.header)
            if not agreement.seat_of(me.key):
                raise Failure("Your key has no seat in that match.")
            if path.resolve() != (own := store.log_path(agreement.match.hex())).resolve():
                raise Failure(f"Only your own copy of a match can go on, which is {own}.")
            if any(record.kind is not Kind.ENTRY for record in records):
                journal.forget_resume_state()
                raise Failure(f"That match is closed. {audit(store.read(path)).reason}")
            yield agreement, journal, records
    except (DamagedLog, BadHeader) as error:
        raise Failure(f"{path} cannot be resumed. {error}") from error
    except (Foul, Unsound) as error:
        raise Failure(f"{path} cannot be resumed. {audit(store.read(path)).reason}") from error


def _why_no_ticket(store: Store, path: Path) -> str:
    if glance(store.read(path)).status != Verdict.UNFINISHED:
        return "That match is over."
    return (
        "You are out of that match, or its secret is not on this machine. It cannot go on here, "
        "but --abandon closes it."
    )


def _rerouted(ticket: ResumeState, way: Way) -> ResumeState:
    if way.join:
        return replace(ticket, door=None, addresses=tuple(map(str, addresses_of(way.join))))
    if way.door and not (ticket.door or way.take_over):
        raise BadUsage("You were a guest in that match. Add --host to take over hosting.")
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
