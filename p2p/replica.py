"""One player's copy of a match: entries and choices go in, entries and events come out."""

from typing import Any, NamedTuple

from engine.game import Prompt
from engine.moves import PASS, IllegalMove, Move
from engine.needs import Choose
from engine.table import Event, Knowledge, Table
from p2p.dealer import Due
from p2p.entries import (
    MAX_STEPS,
    STATE_CHECK,
    ClosingStep,
    Entry,
    Kind,
    MoveStep,
    Record,
    Resignation,
    Signed,
    Step,
    entry_message,
    resignation_message,
)
from p2p.header import Agreement
from p2p.holder import Holder
from p2p.identity import Identity
from p2p.referee import Foul, Referee
from p2p.wire import encode


class Update(NamedTuple):
    """What a seat's player may now see. Show it only once the records before it are saved."""

    events: list[Event]
    table: Table
    known: Knowledge
    prompt: Prompt[Any] | None
    waiting_for: int | None


class Replica:
    """A referee and one seat's secret. It does no I/O.

    To restore one, give a new replica the same seed and have it `hear` the whole log.
    """

    def __init__(
        self, agreement: Agreement, identity: Identity, seed: bytes, keep_hand: bool = False
    ) -> None:
        seat = agreement.seat_of(identity.key)
        assert seat is not None
        self.seat = seat
        self.referee = Referee(agreement)
        self._identity = identity
        self._match = agreement.match
        self._dealer = self.referee.dealer
        self._holder = Holder(self._dealer, agreement.match, seat, seed, keep_hand)
        self._choice: Move | None = None
        self._resignations: dict[int, Resignation] = {}
        self._records: list[Record] = []

    @property
    def finished(self) -> bool:
        return self.referee.due is None

    def hear(self, signed: Signed) -> None:
        """Take in an entry. Raises `Unsound`, or `Foul` with the evidence among the records."""
        try:
            if self.referee.receive(signed):
                self._records.append(Record(Kind.ENTRY, signed))
        except Foul:
            self._records.append(Record(Kind.EVIDENCE, signed))
            raise
        self._holder.look()

    def hear_resignation(self, note: Resignation) -> bool:
        """Keep a resignation until it can be entered. False if it is forged, or not news."""
        if note.seat in self._resignations or not self._dealer.is_genuine(note):
            return False
        self._resignations[note.seat] = note
        return True

    def resign(self) -> Resignation:
        signature = self._identity.sign(resignation_message(self._match, self.seat))
        return self._resignations.setdefault(self.seat, Resignation(self.seat, signature))

    def choose(self, number: int, move: Move) -> None:
        """Answer the prompt with this number, or raise `IllegalMove` and change nothing."""
        prompt = self._prompt()
        if prompt is None or prompt.number != number:
            raise IllegalMove("That decision is no longer open.")
        self._dealer.match.game.check(prompt, move)
        self._choice = move

    def speak(self) -> None:
        """Sign all that this seat owes, until another seat is due or its player must choose."""
        while steps := self._take_steps():
            referee = self.referee
            state = referee.state_hash[:STATE_CHECK]
            body = encode(Entry(referee.position, self.seat, state, tuple(steps)))
            signed = self.sign(body)
            referee.extend(self.seat, signed)
            self._records.append(Record(Kind.ENTRY, signed))

    def sign(self, body: bytes) -> Signed:
        message = entry_message(self._match, self.referee.head, body)
        return Signed(body, self._identity.sign(message))

    def give_up_waiting(self) -> None:
        """The others are gone. A resignation that nobody entered now ends the log."""
        if self._resignations and not self.referee.table.over:
            note = next(iter(self._resignations.values()))
            self.referee.end_with(note)
            signed = Signed(encode(note.seat), note.signature)
            self._records.append(Record(Kind.RESIGNATION, signed))

    def take_records(self) -> list[Record]:
        """What the log has gained since the last call."""
        records, self._records = self._records, []
        return records

    def take_update(self) -> Update | None:
        """Nothing while this seat's new cards are still on their way, so that it sees them."""
        referee, known = self.referee, self._holder.known
        table = referee.table
        if not table.over and any(each not in known.faces for each in table.hand(self.seat)):
            return None
        waiting_for = referee.due.seat if referee.due and not table.over else None
        return Update(referee.take_news(), table, known, self._prompt(), waiting_for)

    def _prompt(self) -> Prompt[Any] | None:
        if self.referee.due != Due(self.seat, MoveStep) or self.referee.table.over:
            return None
        return self._dealer.match.prompt(self._holder.known)

    def _take_steps(self) -> list[Step]:
        """Make one entry's steps. They pass the same checks as anyone else's."""
        steps: list[Step] = []
        while (due := self._dealer.due) and due.seat == self.seat and len(steps) < MAX_STEPS:
            if steps and due.step is ClosingStep:
                break  # the result is signed apart from the move that decides it
            step = self._decision() if due.step is MoveStep else self._holder.owed_step(due)
            if step is None:
                break
            self._dealer.take(self.seat, step)
            self._holder.look()
            steps.append(step)
        return steps

    def _decision(self) -> Step | None:
        if self._resignations:
            return next(iter(self._resignations.values()))
        need = self._dealer.match.need
        assert isinstance(need, Choose)
        move, self._choice = self._choice or (PASS if need.idle else None), None
        return self._holder.move_step(move) if move else None
