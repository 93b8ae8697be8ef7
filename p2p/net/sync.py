"""Keeping peers' chains level: catching up after a break, and passing new entries on."""

from collections.abc import Iterable, Iterator, Sequence

from p2p.match.entries import Signed
from p2p.match.replica import Replica
from p2p.net.link import Link
from p2p.net.messages import Append, CaughtUp, Farewell, Have, Message, Resign
from p2p.net.party import Party
from p2p.wire import MAX_BODY

_ENTRY_OVERHEAD = 100


class Sync:
    """After a restart this seat's log may be an old copy, and signing could fork the chain.

    So it signs nothing until it has heard from every seat: the host directly, and a guest
    through the host.
    """

    def __init__(self, party: Party, replica: Replica, resumed: bool) -> None:
        self._party = party
        self._replica = replica
        self._level: list[Link] = [] if resumed else list(party.links)
        self._to_tell: list[Link] = []
        self._heard_from: set[int | None] = {replica.seat}
        self._excused: Sequence[int] = ()
        self._may_sign = not resumed
        self._bidden_farewell: Link | None = None
        self._is_dismissed = False

    @property
    def may_sign(self) -> bool:
        if self._party.is_host and not self._may_sign:
            seats = self._replica.referee.dealer.seats
            self._may_sign = set(seats) <= {*self._heard_from, *self._excused}
        return self._may_sign

    @property
    def is_exit_in_doubt(self) -> bool:
        """This seat entered its own resignation, and may hold the only copy of that entry."""
        referee, seat = self._replica.referee, self._replica.seat
        is_out = seat not in referee.dealer.seats and not self._replica.finished
        return is_out and referee.chain[-1].seat == seat and not self._is_dismissed

    def bid_farewell(self) -> None:
        if self._level and self._level[-1] is not self._bidden_farewell:
            self._bidden_farewell = self._level[-1]
            self._bidden_farewell.send(Farewell())

    def hear_farewell(self, link: Link) -> None:
        if self._party.is_host:
            link.send(Farewell())
        else:
            self._is_dismissed |= link is self._bidden_farewell

    def excuse(self, seats: Sequence[int]) -> None:
        """Stop waiting for what these seats may hold, since they are to be removed."""
        self._excused = seats

    def meet(self, link: Link) -> None:
        referee = self._replica.referee
        link.send(Have(referee.position, referee.head))

    def forget(self, link: Link) -> None:
        self._level = [each for each in self._level if each is not link]

    def answer(self, link: Link, have: Have) -> None:
        if link in self._level:
            return
        referee = self._replica.referee
        forked = have.position <= referee.position and referee.parent(have.position) != have.head
        # After a fork the whole chain goes, so that the peer finds the two entries that prove it.
        for batch in batches(self._replica.entries[0 if forked else have.position :]):
            link.send(batch)
        for note in self._replica.resignations:
            link.send(Resign(note))
        self._level.append(link)
        self._to_tell.append(link)

    def heard_all_from(self, link: Link) -> None:
        self._heard_from.add(self._replica.referee.agreement.seat_of(link.key))
        self._may_sign |= not self._party.is_host

    def tell_caught_up(self) -> None:
        if self.may_sign or not self._party.is_host:
            while self._to_tell:
                self._to_tell.pop().send(CaughtUp())

    def send(self, message: Message, but_not_to: Link | None = None) -> None:
        """To the peers that are level. The others will get it as they catch up."""
        for link in self._level:
            if link is not but_not_to:
                link.send(message)


def batches(entries: Sequence[Signed]) -> Iterator[Append]:
    """Entries in as few frames as will hold them."""
    start = 0
    while count := one_frame(entries[index] for index in range(start, len(entries))):
        yield Append(tuple(entries[start : start + count]))
        start += count


def one_frame(entries: Iterable[Signed]) -> int:
    """How many of these entries, from the first, fit in a frame."""
    count = size = 0
    for signed in entries:
        size += len(signed.body) + _ENTRY_OVERHEAD
        if count and size > MAX_BODY:
            break
        count += 1
    return count
