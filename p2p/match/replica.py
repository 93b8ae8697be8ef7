"""One player's copy of a match: entries and choices go in, entries and events come out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.game import Prompt
from engine.moves import PASS, IllegalMove, Move
from engine.needs import Choose
from engine.table import Event, Knowledge, Table
from p2p.identity import Identity
from p2p.match.due import Due
from p2p.match.endings import abandonment, apply_ending, ending_record, resignation
from p2p.match.entries import (
    MAX_STEPS,
    STATE_CHECK,
    ClosingStep,
    Entry,
    LogRecord,
    MoveStep,
    RecordKind,
    Removal,
    ResignationNote,
    Signed,
    Step,
    entry_message,
    resignation_step,
)
from p2p.match.header import Agreement
from p2p.match.referee import Foul, Referee, Unsound, Verified
from p2p.match.seat_secrets import SeatSecrets
from p2p.wire import encode


class Settled(NamedTuple):
    """One of a seat's own moves at a free table, once it is done or refused."""

    move: Move
    refusal: str | None


class Update(NamedTuple):
    """What a seat's player may now see. Show it only once the records before it are saved."""

    events: list[Event]
    table: Table
    known: Knowledge
    prompt: Prompt[Any] | None
    waiting_for: int | None
    verified: Verified = Verified()
    pending: tuple[Move, ...] = ()
    """At a free table: this seat's moves that are on their way."""
    settled: tuple[Settled, ...] = ()
    """What has become of the others, since the last update."""
    shuffling: tuple[int, int] | None = None
    """During a long shuffle: that it has reached the first of so many seats."""


