"""A bot that this program runs in another seat.

It has its own key and secret and plays the whole protocol as a guest, so the log audits like any
other. It saves nothing: its holder's log has every entry, and their secrets have its seed.
"""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from dealerless.api.bots import load_bot
from dealerless.rooms.autopilot import Autopilot
from dealerless.rooms.player import Player
from engine.options import Sheet
from p2p.errors import NetError
from p2p.fair.hashing import digest
from p2p.identity import Identity
from p2p.match.entries import LogRecord
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import make_claim
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.driver import RoomDriver
from p2p.net.link import Link
from p2p.room.bots import bot_identity, declared_name
from p2p.room.careers import within_limit
from p2p.room.commands import PlayMove
from p2p.room.context import Participant
from p2p.room.guest import GuestRoom
from p2p.room.inputs import HeroChosen, Input, LogOpened, PlayersAccepted
from p2p.room.outputs import (
    ChooseHero,
    Knock,
    OpenLog,
    Question,
    Save,
    Show,
    ShowEnd,
    ShowMatch,
    ShowUpdate,
    StartBot,
)

PAUSE_SECONDS = 0.7
"""Before each move, so that a person can follow them."""


@dataclass
class _BotHero:
    """It lasts as long as the bot stays in the room."""

    identity: Identity
    kind: str
    sheet: Sheet | None = None
    matches: list[bytes] = field(default_factory=list)


class BotSession:
    _agreement: Agreement

    def __init__(
        self,
        holder: Player,
        bot: StartBot,
        is_local: bool,
        connect: Callable[[Identity, Sequence[bytes]], Awaitable[Link]],
    ) -> None:
        self._holder = holder
        self._seed = bot.seed
        self._is_local = is_local
        self._connect = connect
        self._me = bot_identity(bot.seed, bot.name)
        self._pause = PAUSE_SECONDS if holder.screen.is_watched else 0
        hide_time = bool(self._pause) or not is_local
        self._autopilot = Autopilot(holder.runtime, load_bot(bot.bot), hide_time)
        self._hero: _BotHero | None = None
        room = GuestRoom(
            Participant(self._me, declared_name(bot.bot), stays=True, held_by=holder.me.key)
        )
        self._driver = RoomDriver(room, self, holder.runtime.reactor, holder.runtime.offload)

    async def run(self, resumed: LogOpened | None = None) -> None:
        """Play until the room closes. `resumed` is the holder's log, with all that it signed."""
        with suppress(NetError):  # the holder's own seat says why the room closed
            await self._driver.run(resumed and self._open(resumed.agreement, resumed.records))

    def save(self, output: Save) -> Input | None:
        return self._open(output.agreement) if isinstance(output, OpenLog) else None

    async def ask(self, question: Question) -> Input:
        assert not isinstance(question, Knock)
        if isinstance(question, ChooseHero):
            return await self._holder.runtime.offload(lambda: self._claim(question))
        return PlayersAccepted(question.attempt)  # its holder checks the careers

    def show(self, output: Show) -> None:
        if isinstance(output, ShowMatch):
            self._agreement = output.agreement
        elif isinstance(output, ShowUpdate) and output.update.prompt:
            self._driver.spawn(self._move(output.update))
        elif isinstance(output, ShowEnd) and not output.problem:
            self._keep_outcome(output.referee)

    async def dial(self, keys: Sequence[bytes]) -> Link:
        return await self._connect(self._me, keys)

    def start_bot(self, bot: StartBot) -> None:
        raise AssertionError("only a host starts bots")

    def _open(self, agreement: Agreement, records: Sequence[LogRecord] = ()) -> LogOpened:
        return LogOpened(agreement, records, digest("bot match", self._seed, agreement.match))

    async def _move(self, update: Update) -> None:
        assert update.prompt is not None
        seats = enumerate(self._agreement.header.seats, 1)
        people = [number for number, seat in seats if not (seat.bot and seat.held_by)]
        pause = 0 if people and set(people) <= set(update.table.gone) else self._pause
        move = await self._autopilot.choose(self._agreement.game, update.prompt, pause)
        self._driver.post(PlayMove(update.prompt.number, move))

    def _claim(self, ask: ChooseHero) -> HeroChosen:
        if (kind := hero_kind(ask.game, ask.setup, ask.seat)) is None:
            return HeroChosen(ask.attempt, None)
        if self._hero is None or self._hero.kind != kind:
            self._hero = _BotHero(Identity(secrets.token_bytes(32), self._me.name), kind)
        hero, store = self._hero, self._holder.store
        previous = hero.matches[-1] if hero.matches else None
        claim = make_claim(hero.identity, hero.sheet, previous, self._me.key, ask.nonce)
        logs = (store.read(store.log_path(match.hex())) for match in hero.matches)
        return HeroChosen(ask.attempt, claim, () if self._is_local else within_limit(logs))

    def _keep_outcome(self, referee: Referee) -> None:
        agreement, hero = referee.agreement, self._hero
        seat = agreement.seat_of(self._me.key)
        if hero and seat and agreement.game.heroes and agreement.header.seats[seat - 1].hero:
            hero.sheet = agreement.game.heroes.sheet_after(referee.table, seat) or hero.sheet
            hero.matches.append(agreement.match)
