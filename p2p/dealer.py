"""The fair dealer: it answers the rules' needs from steps that the seats owe and prove.

It holds no secret, so a player, a spectator and an auditor all run the same one.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple, TypeVar

from engine.match import Match
from engine.moves import FACE_DOWN, Card, Move
from engine.needs import Choose, Draw, Handle, Need, Played, Reveal, Roll, Show, Shown, Shuffle
from engine.table import Knowledge
from p2p.entries import (
    ClosingStep,
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    Resignation,
    SharesStep,
    ShuffleStep,
    Step,
    resignation_message,
)
from p2p.fair.dice import Dice
from p2p.fair.group import BadProof, decode_scalar
from p2p.fair.hashing import digest
from p2p.fair.piles import Piles
from p2p.fair.seals import seal
from p2p.header import Agreement
from p2p.identity import is_signed
from p2p.wire import encode

R = TypeVar("R")

_NAMES: dict[type[Step], str] = {
    KeysStep: "keys",
    ShuffleStep: "a shuffle",
    LinkStep: "a dice link",
    SharesStep: "decryption shares",
    MoveStep: "a move",
    OpeningStep: "a reveal",
    Resignation: "a resignation",
    ClosingStep: "a result",
}


class Due(NamedTuple):
    """The one step that may come next."""

    seat: int
    step: type[Step]
    pile: str = ""
    handles: tuple[Handle, ...] = ()
    seal: int = 0

    @property
    def what(self) -> str:
        return _NAMES[self.step]


class BadStep(Exception):
    """A step is forbidden. The message completes "The seat ..."."""


Owed = Generator[Due, Any, R]


def state_hash(match: Match[Any]) -> bytes:
    game = match.game
    return digest("state", game.name.encode(), game.version, encode(game.summary(match.table)))


class FairDealer:
    """After `BadStep` it takes no more steps."""

    def __init__(self, agreement: Agreement) -> None:
        self._agreement = agreement
        self._seats = range(1, agreement.setup.seats + 1)
        self._speaker = 1
        self._steps_taken = 0
        self.match = Match(agreement.game, agreement.game.new_table(agreement.setup))
        self.dice = Dice(agreement.match)
        self.piles = Piles()
        self.sealed: dict[int, tuple[int, bytes]] = {}
        """The seat and the commitment of each card that lies face down."""
        self.unshared: list[Handle] = []
        """Dealt, but not yet readable by their holders. Shares are owed in batches."""
        self.shown: defaultdict[int, Knowledge] = defaultdict(Knowledge)
        """What has become public of each seat's cards."""
        self._script = self._whole_match()
        self.due: Due | None = next(self._script)

    @property
    def context(self) -> bytes:
        """Binds a proof in the next step to this match, seat and moment."""
        assert self.due is not None
        return digest("step", self._agreement.match, self.due.seat, self._steps_taken)

    def take(self, seat: int, step: Step) -> None:
        due = self.due
        if due is None or due.seat != seat:
            raise BadStep(f"gave {_NAMES[type(step)]} out of turn")
        if type(step) is not due.step and (type(step), due.step) != (Resignation, MoveStep):
            raise BadStep(f"gave {_NAMES[type(step)]} in place of {due.what}")
        self._speaker = seat
        try:
            self.due = self._script.send(step)
        except StopIteration:
            self.due = None
        except BadProof as error:
            raise BadStep(f"gave {due.what} that did not check out: {error}") from error
        self._steps_taken += 1

    def is_genuine(self, note: Resignation) -> bool:
        seats = self._agreement.header.seats
        message = resignation_message(self._agreement.match, note.seat)
        return note.seat <= len(seats) and is_signed(
            seats[note.seat - 1].key, message, note.signature
        )

    def _whole_match(self) -> Owed[None]:
        for seat in self._seats:
            keys: KeysStep = yield Due(seat, KeysStep)
            self.piles.join(seat, self.context, keys.deck_key)
            self.dice.join(seat, keys.promise)
        while (need := self.match.need) is not None:
            if isinstance(need, Choose):
                yield from self._decide(need)
            else:
                self.match.answer((yield from self._answer(need)))
        yield from self._share_dealt_cards()
        for seat in self._seats:
            yield from self._close(seat)

    def _speaker_first(self, seats: Iterable[int]) -> list[int]:
        """Round the table from whoever spoke last, whose step can ride on the same entry."""
        return sorted(seats, key=lambda seat: (seat - self._speaker) % len(self._seats))

    def _answer(self, need: Need) -> Owed[object]:
        match need:
            case Roll(sides):
                return 1 + (yield from self._below(sides))
            case Draw():
                return (yield from self._draw(need))
            case Shuffle():
                yield from self._shuffle(need)
            case Reveal():
                return (yield from self._reveal(need))
            case Show(seat, handles):
                yield from self._share_dealt_cards()
                step: SharesStep = yield Due(seat, SharesStep, handles=handles)
                return self._show(seat, handles, step.shares)
        return None

    def _below(self, size: int) -> Owed[int]:
        if size == 1:
            return 0
        if not self.dice.seeded:
            for seat in self._speaker_first(self._seats):
                step: LinkStep = yield Due(seat, LinkStep)
                self.dice.release(seat, step.link, step.next_promise)
        return self.dice.below(size)

    def _shuffle(self, need: Shuffle) -> Owed[None]:
        self.piles.stack(need.pile, need.cards)
        if len(need.cards) > 1:
            for seat in self._speaker_first(self._seats):
                step: ShuffleStep = yield Due(seat, ShuffleStep, pile=need.pile)
                self.piles.shuffle(need.pile, self.context, step.deck)

    def _draw(self, need: Draw) -> Owed[Card | Handle]:
        if turned_up := need.open_card((yield from self._below(need.size))):
            return turned_up
        self.unshared.append(self.piles.deal(need.pile, need.seat))
        return self.unshared[-1]

    def _share_dealt_cards(self) -> Owed[None]:
        for seat in self._speaker_first(self._seats):
            theirs = tuple(each for each in self.unshared if self.piles.holder(each) != seat)
            if theirs:
                step: SharesStep = yield Due(seat, SharesStep, handles=theirs)
                self.piles.add_shares(seat, self.context, theirs, step.shares)
        self.unshared.clear()

    def _show(self, seat: int, handles: tuple[Handle, ...], shares: bytes) -> tuple[Card, ...]:
        if len(set(handles)) < len(handles) or not set(handles) <= set(self.match.table.hand(seat)):
            raise BadStep("played a card that it does not hold")
        if handles:
            self.piles.add_shares(seat, self.context, handles, shares)
        elif shares:
            raise BadStep("gave shares for no card")
        cards = tuple(self.piles.turn_up(handle) for handle in handles)
        self.shown[seat].faces.update(zip(handles, cards, strict=True))
        return cards

    def _decide(self, need: Choose) -> Owed[None]:
        yield from self._share_dealt_cards()
        self.dice.forget()
        step: MoveStep | Resignation = yield Due(need.seat, MoveStep)
        if isinstance(step, Resignation):
            if not self.is_genuine(step):
                raise BadStep("entered a forged resignation")
            self.match.resign(step.seat)
            return
        shows = self._show(need.seat, step.handles, step.shares)
        move = Move(step.verb, step.words, shows, FACE_DOWN if step.seal else None)
        if len(move.cards) > len(self.match.table.hand(need.seat)):
            raise BadStep("laid a card that it does not hold")
        if reason := self.match.game.objection(self.match.table, need, move):
            raise BadStep(f"made an illegal move ({reason.removesuffix('.')})")
        number = self.match.decisions
        if step.seal:
            self.sealed[number] = (need.seat, step.seal)
        self.match.answer(Played(move, step.handles, number if step.seal else None))

    def _reveal(self, need: Reveal) -> Owed[tuple[Shown, ...]]:
        numbers = dict(need.laid)
        shown = {}
        for seat in self._speaker_first(numbers):
            number = numbers[seat]
            step: OpeningStep = yield Due(seat, OpeningStep, seal=number)
            opened = seal(self._agreement.match, number, seat, step.handle, step.salt)
            if (seat, opened) != self.sealed.pop(number):
                raise BadStep("revealed a card other than the one that it laid")
            (card,) = self._show(seat, (step.handle,), step.shares)
            self.shown[seat].laid[number] = step.handle
            shown[seat] = Shown(step.handle, card)
        return tuple(shown[seat] for seat in numbers)

    def _close(self, seat: int) -> Owed[None]:
        step: ClosingStep = yield Due(seat, ClosingStep)
        table = self.match.table
        if (step.winners, step.state_hash) != (table.winners, state_hash(self.match)):
            raise BadStep("signed a false result")
        if step.deck_secret is not None:
            secret = decode_scalar(step.deck_secret)
            self.piles.check_secret(seat, secret)
            for handle in table.hand(seat):
                self.shown[seat].faces[handle] = self.piles.peek(handle, secret)
