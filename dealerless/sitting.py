"""One player's time at a table: a match, and as many rematches as everyone wants."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom
from typing import Protocol

from twisted.internet.defer import CancelledError

from dealerless.failures import Failure
from dealerless.reports import names_of
from dealerless.runtime import Runtime
from dealerless.screen import Screen, Seating
from engine.bots import Bot
from engine.moves import PASS, Move
from p2p.header import Agreement
from p2p.net.errors import PeerLeft
from p2p.net.party import Party, Wish, next_first
from p2p.net.session import Choice, Outbox, Session, Stopped
from p2p.referee import Referee
from p2p.replica import Replica, Update


class MatchFiles(Outbox, Protocol):
    path: Path
    seed: bytes

    def forget_secret(self) -> None: ...


@dataclass
class Sitting:
    runtime: Runtime
    screen: Screen
    new_journal: Callable[[Agreement], AbstractContextManager[MatchFiles]]
    bot: Bot | None = None
    bot_pause: float = 0
    """Seconds before each of a bot's moves, so that a person can follow them."""
    quick_pass: bool = False
    keep_hand: bool = False

    async def run(self, party: Party) -> None:
        try:
            party.post(Wish.PLAY)
            agreement = await party.agree(None)
            while agreement:
                referee = await self._play(party, agreement)
                if referee.due or not self.screen.offer_rematch():
                    break
                try:
                    first = next_first(agreement, referee.table.first)
                    agreement = await party.agree(first, self._tell_offer)
                except PeerLeft:
                    self.screen.notice("The other side has left the table.")
                    break
        finally:
            await party.close()

    def _tell_offer(self, name: str) -> None:
        self.screen.notice(f"{name} wants a rematch.")

    async def _play(self, party: Party, agreement: Agreement) -> Referee:
        with self.new_journal(agreement) as journal, _saying_where_it_is(agreement):
            replica = Replica(agreement, party.me, journal.seed, self.keep_hand)
            names = names_of(agreement)
            self.screen.started(Seating(agreement, replica.seat, names, journal.path, party.post))
            runtime = self.runtime
            await Session(
                replica,
                party,
                journal,
                lambda update: self._show(party, update),
                runtime.reactor,
                runtime.offload,
            ).run()
            journal.forget_secret()
        self.screen.finished(replica.referee)
        return replica.referee

    def _show(self, party: Party, update: Update) -> None:
        prompt = update.prompt
        move: Move | None = None
        if prompt and self.bot:
            move = self.bot(party.game, prompt, SystemRandom())
        elif prompt and self.quick_pass and list(prompt.moves) == [PASS]:
            move = PASS
        if prompt and move:
            # The pause depends on public facts alone, so it says nothing about the hand.
            pause = 0 if prompt.need.response else self.bot_pause
            self.runtime.reactor.callLater(pause, party.post, Choice(prompt.number, move))
            update = update._replace(prompt=None)
        self.screen.show(update)


@contextmanager
def _saying_where_it_is(agreement: Agreement) -> Iterator[None]:
    saved = f"The match so far is saved as {agreement.match.hex()[:8]}."
    try:
        yield
    except Stopped as stopped:
        raise Failure(f"{stopped} {saved}") from stopped
    except CancelledError:
        raise Failure(f"You left the table. {saved}") from None
