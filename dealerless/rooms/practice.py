"""A practice match: the plain dealer and bots behind a screen, with no room and nothing saved."""

import secrets
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import Any

from msgspec.structs import replace
from twisted.internet.defer import CancelledError, Deferred, DeferredQueue, succeed

from dealerless.api.bots import load_bot
from dealerless.pace.pacer import Pacer
from dealerless.practice import PracticeStart
from dealerless.reports import Remark, names_of
from dealerless.rooms import bot_session
from dealerless.rooms.autopilot import Autopilot
from dealerless.rooms.player import Player
from dealerless.screens.base import RoomView, ScreenCommand, Seating
from engine.bots.imagining import World
from engine.game import Prompt
from engine.moves import PASS
from p2p.errors import Left
from p2p.match.replica import Update
from p2p.room.bots import declared_name
from p2p.room.commands import ChooseGame, CloseRoom, Leave, PlayMove, ResignMatch, StartMatch
from p2p.room.state import MatchTerms, Person, Phase, RoomState


async def practise(player: Player, start: PracticeStart, against: str) -> None:
    """Until the player leaves, or for one match if they do not stay."""
    await _Practice(player, start, against).run()


class _Practice:
    def __init__(self, player: Player, start: PracticeStart, against: str) -> None:
        self._player, self._screen, self._start = player, player.screen, start
        self._seat, self._bot_name = start.choice.prompt.need.seat, declared_name(against)
        self._logged = start.referee.agreement
        self._game, self._terms = (
            self._logged.game,
            MatchTerms.of(self._logged.game, self._logged.setup),
        )
        self._bots = Autopilot(player.runtime, load_bot(against), self._screen.is_watched)
        self._own_bot = player.bot and Autopilot(player.runtime, player.bot, hide_time=False)
        self._inbox: DeferredQueue[ScreenCommand] = DeferredQueue()
        self._pacer = Pacer(self._screen, player.runtime.reactor, self._inbox.put)
        self._thinking: Deferred[None] | None = None
        self._due: Prompt[Any] | None = None
        self._tries = 0

    async def run(self) -> None:
        self._screen.entered(self._post)
        try:
            self._begin()
            while self._due or self._player.stays:
                if isinstance(command := await self._inbox.get(), Leave | CloseRoom):
                    break
                self._obey(command)
            if self._due and not self._player.stays:
                raise Left("You left the practice match.")
        finally:
            self._pacer.stop()
            self._stop_thinking()

    def _post(self, command: ScreenCommand) -> Awaitable[None]:
        if not self._pacer.takes(command):
            self._player.runtime.reactor.callLater(0, self._inbox.put, command)
        return succeed(None)

    def _obey(self, command: ScreenCommand) -> None:
        match command:
            case PlayMove(number, move):
                if self._due and self._due.number == number:  # or else it was overtaken
                    self._dealer.play(self._match, self._due, move)
                    self._go_on()
            case ResignMatch() if self._due and self._seat not in self._match.table.gone:
                self._match.resign(self._seat)
                self._go_on()
            case StartMatch():
                self._begin()
            case ChooseGame(terms) if terms == self._terms:
                pass
            case _:
                self._screen.refused("In practice you can only play, start again or leave.")

    def _begin(self) -> None:
        """Each try deals afresh whatever the seat could not see."""
        referee, choice = self._start
        self._tries += 1
        self._match, self._dealer = World(self._game, choice.prompt, SystemRandom()).deal()
        self._show_room(Phase.PLAYING)
        self._screen.started(self._new_seating())
        is_person = self._screen.is_watched and not self._own_bot
        self._pacer.start(self._game, self._logged.setup, self._seat if is_person else None, True)
        story, known = referee.news[: choice.event], referee.dealer.shown[self._seat]
        self._screen.show(Update(story, choice.prompt.table, known, None, self._seat))
        self._go_on()

    def _go_on(self) -> None:
        self._stop_thinking()
        match, seat = self._match, self._seat
        due = self._due = self._dealer.next_prompt(match)
        asked = due if due and due.need.seat == seat and not self._own_bot else None
        if asked and self._player.quick_pass and asked.need.response and [*asked.moves] == [PASS]:
            self._post(PlayMove(asked.number, PASS))
            asked = None
        known, waiting_for = self._dealer.knowledge(match, seat), due.need.seat if due else None
        self._pacer.show(
            Update(match.table.take_news(), match.table.copy(), known, asked, waiting_for)
        )
        if due is None:
            self._pacer.stop()
            self._show_room(Phase.BETWEEN)
            self._screen.practice_ended(match)
        elif due.need.seat != seat:
            is_followed = self._screen.is_watched and seat not in match.table.gone
            self._let_move(self._bots, due, bot_session.PAUSE_SECONDS * is_followed)
        elif self._own_bot:
            self._let_move(self._own_bot, due, 0)

    def _let_move(self, bot: Autopilot, prompt: Prompt[Any], pause: float) -> None:
        async def think() -> None:
            with suppress(CancelledError):
                move = await bot.choose(self._game, prompt, pause)
                self._thinking = None
                self._inbox.put(PlayMove(prompt.number, move))

        self._thinking = self._player.runtime.spawn(think())

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()

    def _new_seating(self) -> Seating:
        """The log's own terms and names, as a match on this machine with an id of its own."""
        logged, turn = self._logged, self._start.choice.prompt.table.turns
        seats = tuple(
            replace(it, bot=None if number == self._seat else self._bot_name, held_by=None)
            for number, it in enumerate(logged.header.seats, 1)
        )
        header = replace(logged.header, seats=seats, local=True, clock=None)
        names = names_of(logged)
        remark = (
            f"Practice as {names[self._seat]}, from {f'turn {turn}' if turn else 'the start'}. "
            f"{'Bots play the other seats. ' * (len(seats) > 1)}"
            "What you could not see is dealt afresh, and nothing is saved."
        )
        hints = Autopilot(self._player.runtime, load_bot("search"), hide_time=False)
        return Seating(
            logged._replace(header=header, match=secrets.token_bytes(32)),
            self._seat,
            names,
            None,
            [Remark(remark)],
            is_host=True,
            is_underway=True,
            hint=partial(hints.choose, self._game),
        )

    def _show_room(self, phase: Phase) -> None:
        me = self._player.me
        people = tuple(
            Person(me.name, me.key, seat=number)
            if number == self._seat
            else Person(it.name, it.nonce, seat=number, bot=self._bot_name, held_by=me.key)
            for number, it in enumerate(self._logged.header.seats, 1)
        )
        state = RoomState(me.key, phase, self._terms, 0, self._tries, False, people)
        self._screen.room(RoomView(state, me.key, is_local=True, is_practice=True))