class Replica:
    """One player's copy of a match: a referee, and that seat's secrets. It does no I/O.

    For an identity with no seat, `seat` is 0: it holds no secret, and is never due.
    """

    def __init__(
        self, agreement: Agreement, identity: Identity, seed: bytes, keep_hand: bool = False
    ) -> None:
        self.seat = seat = agreement.seat_of(identity.key) or 0
        self.referee = Referee(agreement)
        self._identity = identity
        self._match = agreement.match
        self._dealer = self.referee.dealer
        self._secrets = SeatSecrets(self._dealer, agreement.match, seat, seed, keep_hand)
        self._choice: Move | None = None
        self._resignations: dict[int, ResignationNote] = {}
        self._is_closed = False
        """Evidence or a note has ended the log, and nothing may follow it."""
        self._records: list[LogRecord] = []
        self.entries: list[Signed] = []
        """The whole chain, for peers who have fallen behind."""

    @property
    def finished(self) -> bool:
        return self.referee.due is None

    @property
    def is_idle(self) -> bool:
        """The seat that is due has nothing to do, so its clock stands still."""
        return False

    @property
    def resignations(self) -> list[ResignationNote]:
        """Heard or made, and ready to be entered: this chain holds the entries that they name."""
        dealer, notes = self._dealer, self._resignations.values()
        return [note for note in notes if note.seat in dealer.seats and dealer.has_seen(note)]

    @property
    def known(self) -> Knowledge:
        return self._secrets.known

    @property
    def has_resigned(self) -> bool:
        return self.seat in self._resignations

    def restore(self, entries: Iterable[Signed]) -> None:
        """Hear this seat's own log again, after a restart. Raises `Unsound` or `Foul`."""
        for signed in entries:
            self.hear(signed)
        self.take_records()
        known = self._secrets.known
        self._secrets.known = Knowledge.pooled([known, self._dealer.shown[self.seat]])

    def hear(self, signed: Signed) -> None:
        """Take in an entry. Raises `Unsound`, or `Foul` with the evidence among the records."""
        if self._is_closed:
            raise Unsound("came after the end of the log")
        had_joined = self._dealer.piles.has_joined(self.seat)
        try:
            if not self.referee.receive(signed):
                return
        except Foul:
            self.referee.conclude()
            self._close(LogRecord(RecordKind.EVIDENCE, signed))
            raise
        if not had_joined and not self._secrets.has_right_seed():
            self._is_closed = True
            raise Unsound("was made with a secret other than the saved one")
        self._keep(signed)
        self._choice = None
        self._secrets.look()

    def hear_resignation(self, note: ResignationNote) -> bool:
        """Keep a resignation until it can be entered. False if it is forged, or not news.

        It may come before the entries that it names, and is dropped if the chain goes another way.
        After a restart, give this seat's own saved note here, and do not call `resign`: to sign
        another at an older copy's end would move the resignation back in time.
        """
        dealer, kept = self._dealer, self._resignations.get(note.seat)
        if kept and (dealer.has_seen(kept) or not dealer.has_seen(note)):
            return False
        if self._is_from_other_branch(note) or not dealer.is_genuine(note):
            return False
        self._resignations[note.seat] = note
        return True

    def resign(self) -> ResignationNote:
        """This seat's resignation: the one that it already has, or else one made now."""
        if not self.has_resigned:
            self._resignations[self.seat] = resignation(self.referee, self._identity)
        return self._resignations[self.seat]

    def vote(self, seats: tuple[int, ...], entered_by: int) -> bytes:
        """Agree that the host, by seat or 0, removes these seats. It lapses as the chain grows."""
        return self._identity.sign(self.referee.vote_message(seats, entered_by))

    def enter_removal(self, removal: Removal) -> None:
        """Sign a removal into the chain. Only the host does: a late entry would pass through it."""
        assert self.referee.agreement.signers.get(self.seat) == self._identity.key
        if not self._is_closed:
            self.referee.take(self.seat, removal)
            self._secrets.look()
            self._enter(self._take_steps([removal]))
            self.speak()

    def abandon(self) -> None:
        """Close the log for good. A result that is already certain still stands.

        A resignation comes first: nobody can take back their own, or need waive a rival's.
        """
        self.give_up_waiting()
        if self.seat and not self._is_closed and not self.referee.table.over:
            self._close(record := abandonment(self.referee, self._identity))
            apply_ending(self.referee, record)

    def choose(self, number: int, move: Move) -> None:
        """Answer the prompt with this number, or raise `IllegalMove` and change nothing."""
        prompt = self._prompt()
        if prompt is None or prompt.number != number:
            raise IllegalMove("That decision is no longer open.")
        self._dealer.match.game.check(prompt, move)
        self._choice = move

    def speak(self) -> None:
        """Sign all that this seat owes, until another seat is due or its player must choose."""
        while self._may_sign and (steps := self._take_steps([])):
            self._enter(steps)

    def sign(self, body: bytes) -> Signed:
        message = entry_message(self._match, self.referee.head, body)
        return Signed(body, self._identity.sign(message))

    def give_up_waiting(self) -> None:
        """Close the log with an unentered resignation, if it is our own or would end the game."""
        if self._is_closed or self.referee.table.over:
            return
        # If the game would go on without a rival, its resignation is no reason to close our log.
        for note in self.resignations:
            if note.seat == self.seat or self._would_end_game(note):
                self.referee.end_with(note)
                self._close(ending_record(note))
                return

    def take_records(self) -> list[LogRecord]:
        """What the log has gained since the last call."""
        records, self._records = self._records, []
        return records

    def take_update(self) -> Update | None:
        """What the player may now see, or nothing while their new cards are on their way."""
        referee, known = self.referee, self._secrets.known
        table = referee.table
        hand = table.hand(self.seat) if self.seat else ()
        if not table.over and any(each not in known.faces for each in hand):
            return None
        waiting_for = referee.due.seat if referee.due and not table.over else None
        news, prompt = referee.take_news(), self._prompt()
        return Update(news, table, known, prompt, waiting_for, referee.verified)

    def _would_end_game(self, note: ResignationNote) -> bool:
        trial = self._dealer.match.copy()
        self._dealer.resign_from(trial, note.seat)
        return bool(trial.table.over or self.referee.settled_table())

    def _is_from_other_branch(self, note: ResignationNote) -> bool:
        return note.position <= self.referee.position and not self._dealer.has_seen(note)

    @property
    def _may_sign(self) -> bool:
        """Not while this seat's own resignation names entries that this copy lacks."""
        own = self._resignations.get(self.seat)
        return not self._is_closed and (own is None or self._dealer.has_seen(own))

    def _close(self, record: LogRecord) -> None:
        self._records.append(record)
        self._is_closed = True

    def _enter(self, steps: list[Step]) -> None:
        referee = self.referee
        state = referee.state_hash[:STATE_CHECK]
        signed = self.sign(encode(Entry(referee.position, self.seat, state, tuple(steps))))
        referee.extend(self.seat, signed)
        self._keep(signed)

    def _keep(self, signed: Signed) -> None:
        self.entries.append(signed)
        self._records.append(LogRecord(RecordKind.ENTRY, signed))
        for note in [*filter(self._is_from_other_branch, self._resignations.values())]:
            del self._resignations[note.seat]

    def _prompt(self) -> Prompt[Any] | None:
        if self.referee.due != Due(self.seat, MoveStep) or not self._may_sign:
            return None
        return self._dealer.match.prompt(self._secrets.known)

    def _take_steps(self, steps: list[Step]) -> list[Step]:
        """Make the rest of one entry's steps. They pass the same checks as anyone else's."""
        while (due := self._dealer.due) and due.seat == self.seat and len(steps) < MAX_STEPS:
            if steps and due.step is ClosingStep:
                break  # the result is signed apart from the move that decides it
            if (step := self._owed_step(due)) is None:
                break
            self.referee.take(self.seat, step)
            self._secrets.look()
            steps.append(step)
        return steps

    def _owed_step(self, due: Due) -> Step | None:
        return self._decision() if due.step is MoveStep else self._secrets.owed_step(due)

    def _decision(self) -> Step | None:
        if notes := self.resignations:
            self._choice = None
            return resignation_step(notes[0])
        need = self._dealer.match.need
        assert isinstance(need, Choose)
        move, self._choice = self._choice or (PASS if need.idle else None), None
        return self._secrets.move_step(move) if move else None
