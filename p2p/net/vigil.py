"""Waiting for other seats: who is away or overdue, and votes to play on without them."""

from collections.abc import Iterable
from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from p2p.advice import Notice
from p2p.match.entries import Removal
from p2p.match.replica import Replica
from p2p.net.link import Link
from p2p.net.messages import Presence, Vote
from p2p.net.party import Party


class Status(NamedTuple):
    """What stands in the way of play. The default is that nothing does."""

    no_host: bool = False
    away: tuple[int, ...] = ()
    overdue: int | None = None
    """The seat whose clock has run out, which may be our own."""
    catching_up: bool = False
    can_abandon: bool = False
    can_remove: bool = False
    voted: tuple[int, ...] = ()
    trouble: Notice = ""
    unwanted: tuple[int, ...] = ()
    """The absent seats that our own player has agreed to remove."""


class Alarm:
    """Wakes a party's session once, when its time has passed."""

    def __init__(self, clock: IReactorTime, party: Party) -> None:
        self._clock = clock
        self._party = party
        self._call: IDelayedCall | None = None
        self.rang = False

    @property
    def is_set(self) -> bool:
        return self._call is not None

    def set(self, seconds: float | None) -> None:
        """An alarm that is already set keeps its time. With no time, it is cleared."""
        if seconds is None:
            if self._call and self._call.active():
                self._call.cancel()
            self._call, self.rang = None, False
        elif self._call is None:
            self._call = self._clock.callLater(seconds, self._ring)

    def _ring(self) -> None:
        self.rang = True
        self._party.post(self)


class Vigil:
    def __init__(self, party: Party, replica: Replica, clock: IReactorTime) -> None:
        self._party = party
        self._replica = replica
        self._referee = replica.referee
        self._move_clock = Alarm(clock, party)
        self._position = 0
        self._presence = Presence((), ())
        self._votes: dict[int, Vote] = {}
        self._unwanted: set[int] = set()
        self.trouble: Notice = ""

    def stop(self) -> None:
        self._move_clock.set(None)

    def agree_to_remove(self, seats: Iterable[int]) -> None:
        """It holds for each seat until that one is back, or is seen to play."""
        self._unwanted.update(seats)

    @property
    def excused(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.absent(None) if seat in self._unwanted)

    def hear(self, source: Link, message: Presence | Vote) -> None:
        referee = self._referee
        if isinstance(message, Presence):
            if not self._party.is_host:
                self._presence = message
                if self._replica.seat not in message.voted:
                    self._votes.clear()  # so that ours is sent again, if it still stands
        elif (
            self._party.is_host
            and (seat := referee.agreement.seat_of(source.key))
            and referee.is_vote(seat, message.seats, self._host_seat, message.signature)
        ):
            self._votes[seat] = message

    def review(self, may_sign: bool) -> Status:
        """Call after anything happens. It keeps the clock, our vote and the guests up to date."""
        party, referee, me = self._party, self._referee, self._replica.seat
        if self._position != referee.position:
            self._unwanted -= {entry.seat for entry in referee.chain[self._position :]}
            self._position = referee.position
            self._votes.clear()
            self._move_clock.set(None)
        playing = may_sign and not referee.table.over
        self._move_clock.set(referee.agreement.header.clock if playing else None)
        overdue = referee.due.seat if referee.due and self._move_clock.rang else None
        no_host = not party.is_host and not party.links
        absent = self.absent(overdue)
        remaining = len(referee.dealer.seats) - len(absent)
        seated = me in referee.dealer.seats and not referee.table.over
        is_allowed = 0 < len(absent) < remaining and not referee.dealer.piles.any_shared
        can_remove = seated and not no_host and is_allowed
        self._unwanted &= set(absent)
        unwanted = tuple(sorted(self._unwanted))
        self._drop_stale_votes(unwanted)
        if unwanted and can_remove:
            self._vote(unwanted)
        if party.is_host:
            self._tell_guests()
        if not (no_host or absent):
            self.trouble = ""
        return Status(
            no_host=no_host,
            away=self._away(),
            overdue=overdue,
            catching_up=not may_sign,
            can_abandon=seated and (no_host or bool(absent)),
            can_remove=can_remove,
            voted=self._presence.voted,
            trouble=self.trouble,
            unwanted=unwanted,
        )

    def absent(self, overdue: int | None) -> tuple[int, ...]:
        """The other seats that are away or overdue."""
        missing = {*self._away(), overdue} - {self._replica.seat}
        return tuple(seat for seat in self._referee.dealer.seats if seat in missing)

    def removal(self) -> Removal | None:
        """For the host to enter, once every seat that would remain has voted for the same."""
        for seats in {vote.seats for vote in self._votes.values()} if self._party.is_host else ():
            votes = [self._votes.get(voter) for voter in self._referee.voters(seats)]
            if votes and all(vote and vote.seats == seats for vote in votes):
                return Removal(seats, tuple(vote.signature for vote in votes if vote))
        return None

    def met(self, link: Link) -> None:
        if self._party.is_host:
            back = self._referee.agreement.seat_of(link.key)
            self._votes = {by: vote for by, vote in self._votes.items() if back not in vote.seats}
            link.send(self._presence)
        else:
            self._votes.clear()  # it may be a new host, or one that has forgotten

    @property
    def _host_seat(self) -> int:
        party = self._party
        host = party.me if party.is_host else party.links[0]
        return self._referee.agreement.seat_of(host.key) or 0

    def _away(self) -> tuple[int, ...]:
        party, referee = self._party, self._referee
        if not party.is_host:
            away = self._presence.away if party.links else ()
            return tuple(seat for seat in referee.dealer.seats if seat in away)
        here = {referee.agreement.seat_of(key) for key in party.present}
        return tuple(seat for seat in referee.dealer.seats if seat not in here)

    def _drop_stale_votes(self, unwanted: tuple[int, ...]) -> None:
        referee, removable = self._referee, set(self._away())
        if referee.due and referee.agreement.header.clock:  # a voter's clock may be ahead of ours
            removable.add(referee.due.seat)
        self._votes = {
            by: vote
            for by, vote in self._votes.items()
            if (vote.seats == unwanted if by == self._replica.seat else removable >= {*vote.seats})
        }

    def _vote(self, seats: tuple[int, ...]) -> None:
        me = self._replica.seat
        if self._referee.voters(seats) and me not in self._votes:
            self._votes[me] = Vote(seats, self._replica.vote(seats, self._host_seat))
            if not self._party.is_host:
                self._party.send(self._votes[me])

    def _tell_guests(self) -> None:
        presence = Presence(self._away(), tuple(sorted(self._votes)))
        if presence != self._presence:
            self._presence = presence
            self._party.send(presence)
