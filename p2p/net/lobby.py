"""The host's door: who gets a seat, and why the others do not."""

import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime

from engine.options import SetupError
from p2p.errors import PeerLeft
from p2p.net.audience import Audience, watching_secret
from p2p.net.framing import FramedLink
from p2p.net.messages import Admitted, Hello, Nonce, Refusal, Welcome
from p2p.net.party import Party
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
    only_to_watch: bool = False


class _Refused(Exception):
    pass


class Lobby:
    """Seats newcomers between matches, and lets those with a seat back in during one."""

    def __init__(
        self,
        clock: IReactorTime,
        party: Party,
        audience: Audience,
        secret: bytes,
        approve: Callable[[Knock], Deferred[bool]],
        notify: Callable[[str], None],
    ) -> None:
        self._secret = secret
        self._audience = audience
        self._clock = clock
        self._party = party
        self._approve = approve
        self._notify = notify
        self._waiting: list[FramedLink] = []
        self._phrases = 0

    def knock(self, link: FramedLink) -> None:
        link.set_seated(False)
        self._waiting.append(link)
        if len(self._waiting) > MAX_WAITING:
            self._waiting.pop(0).abort()
        greeting = Deferred.fromCoroutine(self._greet(link))
        link.when_lost().addCallback(lambda _: self._forget(link, greeting))

    def close(self) -> None:
        for link in self._waiting:
            link.close()

    def _forget(self, link: FramedLink, greeting: Deferred[None] | None = None) -> None:
        if greeting:
            greeting.cancel()
        if link in self._waiting:
            self._waiting.remove(link)

    async def _greet(self, link: FramedLink) -> None:
        game = self._party.terms.game
        deadline = self._clock.callLater(GREETING_SECONDS, link.abort)
        try:
            try:
                hello = await link.expect(Hello)
                self._check_versions(link, hello)
                phrase = (
                    None if hello.resume and not hello.watch else await self._identify(link, hello)
                )
            finally:
                if deadline.active():
                    deadline.cancel()
            if phrase and not await self._approve(Knock(link.name, link.key, phrase, hello.watch)):
                raise _Refused("declined")
            if hello.watch:
                self._check_view(link)
                self._forget(link)
                link.send(Admitted())
                self._audience.admit(link)
                return
            link.send(self._welcome_back(link, hello) if hello.resume else self._welcome(link))
        except _Refused as refused:
            link.send(Refusal(str(refused), PROTOCOL, game.name, game.version))
            link.close()
        except (PeerLeft, CancelledError):
            link.abort()
        else:
            self._forget(link)
            link.set_seated(True)
            self._party.attach(link)

    def _check_versions(self, link: FramedLink, hello: Hello) -> None:
        game = self._party.terms.game
        link.name = hello.name
        if hello.protocol != PROTOCOL:
            self._tell(f"{link.name} could not join: they have another version of Dealerless.")
            raise _Refused("protocol")
        if (game.name, game.version) not in hello.rules:
            self._tell(f"{link.name} could not join: they have another version of the rules.")
            raise _Refused("rules")

    async def _identify(self, link: FramedLink, hello: Hello) -> str | None:
        """Check a newcomer's invite, or else agree on a safety phrase."""
        if hello.secret is not None and not hmac.compare_digest(hello.secret, self._secret):
            if not hmac.compare_digest(hello.secret, watching_secret(self._secret)):
                self._tell(f"{link.name} could not join: their invite is for another table.")
                raise _Refused("invite")
            if not hello.watch:
                raise _Refused("watch-only")
        if hello.watch:
            self._check_view(link)
        else:
            self._check_room(link)
        if hello.secret:
            return None
        self._phrases += 1
        if self._phrases > MAX_PHRASES:
            raise _Refused("declined")
        nonce = secrets.token_bytes(32)
        link.send(Nonce(nonce))
        theirs = (await link.expect(Nonce)).nonce
        if commit(link.key, theirs) != hello.commitment:
            raise _Refused("declined")
        return safety_phrase(self._party.me.key, link.key, nonce, theirs)

    def _check_view(self, link: FramedLink) -> None:
        agreement = self._party.agreement
        if link.key in self._party.present or (agreement and agreement.seat_of(link.key)):
            raise _Refused("seated")
        if not self._audience.has_room_for(link.key):
            raise _Refused("unwatched")

    def _check_room(self, link: FramedLink) -> int:
        """How many would be seated with this newcomer."""
        party = self._party
        game, setup = party.terms[:2]
        present = party.present
        if party.agreement:
            raise _Refused("playing" if party.agreement.seat_of(link.key) else "full")
        if link.key in present:
            raise _Refused("seated")
        seats = max(setup.seats, len(present) + 1)
        try:
            if seats > setup.seats and not party.has_played:
                raise _Refused("full")
            game.set_up(seats, setup.options, cards=setup.cards)
        except SetupError:
            raise _Refused("full") from None
        return seats

    def _welcome(self, link: FramedLink) -> Welcome:
        game, setup, clock, _ = self._party.terms
        seats, name = self._check_room(link), self._party.me.name
        return Welcome(name, game.name, game.version, setup.options, seats, setup.cards, clock)

    def _welcome_back(self, link: FramedLink, hello: Hello) -> Admitted:
        agreement = self._party.agreement
        seat = agreement and agreement.match == hello.resume and agreement.seat_of(link.key)
        if not agreement or not seat or link.key == self._party.me.key:
            raise _Refused("match")
        link.name = agreement.header.seats[seat - 1].name
        return Admitted()

    def _tell(self, news: str) -> None:
        if not self._party.agreement:  # strangers must not be able to write on a match's screen
            self._notify(news)
