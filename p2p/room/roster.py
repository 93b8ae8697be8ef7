"""The host's list of who is in the room, who sits where, what they play next, and the score."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from engine.options import SetupError
from p2p.match.header import Agreement
from p2p.room.bots import bot_identity, bot_name, declared_name
from p2p.room.context import NotAllowed
from p2p.room.inputs import Peer
from p2p.room.messages import Ready
from p2p.room.outputs import StartBot
from p2p.room.state import MAX_PEOPLE, MAX_SCORES, MatchTerms, Person, Presence, Score


@dataclass
class Member:
    """A person in the room, with what only the host knows of them."""

    name: str
    key: bytes
    program: bytes | None = None
    bot: str | None = None
    held_by: bytes | None = None
    peer: Peer | None = None
    presence: Presence = Presence.AWAY
    away_since: float = 0
    wants_seat: bool = True
    yes: Ready | None = None
    is_displaced: bool = False
    """Another machine has asked for this seat, and the one on `peer` has been told to stop."""


class Roster:
    """Seats belong to keys, so someone who is cut off comes back to the same one."""

    def __init__(self, host: Member, terms: MatchTerms) -> None:
        self._host = host
        self.members = {host.key: host}
        self.terms = terms
        self.revision = 0
        self.is_starting = False
        self.seats: list[bytes | None] = [host.key, *[None] * (terms.seats - 1)]
        self.muted: set[bytes] = set()
        self._scores: dict[bytes, Score] = {}

    @property
    def seated(self) -> list[Member]:
        return [self.members[key] for key in self.seats if key]

    @property
    def scores(self) -> tuple[Score, ...]:
        return tuple(self._scores.values())

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(
            Person(
                each.name,
                key,
                each.program,
                self.seat_of(key),
                each.wants_seat,
                each.yes is not None,
                each.presence,
                key in self.muted,
                each.bot,
                each.held_by,
            )
            for key, each in self.members.items()
        )

    def seat_of(self, key: bytes) -> int | None:
        return self.seats.index(key) + 1 if key in self.seats else None

    def member(self, key: bytes) -> Member:
        if key not in self.members:
            raise NotAllowed("That person is no longer in the room.")
        return self.members[key]

    def is_hosts_bot(self, member: Member) -> bool:
        return bool(member.bot) and member.held_by == self._host.key

    def on_link(self, peer: Peer) -> Member | None:
        member = self.members.get(peer.key)
        return member if member and member.peer is peer else None

    def remove(self, key: bytes) -> None:
        self.unseat(key)
        del self.members[key]

    def unseat(self, key: bytes) -> None:
        self.seats = [None if each == key else each for each in self.seats]

    def set_wants_seat(self, member: Member, wants_seat: bool) -> None:
        member.wants_seat = wants_seat
        if not wants_seat:
            self.unseat(member.key)

    def move(self, member: Member, seat: int | None) -> None:
        """Whoever has that seat takes the mover's, or else waits for one."""
        if seat is not None:
            if not 1 <= seat <= len(self.seats):
                raise NotAllowed(f"There is no seat {seat}. The next match has {len(self.seats)}.")
            if old := self.seat_of(member.key):
                self.seats[old - 1] = self.seats[seat - 1]
            self.seats[seat - 1] = member.key
            self._revise(self.terms)
        self.set_wants_seat(member, seat is not None)

    def choose_game(self, terms: MatchTerms, keeps_bots: bool) -> None:
        if reason := _objection(terms):
            raise NotAllowed(reason)
        for member in self.members.values():
            if self.is_hosts_bot(member) and not keeps_bots:
                self.set_wants_seat(member, False)
        if terms != self.terms or not keeps_bots:
            self._revise(terms)
        self.close_up()

    def add_bot(self, bot: str, is_local: bool) -> StartBot:
        if not self.terms.takes_bots:
            raise NotAllowed("No bot can play that game, since its players keep the rules.")
        if len(self.members) >= MAX_PEOPLE:
            raise NotAllowed(f"The room is full: it holds {MAX_PEOPLE}, bots included.")
        if None not in self.seats:
            larger = replace(self.terms, seats=self.terms.seats + 1)
            if reason := _objection(larger):
                raise NotAllowed(f"Every seat is taken. {reason}")
            self.choose_game(larger, keeps_bots=True)
        index, seed = self.seats.index(None), secrets.token_bytes(32)
        taken = [each.name for each in self.members.values() if each.wants_seat]
        name = bot_name(bot, taken, index + 1 if is_local and self.terms.seats > 2 else 1)
        key = self.seats[index] = bot_identity(seed, name).key
        self.members[key] = Member(
            name, key, None, declared_name(bot), self._host.key, presence=Presence.HERE
        )
        return StartBot(bot, name, seed)

    def why_not_start(self) -> str | None:
        players = sum(
            each.wants_seat and (each.presence is Presence.HERE or key in self.seats)
            for key, each in self.members.items()
        )
        reason = _objection(replace(self.terms, seats=min(players, self.terms.seats)))
        return reason and f"The match cannot start with those who are seated. {reason}"

    def close_up(self) -> None:
        """Leave no gaps among the seats. Whoever no longer fits waits for one."""
        count = self.terms.seats
        self.seats = [*filter(None, self.seats), *[None] * count][:count]

    def seat_those_waiting(self) -> None:
        for key, member in self.members.items():
            if member.bot and not self.terms.takes_bots:
                self.unseat(key)
                continue
            is_waiting = member.wants_seat and member.presence is Presence.HERE
            if is_waiting and key not in self.seats and None in self.seats:
                self.seats[self.seats.index(None)] = key

    def add_result(self, agreement: Agreement, winners: Collection[int]) -> None:
        for number, seat in enumerate(agreement.header.seats, 1):
            score = self._scores.get(seat.key, Score(seat.name, seat.key))
            won = score.won + (number in winners)
            self._scores[seat.key] = replace(score, played=score.played + 1, won=won)
        gone = [key for key in self._scores if key not in self.members]
        for key in gone[: max(0, len(self._scores) - MAX_SCORES)]:
            del self._scores[key]

    def _revise(self, terms: MatchTerms) -> None:
        """Every yes was to the old terms. The host chose the new ones, so theirs carries over."""
        self.terms, self.revision, self.is_starting = terms, self.revision + 1, False
        for member in self.members.values():
            if member is not self._host:
                member.yes = None


def _objection(terms: MatchTerms) -> str | None:
    try:
        terms.set_up()
    except SetupError as error:
        return str(error)
    return None
