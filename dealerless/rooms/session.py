"""One player's time in a room: what its state machine asks for is done here."""

from collections.abc import Awaitable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, assert_never

from twisted.internet.defer import CancelledError, Deferred, succeed

from dealerless.api.bots import load_bot
from dealerless.decks.grown import grown_terms
from dealerless.failures import Failure
from dealerless.pace.pacer import Pacer
from dealerless.reports import Remark, names_of, players_of
from dealerless.rooms.autopilot import Autopilot
from dealerless.rooms.bot_session import BotSession
from dealerless.rooms.hero_manager import HeroManager
from dealerless.rooms.player import LendingRoom, LinkSettings, Player, SeatLender
from dealerless.rooms.storage import MatchStorage
from dealerless.screens.base import (
    ChatLine,
    LinkCommand,
    RoomView,
    ScreenCommand,
    Seating,
    SetAuto,
    ShareLink,
)
from dealerless.screens.wording import describe_holders, explain_status
from dealerless.store.careers import verify_careers
from dealerless.store.files import StoreError
from dealerless.store.journal import ResumeState
from dealerless.store.people import Acquaintances
from engine.game import Prompt
from engine.moves import PASS
from p2p.advice import Advice, Problem, Resume
from p2p.errors import Left
from p2p.identity import Identity
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.driver import RoomDriver
from p2p.net.link import Link, LocalLink
from p2p.room.commands import ChooseGame, PlayMove
from p2p.room.inputs import (
    HeroChosen,
    Input,
    KnockAnswered,
    LogOpened,
    MatchDeclined,
    PlayersAccepted,
)
from p2p.room.outputs import (
    CheckPlayers,
    ChooseHero,
    Knock,
    Question,
    Save,
    Show,
    ShowChat,
    ShowClock,
    ShowEnd,
    ShowMatch,
    ShowNotice,
    ShowPhrase,
    ShowRefusal,
    ShowRoom,
    ShowStatus,
    ShowUpdate,
    StartBot,
)
from p2p.room.room import Room
from p2p.routes.iroh import parse_route
from replays.career import BadCareer


