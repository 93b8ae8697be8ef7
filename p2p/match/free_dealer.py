"""The dealer of a free table, where any seat may act at any time.

One seat is still due at a time. While nothing is going on, that is the orderer, which enters
everyone's intents. It also collects key switches from all seats at once. It may leave any out, and
their seats are then due in turn, so that a log always says who is holding things up.
"""

from typing import NamedTuple

from engine.moves import Card
from engine.needs import (
    LOG_FULL,
    Acted,
    Choose,
    Expose,
    Handle,
    Mix,
    Need,
    OpenSeals,
    Rekey,
    TakeSeal,
)
from p2p.fair.elgamal import Ciphertext
from p2p.fair.seals import SEALED_TEXT_SIZE, open_text
from p2p.fair.shuffle import verify_shuffle
from p2p.identity import is_signed
from p2p.match.dealer import FairDealer, Owed
from p2p.match.due import BadStep, Due
from p2p.match.entries import (
    CollectedStep,
    Intent,
    PresentStep,
    ResignationNote,
    ShuffleStep,
    SwitchStep,
    UnsealStep,
)
from p2p.match.header import Agreement
from p2p.match.hidden_cards import Exposure, HiddenCards
from p2p.match.intents import MAX_INTENT, ROLL_CALL, intent_message, public_move
from p2p.wire import MAX_CHAIN, encode

_STEP_OVERHEAD = 112
"""Bytes: the most that an entry and its record add to a step."""


class Entered(NamedTuple):
    """What became of an intent."""

    signature: bytes
    refusal: str | None


class Shuffling(NamedTuple):
    deck: list[Ciphertext]
    done: int
    seats: int


class FreeDealer(FairDealer):
    decision = Intent
    exposure: Exposure
    shuffling: Shuffling

    def __init__(self, agreement: Agreement) -> None:
        super().__init__(agreement)
        self.cards = HiddenCards(self.piles.keys)
        self.entered: dict[int, list[Entered]] = {seat: [] for seat in self.seats}
        self.in_progress: Intent | None = None
        """The last intent, until all that follows from it is done."""
        self.is_dealt = False
        self.seals: dict[Handle, tuple[int, bytes]] = {}
        """Every seal so far, as its seat and its commitment."""
        self._log_size = len(agreement.signed.body)

    @property
    def orderer(self) -> int:
        """The seat of the match's first host, or failing that the first that is left."""
        host = self.agreement.seat_of(self.agreement.host)
        return host if host in self.seats else self.seats[0]

    def intent_objection(self, intent: Intent) -> str | None:
        """Why this can never be entered in this chain. It completes "an intent ..."."""
        seat, message = intent.seat, intent_message(self.agreement.match, intent)
        if len(encode(intent)) > MAX_INTENT or len(intent.seal) not in (0, SEALED_TEXT_SIZE):
            return "of the wrong size"
        if seat not in self.seats:
            return "from a seat that is not at the table"
        if not is_signed(self.agreement.signers[seat], message, intent.signature):
            return "that is forged"
        if intent.position >= len(self.heads) or self.heads[intent.position] != intent.head:
            return "that was signed after another history"
        return "for the second time" if intent.number < len(self.entered[seat]) else None

    def still_hidden(self, handles: object) -> list[Handle]:
        """No hand is opened at the end, even if its seat publishes its key."""
        return []

    def _count_step(self, step: object) -> None:
        super()._count_step(step)
        self._log_size += len(encode(step)) + _STEP_OVERHEAD

    def _decide(self, need: Choose) -> Owed[None]:
        self.in_progress, self.is_dealt = None, True
        self.dice.forget()
        step: Intent | ResignationNote = yield Due(self.orderer, Intent)
        if not isinstance(step, Intent):
            self._enter_resignation(step)
            return
        entered, move = self.entered.get(step.seat, []), public_move(step)
        if reason := self.intent_objection(step):
            raise BadStep(f"entered an intent {reason}")
        if step.number > len(entered):
            raise BadStep("entered an intent out of its seat's order")
        self.in_progress, log_percent = step, 100 * self._log_size // MAX_CHAIN
        if step.verb == ROLL_CALL and log_percent < LOG_FULL:
            entered.append(Entered(step.signature, None))
            for seat in [seat for seat in self.seats if (str(seat),) == step.words]:
                yield Due(seat, PresentStep)
            return
        refusal = self.match.game.objection(self.match.table, Choose(step.seat, ""), move)
        entered.append(Entered(step.signature, refusal))
        self.match.answer(Acted(step.seat, move, log_percent))

    def _answer(self, need: Need) -> Owed[object]:
        match need:
            case Mix():
                return (yield from self._mix(need))
            case Expose(views):
                return (yield from self._expose(views))
            case Rekey(cards, kept):
                dropout = self.cards.dropout(self._speaker_first(self.seats), cards, kept)
                yield from self.rebuilding.run(dropout)
                self.cards.joint = dropout.hidden
                return tuple(self.cards.add(dropout.pile, kept))
            case TakeSeal():
                assert self.in_progress is not None
                handle = self.cards.new_handle()
                self.seals[handle] = self.in_progress.seat, self.in_progress.seal
                return handle
            case OpenSeals(seals):
                return (yield from self._open_seals(seals))
        return (yield from super()._answer(need))

    def _mix(self, need: Mix) -> Owed[tuple[Handle, ...]]:
        self.dice.forget()  # a seat that knew the next roll could shuffle its hand to suit
        deck, key = self.cards.ciphertexts(need.cards), self.cards.joint_key
        seats = self._speaker_first([need.seat] if need.seat else self.seats)
        for done, seat in enumerate(seats):
            self.shuffling = Shuffling(deck, done, len(seats))
            step: ShuffleStep = yield Due(seat, ShuffleStep)
            deck = verify_shuffle(self.context, key, deck, step.deck)
        return tuple(self.cards.add(deck, need.in_use))

    def _expose(self, views: dict[int, tuple[Handle, ...]]) -> Owed[dict[Handle, Card]]:
        # Of those who could pass the cards on, ask one that is known to be here.
        actor = self.in_progress.seat if self.in_progress else self._speaker
        readers = [each for each in (self._speaker, actor, *self.seats) if each in self.seats]
        exposure = self.exposure = Exposure(self.cards, views, self.history, readers)
        if self._speaker in exposure.owing:
            yield from self._switch(self._speaker)
        if len({*exposure.owing} - {self.orderer}) > 1:
            collected: CollectedStep = yield Due(self.orderer, CollectedStep)
            for seat, blobs in collected.switches:
                exposure.take(seat, blobs)
        for seat in self._speaker_first(exposure.owing):
            yield from self._switch(seat)
        return exposure.finish()

    def _switch(self, seat: int) -> Owed[None]:
        step: SwitchStep = yield Due(seat, SwitchStep)
        self.exposure.take(seat, step.blobs)

    def _open_seals(self, seals: dict[int, Handle]) -> Owed[dict[int, str]]:
        texts = {}
        for seat in self._speaker_first(seals):
            step: UnsealStep = yield Due(seat, UnsealStep, seal=seals[seat])
            texts[seat] = open_text(self.agreement.match, *self.seals[seals[seat]], step.key)
        return texts
