"""The host's door: who gets a seat, and why the others do not."""

import hmac
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime

from engine.game import Game
from engine.options import Setup
from p2p.identity import Identity
from p2p.net.errors import PeerLeft
from p2p.net.invite import SECRET_SIZE
from p2p.net.link import Link, TLSLink
from p2p.net.messages import Hello, Nonce, Refusal, Welcome
from p2p.net.party import HostParty
from p2p.phrase import commit, safety_phrase
from p2p.wire import PROTOCOL

GREETING_SECONDS = 10
MAX_WAITING = 32
"""Connections without a seat. The oldest makes way, so that idlers cannot block the door."""
MAX_PHRASES = 100
"""Joins by address to one table. Each is a guess at the phrase for someone in the middle."""


class Knock(NamedTuple):
    """Someone who asks for a seat without an invite."""

    name: str
    key: bytes
    phrase: str


class _Refused(Exception):
    pass


class Lobby:
    """`full` fires with the party once every seat is taken. Latecomers are told so."""

    def __init__(
        self,
        clock: IReactorTime,
        me: Identity,
        game: Game[Any],
        setup: Setup,
        approve: Callable[[Knock], Deferred[bool]],
        notify: Callable[[str], None],
    ) -> None:
        self.secret = secrets.token_bytes(SECRET_SIZE)
        self.full: Deferred[HostParty] = Deferred()
        self._clock = clock
        self._me = me
        self._game = game
        self._setup = setup
        self._approve = approve
        self._notify = notify
        self._waiting: list[TLSLink] = []
        self._seated: list[Link] = []
        self._phrases = 0

    def knock(self, link: TLSLink) -> None:
        self._waiting.append(link)
        if len(self._waiting) > MAX_WAITING:
            self._waiting.pop(0).abort()
        greeting = Deferred.fromCoroutine(self._greet(link))
        link.when_lost().addCallback(lambda _: self._forget(link, greeting))

    def close(self) -> None:
        """Turn away everyone who is not part of a party."""
        for link in (*self._waiting, *(() if self.full.called else self._seated)):
            link.close()

    def _forget(self, link: TLSLink, greeting: Deferred[None]) -> None:
        greeting.cancel()
        if link in self._waiting:
            self._waiting.remove(link)
        if link in self._seated and not self.full.called:
            self._seated.remove(link)
            self._notify(f"{link.name} has left.")

    async def _greet(self, link: TLSLink) -> None:
        deadline = self._clock.callLater(GREETING_SECONDS, link.abort)
        try:
            try:
                phrase = await self._identify(link)
            finally:
                if deadline.active():
                    deadline.cancel()
            if phrase and not await self._approve(Knock(link.name, link.key, phrase)):
                raise _Refused("declined")
            self._check_room(link)
        except _Refused as refused:
            link.send(Refusal(str(refused), PROTOCOL, self._game.name, self._game.version))
            link.close()
        except (PeerLeft, CancelledError):
            link.abort()
        else:
            self._seat(link)

    async def _identify(self, link: TLSLink) -> str | None:
        """Hear a guest out. One without an invite gets a safety phrase."""
        hello = await link.expect(Hello)
        link.name = hello.name
        if hello.protocol != PROTOCOL:
            self._tell(f"{link.name} could not join: they have another version of Dealerless.")
            raise _Refused("protocol")
        if hello.secret is not None and not hmac.compare_digest(hello.secret, self.secret):
            self._tell(f"{link.name} could not join: their invite is for another table.")
            raise _Refused("invite")
        if (self._game.name, self._game.version) not in hello.rules:
            self._tell(f"{link.name} could not join: they have another version of the rules.")
            raise _Refused("rules")
        self._check_room(link)
        return None if hello.secret else await self._exchange_nonces(link, hello)

    async def _exchange_nonces(self, link: TLSLink, hello: Hello) -> str:
        self._phrases += 1
        if self._phrases > MAX_PHRASES:
            raise _Refused("declined")
        nonce = secrets.token_bytes(32)
        link.send(Nonce(nonce))
        theirs = (await link.expect(Nonce)).nonce
        if commit(link.key, theirs) != hello.commitment:
            raise _Refused("declined")
        return safety_phrase(self._me.key, link.key, nonce, theirs)

    def _check_room(self, link: Link) -> None:
        if self.full.called:
            raise _Refused("full")
        if link.key in (self._me.key, *(each.key for each in self._seated)):
            raise _Refused("seated")

    def _tell(self, news: str) -> None:
        if not self.full.called:  # strangers must not be able to write on a match's screen
            self._notify(news)

    def _seat(self, link: TLSLink) -> None:
        if link in self._waiting:
            self._waiting.remove(link)
        self._seated.append(link)
        game, setup = self._game, self._setup
        link.send(Welcome(self._me.name, game.name, game.version, setup.options, setup.seats))
        self._notify(f"{link.name} has joined.")
        if len(self._seated) == setup.seats - 1:
            self.full.callback(HostParty(self._me, game, setup, self._seated, self._clock))
