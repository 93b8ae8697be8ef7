"""Moves that are made for a seat: a bot's, and passes when there is nothing else to do."""

from random import SystemRandom
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from dealerless.runtime import Runtime
from engine.bots import Bot
from engine.game import Game, Prompt
from engine.moves import Move
from p2p.net.party import Party
from p2p.net.session import Choice


async def think(runtime: Runtime, bot: Bot, game: Game[Any], prompt: Prompt[Any]) -> Move:
    """Off the reactor's thread, since a bot may search."""
    return await runtime.offload(lambda: bot(game, prompt, SystemRandom()))


def move_for(
    runtime: Runtime, party: Party, bot: Bot, prompt: Prompt[Any], pause: float = 0
) -> None:
    """The pause covers the thinking, so that its length says nothing about the hand."""

    async def move() -> None:
        seconds = pause / 2 if prompt.need.response else pause
        paused: Deferred[None] = deferLater(runtime.reactor, seconds)
        choice = Choice(prompt.number, await think(runtime, bot, party.terms.game, prompt))
        await paused
        party.post(choice)

    party.spawn(move())
