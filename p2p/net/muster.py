"""Between matches: who is at the table, what they want to play, and the header that says so."""

import secrets
from collections import Counter
from typing import NamedTuple, Protocol

from msgspec.structs import replace
from twisted.internet.interfaces import IReactorTime

from engine.options import Setup, SetupError, Value
from engine.words import listed
from p2p.errors import CalledOff, NetError, PeerLeft
from p2p.match.formats import LOG_FORMAT
from p2p.match.header import (
    Agreement,
    BadHeader,
    Header,
    HeaderHost,
    HeaderSeat,
    hero_kind,
    read_claim,
    read_header,
    sign_header,
)
from p2p.match.hero import Claim
from p2p.net.link import Link, Lost
from p2p.net.messages import MAX_REASON, CallOff, Ready, Roster, Start, Wants
from p2p.net.party import Arrived, Party, Wish, departure

MAX_WISHES = 100
"""From one guest before a match. Each is passed on to everyone."""


class Play(NamedTuple):
    """A player's wish for a match, with any options that differ from the last one's."""

    changes: dict[str, Value]


class Steward(Protocol):
    """One player's side of getting a match started."""

    def notice(self, text: str) -> None: ...

    async def claim(self, setup: Setup, nonce: bytes) -> Claim | None:
        """The hero to bring, if the match takes one."""


