"""The host's list of who is in the room, who sits where, and the evening's score."""

from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2p.match.header import Agreement
from p2p.room.context import NotAllowed, RateLimit
from p2p.room.inputs import Peer
from p2p.room.messages import Ready
from p2p.room.state import MAX_SCORES, Person, Presence, Score

MAX_CHANGES = 100
"""Of mind, by one guest at once. Each is passed on to everyone."""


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
    changes: RateLimit = field(default_factory=lambda: RateLimit(MAX_CHANGES))


class Roster:
    """Seats belong to keys, so someone who is cut off comes back to the same one."""

    def __init__(self, seats: int) -> None:
        self.members: dict[bytes, Member] = {}
        self.seats: list[bytes | None] = [None] * seats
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

    def on_link(self, peer: Peer) -> Member | None:
        member = self.members.get(peer.key)
        return member if member and member.peer is peer else None

    def remove(self, key: bytes) -> None:
        self.unseat(key)
        del self.members[key]

    def unseat(self, key: bytes) -> None:
        self.seats = [None if each == key else each for each in self.seats]

    def move(self, key: bytes, seat: int) -> None:
        """Whoever has that seat takes the mover's, or else waits for one."""
        if not 1 <= seat <= len(self.seats):
            raise NotAllowed(f"There is no seat {seat}. The next match has {len(self.seats)}.")
        if old := self.seat_of(key):
            self.seats[old - 1] = self.seats[seat - 1]
        self.seats[seat - 1] = key

    def close_up(self, seats: int) -> None:
        """Leave no gaps among this many seats. Whoever no longer fits waits for one."""
        self.seats = [*filter(None, self.seats), *[None] * seats][:seats]

    def seat_those_waiting(self) -> None:
        for key, member in self.members.items():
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
