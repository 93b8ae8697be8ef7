"""One player's time at a table: a match, and as many sequels as everyone wants."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from twisted.internet.defer import CancelledError

from dealerless.api.bots import load_bot
from dealerless.failures import Cheated, Failure
from dealerless.reports import names_of, players_of
from dealerless.screen import Remark, Seating
from dealerless.store.careers import verify_careers
from dealerless.store.files import StoreError
from dealerless.store.journal import Journal, ResumeState
from dealerless.store.people import Acquaintances
from dealerless.tables.autopilot import Autopilot, move_for
from dealerless.tables.hero_manager import HeroManager
from dealerless.tables.player import Player
from dealerless.tables.waiting import explain
from engine.moves import PASS
from engine.options import Setup
from p2p.advice import Advice, Notice, Resume
from p2p.errors import CalledOff, FalseStart, PeerLeft
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import Claim
from p2p.match.replica import Replica, Update
from p2p.net.audience import Audience
from p2p.net.chat import Talk
from p2p.net.kickoff import await_guests, await_host
from p2p.net.muster import Muster, Play
from p2p.net.party import Party
from p2p.net.session import Choice, Paused, Session, Stopped
from p2p.net.vetting import Career, Vetting
from p2p.net.vigil import Status
from replays.career import BadCareer


class OpenMatch(NamedTuple):
    agreement: Agreement
    journal: Journal
    ticket: ResumeState
    records: Sequence[LogRecord] | None = None
    """What the log already held, if the match is being resumed."""


class Sitting:
    _seating: Seating

    def __init__(
        self,
        player: Player,
        party: Party,
        heroes: HeroManager,
        ticket: ResumeState,
        audience: Audience | None = None,
    ) -> None:
        """Each new match is saved with a copy of `ticket` that has a secret of its own."""
        self._player = player
        self._screen = player.screen
        self._party = party
        self._autopilot = player.bot and Autopilot(
            player.runtime, player.bot, not party.terms.local
        )
        self._heroes = heroes
        self._ticket = ticket
        self._audience = audience
        self._muster = Muster(party, self, player.runtime.reactor)
        self._talk = Talk(party, player.runtime.reactor, self._tell_chat)
        self._remarks: list[Remark] = []

    async def run(self, resumed: OpenMatch | None = None) -> None:
        try:
            going_on = await (self._play(resumed) if resumed else self._first_match())
            while going_on and self._offer_sequel():
                try:
                    going_on = await self._next_match()
                except CalledOff as off:
                    self.notice(str(off))
                except PeerLeft as left:
                    self.notice(str(left))
                    break
        finally:
            await self._party.close()

    def _offer_sequel(self) -> bool:
        game, setup = self._party.terms[:2]
        return self._screen.offer_sequel(game.sequels(setup))

    async def _first_match(self) -> bool:
        while True:
            self._party.post(Play({}))
            try:
                return await self._next_match()
            except CalledOff as off:
                if not off.again:
                    raise
                self.notice(str(off))

    async def _next_match(self) -> bool:
        """Says whether the table could go on to another."""
        player, party = self._player, self._party
        if (agreement := await self._muster.gather()) is None:
            return False
        self._remarks = []
        if not party.terms.local and not self._same_players(agreement):
            known = await player.runtime.offload(lambda: Acquaintances(player.store, party.me.key))
            self._remarks = known.introduce(agreement)
        self._talk.agreement = agreement
        if not await Vetting(party, self._muster, self, agreement).run():
            return False
        if not await await_guests(party, self._muster, agreement):
            return False
        self._heroes.enter(agreement)
        ticket = replace(self._ticket, seed=secrets.token_hex(32), resigned=False, resignation=None)
        with player.store.new_match(agreement, ticket) as journal:
            return await self._play(OpenMatch(agreement, journal, ticket))

    def _same_players(self, agreement: Agreement) -> bool:
        last = self._talk.agreement
        return last is not None and all(last.seat_of(each.key) for each in agreement.header.seats)

    async def _play(self, match: OpenMatch) -> bool:
        agreement, journal, ticket, _ = match
        party = self._party
        replica = Replica(agreement, party.me, bytes.fromhex(ticket.seed), ticket.keep_hand)
        referee = replica.referee
        with _saying_how_to_go_on(agreement):
            try:
                session = await self._run_session(match, replica)
            except (CalledOff, FalseStart):
                journal.discard()
                await self._player.runtime.offload(self._heroes.settle)
                raise
            except Stopped:
                await self._player.runtime.offload(self._heroes.settle)
                journal.forget_resume_state()
                raise
        await self._player.runtime.offload(self._heroes.settle)
        # Someone who was cut off at the very end may still need this seat to resume.
        if session.is_exit_in_doubt and not party.terms.local:
            self.notice(
                Advice(
                    "The others may not have heard that you resigned. If they are still waiting, "
                    "open the match again to tell them.",
                    Resume(agreement.match.hex()),
                )
            )
        elif replica.finished or not referee.table.over or party.terms.local:
            journal.forget_resume_state()
        self._muster.played(agreement, referee.table.first)
        self._screen.finished(referee)
        return replica.finished

    async def _run_session(self, match: OpenMatch, replica: Replica) -> Session:
        agreement, journal, ticket, records = match
        runtime, party = self._player.runtime, self._party
        if records is None:
            await await_host(party, self._muster, agreement)
        else:
            await runtime.offload(lambda: replica.restore(each.signed for each in records))
        if ticket.resignation:
            replica.hear_resignation(ticket.resignation)
        elif ticket.resigned:
            replica.resign()
        self._start(match, replica.seat)
        session = Session(
            replica,
            party,
            journal,
            self,
            runtime.reactor,
            runtime.offload,
            resumed=records is not None,
            wait=self._player.wait,
            save_resignation=journal.save_resignation,
        )
        await session.run()
        return session

    def _start(self, match: OpenMatch, seat: int) -> None:
        agreement, party = match.agreement, self._party
        self._talk.agreement = agreement
        if self._audience:
            self._audience.begin(agreement, match.records or ())
        hint = partial(
            Autopilot(self._player.runtime, load_bot("search"), False).choose, agreement.game
        )
        self._seating = Seating(
            agreement,
            seat,
            names_of(agreement),
            match.journal.path,
            party.post,
            self._remarks,
            party.is_host,
            is_underway=bool(match.records),
            say=None if party.terms.local else self._talk.say,
            hint=hint if party.terms.local else None,
        )
        self._screen.started(self._seating)

    def _tell_chat(self, seat: int, text: str) -> None:
        assert self._talk.agreement is not None
        self._screen.chat(seat, players_of(self._talk.agreement)[seat], text)

    # What the muster, the vetting and the session ask of a player.

    def notice(self, text: Notice) -> None:
        self._screen.notice(text)

    async def claim(self, setup: Setup, nonce: bytes) -> Claim | None:
        game = self._party.terms.game
        seats = [1] if self._party.is_host else range(2, setup.seats + 1)
        seat = next((seat for seat in seats if hero_kind(game, setup, seat)), None)
        return await self._heroes.claim(game, setup, seat, nonce) if seat else None

    def career(self) -> Career:
        assert self._talk.agreement is not None
        return self._heroes.career(self._talk.agreement)

    async def vet(self, agreement: Agreement, careers: Mapping[int, Career]) -> str | None:
        offload, heroes = self._player.runtime.offload, agreement.game.heroes
        seat = agreement.seat_of(self._party.me.key)
        assert heroes is not None and seat is not None
        try:
            found = await offload(lambda: verify_careers(agreement, careers))
        except BadCareer as error:
            return str(error)
        stakes = await offload(lambda: heroes.warnings(agreement.setup, seat))
        self._remarks += [*found, *map(Remark, stakes)]
        if not stakes and not any(remark.is_warning for remark in found):
            return None
        remarks, self._remarks = self._remarks, []
        return None if await self._screen.consent(agreement, remarks) else "It was declined."

    def show(self, update: Update) -> None:
        player, prompt = self._player, update.prompt
        if prompt and self._autopilot:
            move_for(self._party, self._autopilot, prompt)
            update = update._replace(prompt=None)
        elif prompt and player.quick_pass and prompt.need.response and [*prompt.moves] == [PASS]:
            self._party.post(Choice(prompt.number, PASS))
            update = update._replace(prompt=None)
        self._screen.show(update)

    def status(self, status: Status) -> None:
        if not self._party.terms.local:
            self._screen.status(status, explain(status, self._seating.names, self._seating.seat))

    def logged(self, records: Sequence[LogRecord]) -> None:
        if self._audience:
            self._audience.extend(records)


@contextmanager
def _saying_how_to_go_on(agreement: Agreement) -> Iterator[None]:
    match = agreement.match.hex()[:8]
    resume = Advice("The match is saved.", Resume(match))
    try:
        yield
    except Stopped as stopped:
        why = f"{stopped} The log is saved as {match}."
        raise Cheated(why, stopped.culprit) if stopped.culprit else Failure(why) from stopped
    except (Paused, StoreError) as paused:
        raise Failure(paused.advice, resume) from paused
    except CancelledError:
        raise Failure("You left the table.", resume) from None
