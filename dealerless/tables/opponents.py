"""Bots in the other seats of a match on this machine.

Each has its own key and secret and plays the whole protocol, so the log audits like any other.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from dealerless.api.bots import load_bot
from dealerless.tables.autopilot import Autopilot, move_for
from dealerless.tables.player import Player
from engine.options import Setup, Sheet
from engine.words import fold
from p2p.errors import CalledOff, NetError
from p2p.fair.hashing import digest
from p2p.identity import MAX_NAME, Identity
from p2p.match.entries import LogRecord, Signed
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import Claim, make_claim
from p2p.match.replica import Replica, Update
from p2p.net.link import LocalLink
from p2p.net.muster import Muster
from p2p.net.party import Party
from p2p.net.session import Session
from p2p.net.vetting import Career, Vetting
from p2p.net.vigil import Status

PAUSE_SECONDS = 0.7
"""Before each move, so that a person can follow them."""


def seat_bots(
    player: Player, party: Party, bots: Sequence[tuple[str, str]], entries: Sequence[Signed] = ()
) -> None:
    """Each bot is a kind and a seed. If the party is in a match, they take it up at its entries."""
    for seat, (kind, seed) in enumerate(bots, 2):
        title = kind.rpartition(":")[2].strip() if ":" in kind else fold(kind).capitalize()
        name = f"{title[: MAX_NAME - 6]} bot" + (f" {seat}" if len(bots) > 1 else "")
        opponent = _Opponent(player, party, seat, name, kind, bytes.fromhex(seed))
        party.spawn(opponent.sit(party.agreement, entries))


class _Opponent:
    """It saves nothing: its player's log has every entry, and their ticket has its seed."""

    def __init__(
        self, player: Player, host: Party, seat: int, name: str, kind: str, seed: bytes
    ) -> None:
        self._runtime = player.runtime
        self._pause = PAUSE_SECONDS if player.screen.is_watched else 0
        self._seat = seat
        self._seed = seed
        self._autopilot = Autopilot(player.runtime, load_bot(kind), hide_time=bool(self._pause))
        self._party = Party(Identity(digest("bot", seed), name), host.terms, is_host=False)
        self._sheet: Sheet | None = None
        self._previous: bytes | None = None
        near, far = LocalLink.pair()
        near.name, near.key = name, self._party.me.key
        far.name, far.key = host.me.name, host.me.key
        host.attach(near)
        self._party.attach(far)

    async def sit(self, resumed: Agreement | None, entries: Sequence[Signed]) -> None:
        party = self._party
        muster = Muster(party, self, self._runtime.reactor)
        with suppress(NetError):  # the player's own seat says why the table stopped
            if resumed:
                await self._play(muster, resumed, entries)
            while True:
                with suppress(CalledOff):
                    agreement = await muster.gather()
                    if agreement and await Vetting(party, muster, self, agreement).run():
                        await self._play(muster, agreement, None)

    async def _play(
        self, muster: Muster, agreement: Agreement, entries: Sequence[Signed] | None
    ) -> None:
        runtime, party, heroes = self._runtime, self._party, agreement.game.heroes
        replica = Replica(agreement, party.me, digest("bot match", self._seed, agreement.match))
        await runtime.offload(lambda: replica.restore(entries or ()))
        resumed = entries is not None
        await Session(replica, party, self, self, runtime.reactor, runtime.offload, resumed).run()
        table = replica.referee.table
        muster.played(agreement, table.first)
        if heroes and (sheet := heroes.sheet_after(table, self._seat)):
            self._sheet, self._previous = sheet, agreement.match

    async def claim(self, setup: Setup, nonce: bytes) -> Claim | None:
        """Its hero lasts as long as the table."""
        me = self._party.me
        if hero_kind(self._party.terms.game, setup, self._seat) is None:
            return None
        hero = Identity(digest("bot hero", self._seed), me.name)
        return make_claim(hero, self._sheet, self._previous, me.key, nonce)

    def show(self, update: Update) -> None:
        if update.prompt:
            pause = 0 if 1 in update.table.gone else self._pause
            move_for(self._party, self._autopilot, update.prompt, pause)

    def career(self) -> Career:
        return None

    async def vet(self, agreement: Agreement, careers: Mapping[int, Career]) -> str | None:
        return None

    def append(self, records: Sequence[LogRecord]) -> None:
        pass

    def logged(self, records: Sequence[LogRecord]) -> None:
        pass

    def notice(self, text: str) -> None:
        pass

    def status(self, status: Status) -> None:
        pass