class RoomSession(ExitStack):
    """It joins a room to the player's screen, data folder, heroes and bots, until it is closed.

    `place` says where the room is: it has settings if we host, addresses if we are a guest, and
    neither for a match on this machine, or for a seat that goes wherever its lender does.
    """

    _seating: Seating

    def __init__(
        self, player: Player, room: Room[Any], place: ResumeState, secret: bytes | None = None
    ) -> None:
        """`secret` is that of the invite that a guest came by."""
        super().__init__()
        self._player = player
        self._screen = player.screen
        self._offload = player.runtime.offload
        self._is_local = not (place.hosting or place.addresses or player.lending_room)
        self.driver = RoomDriver(room, self, player.runtime.reactor, self._offload)
        self.heroes = self.enter_context(HeroManager(player, self._is_local))
        self.storage = MatchStorage(player.store, player.me.key, self.heroes, place)
        self.callback(self.storage.close)
        self.view: RoomView | None = None
        self._autopilot = player.bot and Autopilot(player.runtime, player.bot, not self._is_local)
        self._pacer = Pacer(player.screen, player.runtime.reactor, self.driver.post)
        self.callback(self._pacer.stop)
        self._remarks: list[Remark] = []
        self._introduced: set[bytes] = set()
        self.for_lent_seats = LendingRoom(
            player.me, lambda: self.view, self.storage.log_paths, secret, self._connect_held_seat
        )
        self._lender: SeatLender | None = None
        self._has_closed = False

    async def run(self, resumed: LogOpened | None = None) -> None:
        """Until the room closes or the player leaves it."""
        self._screen.entered(self._submit)
        try:
            await self._lend_from_the_start(resumed)
            await self.driver.run(resumed)
        except (StoreError, CancelledError) as error:
            if (agreement := self.storage.resumable) is None:
                raise
            saved = "The match is saved.", Resume(agreement.match.hex())
            if isinstance(error, StoreError):
                raise Failure(error.advice, *saved) from error
            raise Left("You left the table.", *saved) from None
        finally:
            self._has_closed = True
            if self._lender:
                await self._lender.close()

    def _submit(self, command: ScreenCommand) -> Awaitable[None]:
        if self._pacer.takes(command) or isinstance(command, SetAuto):
            return succeed(None)
        if isinstance(command, LinkCommand):
            return self._player.runtime.spawn(self._obey(command))
        return self.driver.submit(command)

    def save(self, output: Save) -> Input | None:
        return self.storage.save(output)

    async def dial(self, keys: Sequence[bytes]) -> Link:
        if room := self._player.lending_room:
            return await room.connect(self._player.me, keys)
        addresses = list(map(parse_route, self.storage.template.addresses))
        return await self._player.network.dial(self._player.me, addresses, keys)

    def start_bot(self, bot: StartBot, resumed: LogOpened | None = None) -> None:
        """It is a guest like any other, of our own room or else of the one that we are in."""
        self.storage.add_bot(bot.bot, bot.seed)
        session = BotSession(self._player, bot, self._is_local, self._connect_held_seat)
        self.driver.spawn(session.run(resumed))

    async def _connect_held_seat(self, held: Identity, keys: Sequence[bytes]) -> Link:
        if self._has_closed:  # that seat is about to be stopped, and need not hear of a failure
            await Deferred[None]()
        self._player.holds.add(held.key)
        if addresses := list(map(parse_route, self.storage.template.addresses)):
            return await self._player.network.dial(held, addresses, keys)
        ours, theirs = LocalLink.pair(self._player.me.key, held.key)
        self.driver.attach(ours)
        return theirs

    # Lending seats.

    async def _lend_from_the_start(self, resumed: LogOpened | None) -> None:
        """A resumed match brings back the link that its browser guests came by."""
        seats, me = resumed.agreement.header.seats if resumed else (), self._player.me.key
        has_lent = any(seat.held_by == me and not seat.bot for seat in seats)
        if has_lent or self._player.link.is_wanted:
            try:
                await self._get_lender().open(self._link_settings, as_before=has_lent)
            except Problem as problem:
                if self._player.link.is_wanted:
                    raise
                self._screen.notice(Advice("Your link for browsers is shut.", problem.advice))

    async def _obey(self, command: LinkCommand) -> None:
        try:
            lender = self._get_lender()
            is_shared = isinstance(command, ShareLink)
            await (lender.open(self._link_settings) if is_shared else lender.revoke())
        except Problem as problem:
            self._screen.refused(problem.advice)

    @property
    def _link_settings(self) -> LinkSettings:
        settings, hosting = self._player.link, self.storage.template.hosting
        return settings._replace(listen=hosting.listen) if hosting else settings

    def _get_lender(self) -> SeatLender:
        if self._is_local or not self._player.new_lender or (self.view and not self.view.me):
            raise Failure("Only someone who can play in a room of friends can lend seats in it.")
        self._lender = self._lender or self._player.new_lender(self._player, self.for_lent_seats)
        return self._lender

    # Questions.

    async def ask(self, question: Question) -> Input:
        match question:
            case Knock():
                return KnockAnswered(question.peer, await self._approve(question))
            case ChooseHero():
                return await self._choose_hero(question)
            case CheckPlayers():
                return await self._check_players(question)
            case _:
                assert_never(question)

    async def _approve(self, knock: Knock) -> bool:
        if (hosting := self.storage.template.hosting) and hosting.is_open:
            self._screen.safety_phrase(knock.phrase)
            return True
        known = await self._acquaintances()
        return await self._screen.approve(knock, known.warning(knock.name, knock.peer.key))

    async def _choose_hero(self, ask: ChooseHero) -> Input:
        try:
            claim = await self.heroes.claim(ask.game, ask.setup, ask.seat, ask.nonce)
            career = (
                () if self._is_local else await self._offload(partial(self.heroes.career, claim))
            )
        except Problem as problem:
            is_named_badly = self._player.hero and not self.storage.log_paths
            if is_named_badly or not self._player.stays:
                raise
            self._screen.refused(problem.advice)
            return MatchDeclined(ask.attempt, problem.advice.sentences)
        return HeroChosen(ask.attempt, claim, career)

    async def _check_players(self, ask: CheckPlayers) -> Input:
        agreement, heroes = ask.agreement, ask.agreement.game.heroes
        keys = {seat.key for seat in agreement.header.seats}
        remarks = []
        if not self._is_local and not keys <= self._introduced:
            remarks += (await self._acquaintances()).introduce(agreement)
        found = []
        for seat, career in sorted(ask.careers.items()):
            try:
                found += await self._offload(partial(verify_careers, agreement, {seat: career}))
            except BadCareer as error:
                return MatchDeclined(ask.attempt, str(error), seat)
        if advice := agreement.game.advice(agreement.setup):
            remarks.append(Remark(advice))
        if heroes and (own := agreement.seat_of(self._player.me.key)):
            stakes = await self._offload(partial(heroes.warnings, agreement.setup, own))
            if stakes or any(remark.is_warning for remark in found):
                remarks += [*found, *map(Remark, stakes)]
                self._remarks = []
                if await self._screen.consent(agreement, remarks):
                    return PlayersAccepted(ask.attempt)
                return MatchDeclined(ask.attempt, "It was declined.")
        self._remarks = remarks + found
        return PlayersAccepted(ask.attempt)

    async def _acquaintances(self) -> Acquaintances:
        return await self._offload(partial(Acquaintances, self._player.store, self._player.me.key))

    # The screen.

    def show(self, output: Show) -> None:
        screen = self._screen
        if isinstance(output, ShowEnd):
            self._pacer.stop()
        match output:
            case ShowRoom(state, is_connected):
                self.view = RoomView(state, self._player.me.key, is_connected, self._is_local)
                screen.room(self.view)
            case ShowMatch(agreement, seat, is_underway):
                self._start_match(agreement, seat, is_underway)
            case ShowUpdate(update):
                self._show_update(update)
            case ShowClock(deadline):
                screen.clock(deadline)
            case ShowStatus(status):
                screen.status(status, explain_status(status, self._seating))
            case ShowEnd(referee, None):
                screen.finished(referee)
                self._keep_grown_deck(referee)
            case ShowEnd(_, problem):
                assert problem is not None
                screen.stopped(problem)
            case ShowChat(key, name, text):
                screen.chat(self._chat_line(key, name, text))
            case ShowPhrase(phrase):
                screen.safety_phrase(phrase)
            case ShowNotice(notice):
                screen.notice(notice)
            case ShowRefusal(reason):
                screen.refused(reason)
            case _:
                assert_never(output)

    def _keep_grown_deck(self, referee: Referee) -> None:
        view = self.view
        if view and view.is_host and (terms := grown_terms(view.state.terms, referee)):
            self.driver.post(ChooseGame(terms))

    def _start_match(self, agreement: Agreement, seat: int | None, is_underway: bool) -> None:
        self._introduced |= {each.key for each in agreement.header.seats}
        hints = Autopilot(self._player.runtime, load_bot("search"), hide_time=False)
        gives_hints = self._is_local and agreement.game.has_bots
        remarks, self._remarks = self._remarks, []
        self._seating = Seating(
            agreement,
            seat,
            names_of(agreement),
            self.storage.log_paths[agreement.match],
            [*remarks, *map(Remark, describe_holders(agreement))],
            is_host=not (self.storage.template.addresses or self._player.lending_room),
            is_underway=is_underway,
            hint=partial(hints.choose, agreement.game) if gives_hints else None,
        )
        self._screen.started(self._seating)
        is_person = self._screen.is_watched and not self._player.bot
        self._pacer.start(
            agreement.game, agreement.setup, seat if is_person else None, self._is_local
        )

    def _show_update(self, update: Update) -> None:
        prompt, is_quick = update.prompt, self._player.quick_pass
        if prompt and self._autopilot and self._seating.agreement.game.has_bots:
            self.driver.spawn(self._let_bot_move(self._autopilot, prompt))
            update = update._replace(prompt=None)
        elif prompt and is_quick and prompt.need.response and [*prompt.moves] == [PASS]:
            self.driver.post(PlayMove(prompt.number, PASS))
            update = update._replace(prompt=None)
        self._pacer.show(update)

    async def _let_bot_move(self, autopilot: Autopilot, prompt: Prompt[Any]) -> None:
        move = await autopilot.choose(self._seating.agreement.game, prompt)
        self.driver.post(PlayMove(prompt.number, move))

    def _chat_line(self, key: bytes, name: str, text: str) -> ChatLine:
        """During a match, a player's name is the signed one, not the host's word for it."""
        view = self.view
        if view and view.state.attendance and self.storage.log_paths:
            agreement = self._seating.agreement
            if seat := agreement.seat_of(key):
                return ChatLine(key, players_of(agreement)[seat], text, seat)
        return ChatLine(key, view.name_of(key) if view and view.state.person(key) else name, text)
