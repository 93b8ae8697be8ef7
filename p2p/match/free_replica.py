"""One player's copy of a free table, with the intents and key switches that await its orderer."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.game import Prompt
from engine.moves import Move
from p2p.fair.group import BadProof
from p2p.fair.parallel import LONG_SHUFFLE
from p2p.identity import Identity
from p2p.match.due import Due
from p2p.match.entries import (
    CollectedStep,
    Intent,
    ShuffleStep,
    Step,
    Switches,
    resignation_step,
)
from p2p.match.free_dealer import FreeDealer
from p2p.match.free_secrets import FreeSecrets
from p2p.match.header import Agreement
from p2p.match.intents import MAX_WAITING, ROLL_CALL, intent_message
from p2p.match.replica import Replica, Settled, Update


def new_replica(
    agreement: Agreement, identity: Identity, seed: bytes, keep_hand: bool = False
) -> Replica:
    """Of the kind that this match's game needs."""
    if agreement.game.is_free:
        return FreeReplica(agreement, identity, seed)
    return Replica(agreement, identity, seed, keep_hand)


class _Pending(NamedTuple):
    move: Move
    intent: Intent | None = None
    """It is signed only once this copy is known to be up to date."""


class FreeReplica(Replica):
    """An action that is not yet in the log is lost in a crash, as a move is in any game."""

    _dealer: FreeDealer
    _secrets: FreeSecrets

    def __init__(self, agreement: Agreement, identity: Identity, seed: bytes) -> None:
        super().__init__(agreement, identity, seed)
        self._secrets = FreeSecrets(self._dealer, self.seat, seed)
        self._pending: list[_Pending] = []
        self._settled: list[Settled] = []
        self._intents: dict[tuple[int, int], Intent] = {}
        """Heard or made, by seat and number, in the order in which they came."""
        self._switches: dict[int, Switches] = {}
        self._collected_enough = b""
        self._has_entered_intent = False
        self._may_have_voted = True
        """Since this seat's last entry. A restart forgets votes, so it is assumed."""

    @property
    def orderer(self) -> int:
        return self._dealer.orderer

    @property
    def is_idle(self) -> bool:
        return self._is_due(Intent) and not (self._waiting_intents() or self.resignations)

    @property
    def collecting(self) -> bytes | None:
        """Names the showing of cards for which the orderer is collecting key switches."""
        return self._dealer.exposure.context if self._is_due(CollectedStep) else None

    def choose(self, number: int, move: Move) -> None:
        """Make a move, whatever is going on. An update will say what became of it."""
        if len(self._pending) < MAX_WAITING:
            self._pending.append(_Pending(move))
        else:
            self._settled.append(Settled(move, "Too many of your actions are still on their way."))

    def call(self, seat: int) -> None:
        """Make a seat due at a quiet table, so that it can be removed."""
        if self.is_idle and not self._pending:
            self.choose(0, Move(ROLL_CALL, (str(seat),)))

    def vote(self, seats: tuple[int, ...], entered_by: int) -> bytes:
        self._may_have_voted = True
        return super().vote(seats, entered_by)

    def hear_intent(self, intent: Intent) -> None:
        """Keep an intent until it is entered. One that could never be is dropped."""
        dealer, key = self._dealer, (intent.seat, intent.number)
        if key in self._intents or dealer.intent_objection(intent):
            return
        if intent.number < len(dealer.entered[intent.seat]) + MAX_WAITING:
            self._intents[key] = intent

    def hear_switches(self, switches: Switches) -> None:
        if switches.exposure == self.collecting and switches.seat in self._missing_switches():
            self._switches[switches.seat] = switches

    def stop_collecting(self, unless_from: Collection[int] = ()) -> None:
        """Enter the key switches that have come, unless any of these seats' is missing."""
        if self.collecting and not {*self._missing_switches()} & {*unless_from}:
            self._collected_enough = self.collecting

    def for_orderer(self) -> list[Intent | Switches]:
        """All that this copy has made or heard, and that the chain still lacks."""
        switches = [each for each in self._switches.values() if each.exposure == self.collecting]
        return [*self._waiting_intents(), *switches]

    def speak(self) -> None:
        self._settle()
        if self._is_playing:
            self._sign_intents()
        super().speak()
        if self._is_playing and self.collecting and self.seat in self._missing_switches():
            # With an old vote, a removal could replace entries that we have not signed after, and
            # so wipe a peek from the log. An empty answer makes us due to sign our key switches.
            blobs = () if self._may_have_voted else self._secrets.switches()
            self.hear_switches(Switches(self.seat, self.collecting, blobs))
            super().speak()

    def take_update(self) -> Update | None:
        self._settle()
        if (update := super().take_update()) is None:
            return None
        settled, self._settled = tuple(self._settled), []
        is_quiet = self._is_due(Intent) or self._is_due(CollectedStep)
        return update._replace(
            waiting_for=None if is_quiet else update.waiting_for,
            pending=tuple(move for move, _ in self._pending if move.verb != ROLL_CALL),
            settled=tuple(each for each in settled if each.move.verb != ROLL_CALL),
            shuffling=self._long_shuffle(),
        )

    @property
    def _is_playing(self) -> bool:
        return self._may_sign and self.seat in self._dealer.seats and not self.referee.table.over

    def _is_due(self, step: type[Step]) -> bool:
        return self._dealer.due is not None and self._dealer.due.step is step

    def _long_shuffle(self) -> tuple[int, int] | None:
        dealer = self._dealer
        if self._is_due(ShuffleStep) and len(dealer.shuffling.deck) >= LONG_SHUFFLE:
            return dealer.shuffling.done + 1, dealer.shuffling.seats
        return None

    def _waiting_intents(self) -> list[Intent]:
        dealer = self._dealer
        self._intents = {
            (seat, number): intent
            for (seat, number), intent in self._intents.items()
            if seat in dealer.seats and number >= len(dealer.entered[seat])
        }
        return list(self._intents.values())

    def _missing_switches(self) -> list[int]:
        heard = {seat for seat, each in self._switches.items() if each.exposure == self.collecting}
        return [seat for seat in self._dealer.exposure.owing if seat not in heard]

    def _sign_intents(self) -> None:
        referee, number = self.referee, len(self._dealer.entered[self.seat])
        for index, (move, intent) in enumerate(self._pending):
            if intent is None:
                seal = self._secrets.seal(move.lays) if move.lays else b""
                history = referee.position, referee.head
                intent = Intent(self.seat, number, *history, move.verb, move.words, seal, b"")
                signature = self._identity.sign(intent_message(self._match, intent))
                intent = self._intents[self.seat, number] = replace(intent, signature=signature)
                self._pending[index] = _Pending(move, intent)
            number = max(number, intent.number + 1)

    def _settle(self) -> None:
        """Note what became of this seat's own moves, in the order in which they were made."""
        dealer, table = self._dealer, self.referee.table
        is_out = table.over or self.seat not in dealer.seats
        while self._pending:
            move, intent = self._pending[0]
            if intent and intent.number < len(entered := dealer.entered[self.seat]):
                if intent == dealer.in_progress and not is_out:
                    return
                signature, refusal = entered[intent.number]
                if signature != intent.signature:
                    refusal = "An action of yours from before the restart took its place."
            elif is_out:
                refusal = "The match is over." if table.over else "You are not at the table."
            else:
                return
            self._pending.pop(0)
            self._settled.append(Settled(move, refusal))

    def _prompt(self) -> Prompt[Any] | None:
        if not (self._is_playing and self._dealer.is_dealt) or self.has_resigned:
            return None
        return self._dealer.match.free_prompt(self.referee.table, self.seat, self._secrets.known)

    def _owed_step(self, due: Due) -> Step | None:
        if due.step is Intent:
            return self._decision()
        if due.step is not CollectedStep:
            return self._secrets.owed_step(due)
        if self._missing_switches() and self._collected_enough != self.collecting:
            return None
        sound = []
        for each in self.for_orderer():
            with suppress(BadProof):  # its seat is then due, and must sign what it gives
                if isinstance(each, Switches):
                    self._dealer.exposure.check(each.seat, each.blobs)
                    sound.append((each.seat, each.blobs))
        return CollectedStep(tuple(sound))

    def _decision(self) -> Step | None:
        """One intent to an entry, which keeps entries small. A seat's actions precede its exit."""
        if self._has_entered_intent:
            return None
        entered = self._dealer.entered
        ready = [each for each in self._waiting_intents() if each.number == len(entered[each.seat])]
        for note in self.resignations:
            if all(each.seat != note.seat for each in ready):
                return resignation_step(note)
        self._has_entered_intent = bool(ready)
        return ready[0] if ready else None

    def _enter(self, steps: list[Step]) -> None:
        super()._enter(steps)
        self._has_entered_intent = self._may_have_voted = False
