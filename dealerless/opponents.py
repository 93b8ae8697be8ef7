"""Bots in the other seats of a match on this machine.

Each has its own key and secret and plays the whole protocol, so the log audits like any other.
"""

import secrets
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from dealerless.failures import Failure
from dealerless.runtime import Runtime
from dealerless.screen import Screen
from dealerless.sitting import Sitting
from engine.bots import find_bot
from engine.game import Game
from engine.options import Setup
from engine.words import fold
from p2p.entries import Record
from p2p.header import Agreement
from p2p.identity import Identity
from p2p.net.errors import PeerLeft
from p2p.net.link import Link, LocalLink
from p2p.net.party import GuestParty, HostParty, Party, Wish


class _Unsaved:
    """A bot keeps no log: its player's holds every entry."""

    path = Path()

    def __init__(self) -> None:
        self.seed = secrets.token_bytes(32)

    def append(self, records: Sequence[Record]) -> None:
        pass

    def forget_secret(self) -> None:
        pass


def _unsaved(agreement: Agreement) -> nullcontext[_Unsaved]:
    return nullcontext(_Unsaved())


class _AlwaysWilling(Screen):
    def __init__(self, party: Party) -> None:
        self._party = party

    def offer_rematch(self) -> bool:
        self._party.post(Wish.PLAY)
        return True


def seat_bots(
    runtime: Runtime, me: Identity, game: Game[Any], setup: Setup, bot_name: str, pause: float
) -> HostParty:
    links: list[Link] = []
    for _ in range(setup.seats - 1):
        identity = Identity(secrets.token_bytes(32), f"{fold(bot_name).capitalize()} bot")
        near, far = LocalLink.pair()
        near.name, near.key = identity.name, identity.key
        far.name, far.key = me.name, me.key
        party = GuestParty(identity, game, setup, [far])
        sitting = Sitting(runtime, _AlwaysWilling(party), _unsaved, find_bot(bot_name), pause)
        runtime.spawn(_sit(sitting, party))
        links.append(near)
    return HostParty(me, game, setup, links, runtime.reactor)


async def _sit(sitting: Sitting, party: Party) -> None:
    with suppress(Failure, PeerLeft):  # the player's own seat says why a match stopped
        await sitting.run(party)
