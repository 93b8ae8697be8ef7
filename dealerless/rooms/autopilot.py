"""Running a bot for a seat, so that the time it takes says nothing about its hand."""

from functools import partial
from random import SystemRandom
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from dealerless.runtime import Runtime
from engine.bots import BOTS, Bot
from engine.bots.search import search
from engine.game import Game, Prompt
from engine.moves import Move

SEARCH_SECONDS = 0.25
"""Also the longest that a move by someone's own bot is held back."""
QUICK_SECONDS = 0.003
"""Several times what `random` and `greedy` need."""
_SEARCH_SHARE = 0.8
"""Of its time. The rest is for the playouts that are under way when it stops."""


class Autopilot:
    """One seat's bot. With `hide_time`, each move takes a time that is fixed before it thinks."""

    def __init__(self, runtime: Runtime, bot: Bot, hide_time: bool) -> None:
        self._runtime = runtime
        self._bot = bot
        self._hide_time = hide_time
        self._allowance = QUICK_SECONDS

    async def choose(self, game: Game[Any], prompt: Prompt[Any], pause: float = 0) -> Move:
        """The bot's move, worked out off the reactor's thread. A pause lets a person follow it."""
        clock, bot = self._runtime.reactor, self._bot
        seconds, start = self._seconds_for(prompt, pause), clock.seconds()
        if bot is search and seconds:
            limit = _SEARCH_SHARE * seconds
            bot = partial(search, time_used=lambda: (clock.seconds() - start) / limit)

        def think() -> tuple[Move, float]:
            began = clock.seconds()
            return bot(game, prompt, SystemRandom()), clock.seconds() - began

        timer: Deferred[None] = deferLater(clock, seconds)
        move, took = await self._runtime.offload(think)
        if self._bot not in BOTS.values() and took > self._allowance:
            # Someone's own bot cannot be stopped. Doubling keeps its overruns few.
            self._allowance = min(2 * took, SEARCH_SECONDS)
        await timer
        return move

    def _seconds_for(self, prompt: Prompt[Any], pause: float) -> float:
        """It depends on public facts alone: the kind of decision, and whether any card is held."""
        share = 0.5 if prompt.need.response else 1
        if not (self._hide_time and prompt.hand):
            return share * pause
        needed = share * SEARCH_SECONDS if self._bot is search else self._allowance
        return max(share * pause, needed)
