"""Before a match with heroes: each seat sees the others' careers, and accepts or calls it off."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred

from p2p.errors import CalledOff
from p2p.match.header import Agreement
from p2p.net.link import Link, Lost
from p2p.net.messages import MAX_REASON, Accept, CallOff, CareerPart
from p2p.net.muster import Muster
from p2p.net.party import Party, Wish, departure
from p2p.wire import MAX_BODY, Malformed, decode, encode

MAX_CAREER = 8 * 2**20
"""Bytes of logs. A longer career is not sent, and is shown as unverified."""

Career = Sequence[bytes] | None


class Judge(Protocol):
    def career(self) -> Career:
        """The logs behind our own hero, or nothing if they are over `MAX_CAREER`."""

    async def vet(self, agreement: Agreement, careers: Mapping[int, Career]) -> str | None:
        """Why our player will not play this match, if they will not."""


class _Judged(NamedTuple):
    match: bytes
    refusal: str | None


class Vetting:
    def __init__(self, party: Party, muster: Muster, judge: Judge, agreement: Agreement) -> None:
        self._party = party
        self._muster = muster
        self._judge = judge
        self._agreement = agreement
        self._seat = agreement.seat_of(party.me.key) or 0
        self._arriving: dict[int, bytearray] = {}
        self._careers: dict[int, Career] = {}
        self._undecided: set[Link | None] = {None, *party.links}
        self._judging: Deferred[None] | None = None

    async def run(self) -> bool:
        """Whether to play, which is false if our player leaves. Raises `CalledOff`."""
        header, party = self._agreement.header, self._party
        heroes = self._agreement.game.heroes
        if heroes is None:
            return True
        if not header.local:
            with_heroes = (number for number, seat in enumerate(header.seats, 1) if seat.hero)
            self._arriving = {seat: bytearray() for seat in with_heroes}
            if self._arriving.pop(self._seat, None) is not None:
                self._send_career()
        try:
            while self._undecided:
                if not self._arriving and not self._judging:
                    self._judging = party.spawn(self._ask_judge())
                source, item = await party.inbox.get()
                if item is Wish.LEAVE:
                    return False
                await self._hear(source, item)
        finally:
            if self._judging:
                self._judging.cancel()
        if party.is_host:
            party.send(Accept(self._agreement.match))
        return True

    def _send_career(self) -> None:
        data = encode(self._judge.career())
        for start in range(0, len(data), MAX_BODY):
            end = start + MAX_BODY
            part = CareerPart(self._agreement.match, self._seat, data[start:end], end >= len(data))
            self._party.send(part)

    async def _ask_judge(self) -> None:
        refusal = await self._judge.vet(self._agreement, self._careers)
        self._party.post(_Judged(self._agreement.match, refusal))

    async def _hear(self, source: Link | None, item: object) -> None:
        party, match = self._party, self._agreement.match
        match item:
            case CareerPart() if source and item.match == match:
                self._take_part(source, item)
            case _Judged(_, refusal) if item.match == match:
                if refusal:
                    self._call_off(refusal, None)
                if not party.is_host:
                    party.send(Accept(match))
                self._undecided.discard(None)
            case Accept() if item.match == match:
                self._undecided.discard(source)
            case CallOff(reason) if source and party.is_host:
                self._call_off(f"{source.name}: {reason}", source)
            case CallOff(reason, again) if source:
                self._call_off(reason, source, again)
            case Lost() if source in party.links:
                await self._muster.hear(source, item)
                self._call_off(str(departure(source)), source, again=True)
            case _:
                await self._muster.hear(source, item)

    def _take_part(self, source: Link, part: CareerPart) -> None:
        party = self._party
        is_own = not party.is_host or self._agreement.seat_of(source.key) == part.seat
        if not is_own or part.seat not in self._arriving:
            return
        self._arriving[part.seat] += part.data
        try:
            if len(part.data) > MAX_BODY or (len(part.data) < MAX_BODY and not part.is_last):
                raise Malformed("not a whole piece")
            if len(self._arriving[part.seat]) > MAX_CAREER + MAX_BODY:
                raise Malformed("too large")
            party.send(part, but_not_to=source)
            if part.is_last:
                data = bytes(self._arriving.pop(part.seat))
                self._careers[part.seat] = decode(data, list[bytes] | None)
        except Malformed:
            self._call_off(f"The career sent for seat {part.seat} is damaged or too large.", None)

    def _call_off(self, reason: str, source: Link | None, again: bool = False) -> None:
        party = self._party
        named = f"{party.me.name}: {reason}" if party.is_host and not source else reason
        party.send(CallOff(named[:MAX_REASON], again), but_not_to=source)
        raise CalledOff(f"The match is off. {reason}", again)
