"""The public fold: signed entries go in, and are accepted or refused with a reason."""

from typing import NamedTuple

from engine.table import Event
from p2p.dealer import BadStep, Due, FairDealer, state_hash
from p2p.entries import STATE_CHECK, Entry, Resignation, Signed, entry_message
from p2p.fair.hashing import digest
from p2p.header import Agreement
from p2p.identity import is_signed
from p2p.wire import Malformed, decode


class Foul(Exception):
    """A seat signed something forbidden. Given the log so far, anyone can check that."""

    def __init__(self, seat: int, deed: str) -> None:
        super().__init__(f"Seat {seat} {deed}.")
        self.seat = seat
        self.deed = deed


class Unsound(Exception):
    """Some bytes do not belong in this match, and prove nothing against any seat.

    The message completes "The entry ...".
    """


class Logged(NamedTuple):
    seat: int
    digest: bytes


class Referee:
    """`table`, `state_hash`, `due` and the news change only when a whole entry is accepted."""

    def __init__(self, agreement: Agreement) -> None:
        self.agreement = agreement
        self.dealer = FairDealer(agreement)
        self.chain: list[Logged] = []
        self.news: list[Event] = []
        self._publish()

    @property
    def position(self) -> int:
        return len(self.chain)

    @property
    def head(self) -> bytes:
        return self._parent(self.position)

    def take_news(self) -> list[Event]:
        news, self.news = self.news, []
        return news

    def receive(self, signed: Signed) -> bool:
        """Apply an entry, or return False for one already applied. Raises `Foul` or `Unsound`."""
        try:
            entry: Entry = decode(signed.body, Entry)
        except Malformed as error:
            raise Foul(self._signer(signed, self.position), "signed a malformed entry") from error
        seat = self._signer(signed, entry.position)
        if entry.seat != seat:
            raise Foul(seat, f"signed an entry in the name of seat {entry.seat}")
        if entry.position < self.position:
            self._check_is_repeat(entry, signed)
            return False
        if entry.state != self.state_hash[:STATE_CHECK]:
            raise Foul(seat, "signed a table that the rules do not give: its program has diverged")
        try:
            for step in entry.steps:
                self.dealer.take(seat, step)
        except BadStep as error:
            raise Foul(seat, str(error)) from error
        self.extend(seat, signed)
        return True

    def extend(self, seat: int, signed: Signed) -> None:
        """Add to the chain an entry whose steps the dealer has taken."""
        self.chain.append(Logged(seat, self._digest(signed, self.position)))
        self._publish()

    def end_with(self, note: Resignation) -> None:
        """Apply a resignation that nobody entered. Nothing can follow it."""
        if self.table.over or not self.dealer.is_genuine(note):
            raise Unsound("is not a resignation from this match")
        self.dealer.match.resign(note.seat)
        self._publish()

    def _publish(self) -> None:
        match = self.dealer.match
        self.news += match.table.take_news()
        self.table = match.table.copy()
        self.state_hash = state_hash(match)
        self.due: Due | None = self.dealer.due

    def _parent(self, position: int) -> bytes:
        return self.chain[position - 1].digest if position else self.agreement.match

    def _signer(self, signed: Signed, position: int) -> int:
        """Blame rests on this. An honest entry from any other history verifies for nobody."""
        if position <= self.position:
            message = entry_message(self.agreement.match, self._parent(position), signed.body)
            seats = self.agreement.header.seats
            likeliest = self.due.seat if self.due else 1
            for seat in sorted(range(1, len(seats) + 1), key=lambda each: each != likeliest):
                if is_signed(seats[seat - 1].key, message, signed.signature):
                    return seat
        raise Unsound("was not signed by any seat at that point in this match")

    def _check_is_repeat(self, entry: Entry, signed: Signed) -> None:
        logged = self.chain[entry.position]
        if logged.seat != entry.seat:
            raise Foul(entry.seat, "signed an entry out of turn")
        if logged.digest != self._digest(signed, entry.position):
            raise Foul(entry.seat, f"signed two different entries at position {entry.position}")

    def _digest(self, signed: Signed, position: int) -> bytes:
        return digest("chain", self._parent(position), signed.body, signed.signature)
