"""The checker of a match: it applies each signed entry, or refuses it with a reason."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple, NoReturn

from engine.match import Match
from engine.table import Event, Table
from p2p.identity import is_signed
from p2p.match.dealer import FairDealer, state_hash
from p2p.match.due import STEP_NAMES, BadStep, Due
from p2p.match.entries import (
    STATE_CHECK,
    Entry,
    Removal,
    ResignationNote,
    ShuffleStep,
    Signed,
    Step,
    chain_head,
    entry_message,
)
from p2p.match.free_dealer import FreeDealer
from p2p.match.header import Agreement
from p2p.match.removal import RemovalRule
from p2p.wire import Malformed, decode


class Foul(Exception):
    """Proof of cheating: a seat signed something forbidden. Anyone with the log can check it."""

    def __init__(self, seat: int, deed: str) -> None:
        super().__init__(f"Seat {seat} {deed}.")
        self.seat = seat
        self.deed = deed


class Unsound(Exception):
    """A refused record that proves nothing against any seat.

    The message completes "The entry ...".
    """


class Forked(Unsound):
    """An entry that would be valid, but for a removal: the two crossed at its position."""

    def __init__(self, message: str, entry: Entry) -> None:
        super().__init__(message)
        self.position, self.seat = entry.position, entry.seat


class Overtaken(Forked):
    """A valid removal came for a position at which this chain already has another entry."""

    def __init__(self, seats: tuple[int, ...], entry: Entry) -> None:
        super().__init__("was overtaken by a removal", entry)
        self.seats = seats
        """Those that the other chain removes."""


class Logged(NamedTuple):
    """An accepted entry: who signed it, and the hash of the chain up to it."""

    seat: int
    digest: bytes
    is_playing: bool = True
    """If not, it is a removal entered by a host who is out of the game."""


class Verified(NamedTuple):
    """How much has been checked since the match began."""

    shuffles: int = 0
    rolls: int = 0
    plays: int = 0


class Referee:
    """The public state of a match, built by checking its entries in order. It holds no secret.

    `table`, `state_hash`, `due` and the news change only when a whole entry is accepted.
    """

    def __init__(self, agreement: Agreement) -> None:
        self.agreement = agreement
        self.dealer = (FreeDealer if agreement.game.is_free else FairDealer)(agreement)
        self.chain: list[Logged] = []
        self.news: list[Event] = []
        self.move_starts: list[int] = []
        """Where in `news` each move begins, for as long as no news is taken."""
        self._steps_in_entry = 0
        self._taken: Counter[type[Step]] = Counter()
        self._removal_rules: list[RemovalRule] = []
        self._open_position()

    @property
    def position(self) -> int:
        return len(self.chain)

    @property
    def head(self) -> bytes:
        return self.parent(self.position)

    def take_news(self) -> list[Event]:
        news, self.news = self.news, []
        return news

    @property
    def signers(self) -> set[int]:
        """The seats that signed an entry or a resignation. A header alone can name anyone."""
        return ({each.seat for each in self.chain} | self.dealer.resigned) - {0}

    def receive(self, signed: Signed, blame_outsiders: bool = False) -> bool:
        """Apply an entry, or return False for one already applied. Raises `Foul` or `Unsound`.

        Whoever is out of the game has nothing to lose by a foul, so theirs is only `Unsound`.
        """
        accountable = set(self.agreement.signers if blame_outsiders else self.dealer.seats)
        try:
            return self._receive(signed, accountable)
        except Foul as foul:
            if foul.seat in accountable:
                raise
            raise Unsound("came from someone who is out of the game") from foul

    def _receive(self, signed: Signed, accountable: set[int]) -> bool:
        try:
            entry: Entry = decode(signed.body, Entry)
        except Malformed as error:
            raise Foul(self._signer(signed, self.position), "signed a malformed entry") from error
        at = entry.position
        if at < self.position and self.chain[at].digest == self._digest(signed, at):
            return False  # before any signature is checked, so that repeats cost little
        seat = self._signer(signed, entry.position)
        if entry.seat != seat:
            raise Foul(seat, f"signed an entry in the name of seat {entry.seat}")
        try:
            if entry.position < self.position:
                self._refuse_rival(entry)
            if entry.state != self.state_hash[:STATE_CHECK]:
                raise BadStep("signed a table that the rules do not give, so it has diverged")
            if seat not in accountable and len(entry.steps) > 1:
                raise BadStep("gave more than a removal")  # before any step has changed anything
            for step in entry.steps:
                self.take(seat, step)
        except BadStep as error:
            raise Foul(seat, str(error)) from error
        self.extend(seat, signed)
        return True

    def take(self, seat: int, step: Step) -> None:
        """Apply one step of the next entry. Raises `BadStep`."""
        if isinstance(step, self.dealer.decision):
            self.move_starts.append(len(self.news) + len(self.dealer.match.table.news))
        if not isinstance(step, Removal):
            self.dealer.take(seat, step)
        elif self._steps_in_entry:
            raise BadStep("entered a removal after another step")
        else:
            self._removal_rules[-1].check(step, seat)
            self.dealer.remove(step.seats)
        self._steps_in_entry += 1
        self._taken[type(step)] += 1

    def voters(self, seats: tuple[int, ...]) -> list[int]:
        """Who must sign to remove these seats now, or nobody if that cannot be done."""
        return self._removal_rules[-1].voters(seats)

    def can_remove(self, seats: Collection[int]) -> bool:
        """Whether these seats could be removed, once one of them is due."""
        return self._removal_rules[-1].can_remove(seats)

    def vote_message(self, seats: tuple[int, ...], entered_by: int) -> bytes:
        return self._removal_rules[-1].vote_message(seats, entered_by)

    def is_vote(
        self, voter: int, seats: tuple[int, ...], entered_by: int, signature: bytes
    ) -> bool:
        return self._removal_rules[-1].is_vote(voter, seats, entered_by, signature)

    def extend(self, seat: int, signed: Signed) -> None:
        """Add to the chain an entry whose steps the dealer has taken."""
        is_playing = seat in self._removal_rules[-1].present
        self.chain.append(Logged(seat, self._digest(signed, self.position), is_playing))
        self.dealer.heads.append(self.chain[-1].digest)
        self._steps_in_entry = 0
        self._open_position()

    def end_with(self, note: ResignationNote) -> None:
        """Apply a resignation that nobody entered. Nothing can follow it."""
        if self.table.over or not (self.dealer.is_genuine(note) and self.dealer.has_seen(note)):
            raise Unsound("is not a resignation from this match")
        self.dealer.resign(note.seat)
        self._publish()

    def settled_table(self) -> Table | None:
        """The final table, if the game is not over but its result is already certain."""
        match = self._concluded_match()
        return match.table if match else None

    def conclude(self) -> None:
        """The log ends here. If the result is already certain, the game ends with it."""
        if match := self._concluded_match():
            self.dealer.match = match
            self._publish()

    def _concluded_match(self) -> Match[Any] | None:
        if self.table.over or not self.agreement.format.settles_early:
            return None
        match = Match.resumed(self.agreement.game, *self._progress)
        return match if match.conclude() else None

    def _open_position(self) -> None:
        self._publish()
        present = tuple(self.dealer.seats)
        needs_everyone = self.dealer.piles.any_shared and not self.agreement.game.rebuilds_pile
        self._removal_rules.append(
            RemovalRule(self.agreement, self.head, self.due, present, needs_everyone)
        )

    def _publish(self) -> None:
        match = self.dealer.match
        self.news += match.table.take_news()
        self.table = match.table.copy()
        self._progress = match.action, match.decisions
        self.state_hash = state_hash(match)
        self.due: Due | None = self.dealer.due
        rolls = self.dealer.dice.outcomes
        self.verified = Verified(self._taken[ShuffleStep], rolls, self._taken[self.dealer.decision])

    def parent(self, position: int) -> bytes:
        return self.dealer.heads[position]

    def _signer(self, signed: Signed, position: int) -> int:
        """Blame rests on this. An honest entry from any other history verifies for nobody."""
        if position <= self.position:
            message = entry_message(self.agreement.match, self.parent(position), signed.body)
            keys = self.agreement.signers
            likeliest = self.due.seat if self.due else 1
            for seat in sorted(keys, key=lambda each: each != likeliest):
                if is_signed(keys[seat], message, signed.signature):
                    return seat
        raise Unsound("was not signed by any seat at that point in this match")

    def _refuse_rival(self, entry: Entry) -> NoReturn:
        """Only a removal can make two honest seats sign at one position."""
        position, first = entry.position, entry.steps[0]
        logged, rule = self.chain[position], self._removal_rules[position]
        if logged.seat == entry.seat:
            raise BadStep(f"signed two different entries at position {position}")
        if isinstance(first, Removal):
            rule.check(first, entry.seat)
        elif rule.due is None or rule.due.seat != entry.seat:
            raise BadStep(f"gave {STEP_NAMES[type(first)]} out of turn")
        if any(later.seat == entry.seat for later in self.chain[position:]):
            raise BadStep(f"signed two different histories from position {position}")
        # Where votes name nobody, a removed seat could sign the same removal as its own.
        if isinstance(first, Removal) and (
            self.agreement.format.binds_votes
            or entry.seat not in (*first.seats, *self.dealer.removed)
        ):
            raise Overtaken(first.seats, entry)
        raise Forked("came after its seat had been removed", entry)

    def _digest(self, signed: Signed, position: int) -> bytes:
        return chain_head(self.parent(position), signed)