class Muster:
    """A match is proposed once everyone at the table wants the same one."""

    def __init__(self, party: Party, steward: Steward, clock: IReactorTime) -> None:
        self._party = party
        self._steward = steward
        self._clock = clock
        self._ready: dict[Link | None, Ready] = {}
        self._wishes: Counter[Link] = Counter()
        self._last: tuple[Agreement, int] | None = None
        self._hosts_wish: dict[str, Value] = {}

    def played(self, agreement: Agreement, first: int) -> None:
        self._last = (agreement, first)
        self._party.has_played = True
        self._party.terms = self._party.terms._replace(setup=agreement.setup)

    async def gather(self) -> Agreement | None:
        """Nothing if our player leaves instead. Raises `NetError` if too few others stay."""
        party = self._party
        party.agreement = None
        if self._last and self._last[0].setup.seats > 1 and not party.links:
            raise PeerLeft("Everyone else has left the table.")
        while party.agreement is None:
            source, item = await party.inbox.get()
            if item is Wish.LEAVE:
                return None
            await self.hear(source, item)
            if party.is_host:
                party.agreement = self._propose()
            elif isinstance(item, Start) and None in self._ready:
                party.agreement = self._check(item)
        self._ready.clear()
        self._wishes.clear()
        return party.agreement

    async def hear(self, source: Link | None, item: object) -> None:
        party = self._party
        match item:
            case Exception():
                raise item
            case Play(changes):
                followed = {} if self._last else self._hosts_wish
                await self._get_ready(party.terms.setup.options | followed | changes)
            case Ready() if party.is_host and source in party.links:
                self._ready[source] = item
                self._wishes[source] += 1
                if self._wishes[source] > MAX_WISHES:
                    source.abort("sent messages too quickly")
                elif not party.terms.local:
                    party.send(Wants(source.name, item.options), but_not_to=source)
                    self._tell_wish(source.name, item.options)
            case Arrived() if party.is_host and source:
                self._tell_roster(f"{source.name} has joined.")
                if self._last and (own := self._ready.get(None)):
                    source.send(Wants(party.me.name, own.options))
            case Lost() if source and party.detach(source):
                self._ready.pop(source, None)
                self._wishes.pop(source, None)
                if not party.is_host or party.terms.local or (self._last and not party.links):
                    raise departure(source)
                self._tell_roster(f"{source.name} has left.")
            case Wants(_, options) if party.terms.local:  # bots play whatever their player wants
                await self._get_ready(options)
            case Wants(name, options) if not party.is_host:
                self._tell_wish(name, options)
                if source and name == source.name and not self._last:
                    await self._follow(name, options)
            case Roster(names) if not party.is_host and party.terms.game.seats[-1] > 2:
                self._steward.notice(self._seated(names))
            case CallOff(reason) if not party.is_host and None in self._ready:
                raise CalledOff(reason)

    async def _get_ready(self, options: dict[str, Value]) -> None:
        party, nonce = self._party, secrets.token_bytes(32)
        setup = replace(party.terms.setup, options=options)
        ready = self._ready[None] = Ready(nonce, options, await self._steward.claim(setup, nonce))
        party.send(Wants(party.me.name, options) if party.is_host else ready)

    async def _follow(self, name: str, options: dict[str, Value]) -> None:
        """Someone who joins between matches is offered no sequels, so they take the host's."""
        wanted = self._party.terms.setup.options | self._hosts_wish
        if options != wanted and (sequel := self._sequel_with(options)):
            self._hosts_wish = options
            self._steward.notice(f"{name} has chosen: {sequel}.")
            if None in self._ready:
                await self._get_ready(options)

    def _tell_wish(self, name: str, options: dict[str, Value]) -> None:
        own = self._ready.get(None)
        is_news = self._last and (own is None or own.options != options)
        if is_news and (sequel := self._sequel_with(options)):
            self._steward.notice(f"{name} has chosen: {sequel}.")

    def _sequel_with(self, options: dict[str, Value]) -> str | None:
        game, setup = self._party.terms[:2]
        sequels = game.sequels(setup).items()
        return next((name for name, changes in sequels if setup.options | changes == options), None)

    def _tell_roster(self, news: str) -> None:
        party = self._party
        if not party.terms.local:
            names = (party.me.name, *(link.name for link in party.links))
            party.send(Roster(names))
            is_large = party.terms.game.seats[-1] > 2
            self._steward.notice(f"{news} {self._seated(names)}" if is_large else news)

    def _seated(self, names: tuple[str, ...]) -> str:
        free = 0 if self._last else self._party.terms.setup.seats - len(names)
        waiting = f" Waiting for {free} more." if free > 0 else ""
        return f"At the table: {listed(names or ['nobody'])}.{waiting}"

    def _first(self, seats: tuple[HeaderSeat, ...]) -> int | None:
        """The same players' next match starts with the seat after the one that started."""
        if self._last is None:
            return None
        last, first = self._last
        same = [seat.key for seat in last.header.seats] == [seat.key for seat in seats]
        return first % len(seats) + 1 if same and first else None

    def _propose(self) -> Agreement | None:
        party, own = self._party, self._ready.get(None)
        game, setup, clock, local = party.terms
        wishes = [self._ready.get(link) for link in party.links]
        if own is None or any(wish is None or wish.options != own.options for wish in wishes):
            return None
        if self._last is None and len(wishes) + 1 < setup.seats:
            return None
        try:
            setup = game.set_up(len(wishes) + 1, own.options, cards=setup.cards)
        except SetupError as error:
            raise NetError(f"The table cannot go on. {error}") from error
        seats = []
        for number, link in enumerate((None, *party.links), 1):
            player, ready = link or party.me, self._ready[link]
            hero = ready.hero if hero_kind(game, setup, number) else None
            seats.append(HeaderSeat(player.name, player.key, ready.nonce, hero))
            try:
                read_claim(game, setup, number, seats[-1])
                if hero and any(each.hero and each.hero.key == hero.key for each in seats[:-1]):
                    raise BadHeader(f"{hero.name} already has a seat.")
            except BadHeader as error:
                self._turn_away(link, str(error))
                return None
        started, first = int(self._clock.seconds()), self._first(tuple(seats))
        header = Header(
            game.name,
            game.version,
            setup.options,
            HeaderHost(party.me.name, party.me.key),
            tuple(seats),
            started,
            first=first,
            cards=setup.cards,
            clock=clock,
            local=local,
        )
        signed = sign_header(header, party.me)
        party.send(Start(signed))
        return read_header(signed)

    def _turn_away(self, link: Link | None, reason: str) -> None:
        del self._ready[link]
        if link is None:
            raise CalledOff(reason)
        self._steward.notice(f"{link.name} was turned away. {reason}")
        link.send(CallOff(reason[:MAX_REASON]))
        link.close()

    def _check(self, start: Start) -> Agreement:
        party, own = self._party, self._ready[None]
        try:
            agreement = read_header(start.header)
        except BadHeader as error:
            raise NetError(f"The host proposed a match that cannot be played. {error}") from error
        header, (host,) = agreement.header, party.links
        game, setup, clock, local = party.terms
        number = agreement.seat_of(party.me.key) or 1
        first = self._first(header.seats)
        hero = own.hero if hero_kind(game, agreement.setup, number) else None
        if (
            (header.seats[0].name, header.seats[0].key) != (host.name, host.key)
            or header.seats[number - 1] != HeaderSeat(party.me.name, party.me.key, own.nonce, hero)
            or (agreement.format.number, agreement.host) != (LOG_FORMAT, host.key)
            or agreement.game is not game
            or (header.options, header.first) != (own.options, first)
            or (header.cards, header.clock, header.local) != (setup.cards, clock, local)
        ):
            raise NetError("The host proposed a match other than the one that it offered.")
        return agreement
