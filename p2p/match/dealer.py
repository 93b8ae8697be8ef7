"""The dealer of a network match: it gives the rules cards and rolls from the seats' steps.

It holds no secret, so a player, a spectator and an auditor all run the same one.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple

from engine.match import Match
from engine.moves import FACE_DOWN, Card, Move
from engine.needs import (
    Choose,
    Draw,
    FreeNeed,
    Handle,
    Need,
    Played,
    Rebuild,
    Reveal,
    Roll,
    Show,
    Shown,
    Shuffle,
)
from engine.table import Knowledge
from p2p.fair.dice import Dice
from p2p.fair.group import BadProof, decode_scalar
from p2p.fair.hashing import digest
from p2p.fair.piles import Piles
from p2p.fair.seals import seal
from p2p.identity import is_signed
from p2p.match.due import STEP_NAMES, BadStep, Due
from p2p.match.entries import (
    ClosingStep,
    Format1Resignation,
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    ResignationNote,
    SharesStep,
    ShuffleStep,
    Step,
)
from p2p.match.header import Agreement
from p2p.match.rebuilding import Rebuilding
from p2p.wire import MAX_SEATS, encode

R = TypeVar("R")

Owed = Generator[Due, Any, R]
"""A generator that yields each step that is due, and is sent that step."""


class SealedCard(NamedTuple):
    """A card that lies face down."""

    seat: int
    commitment: bytes
    history: bytes
    """Just before the card was laid."""


def state_hash(match: Match[Any]) -> bytes:
    game = match.game
    return digest("state", game.name.encode(), game.version, encode(game.summary(match.table)))


def _needs_any(need: Need, seats: list[int]) -> bool:
    match need:
        case Shuffle(owner=seat) | Show(seat=seat):
            return seat in seats
        case Reveal(laid):
            return any(seat in seats for seat, _ in laid)
        case Rebuild():
            return True
    return isinstance(need, FreeNeed)


class FairDealer:
    """Runs the rules and checks each step's proof. After `BadStep` it takes no more steps."""

    decision: type[Step] = MoveStep
    """The step that is due when the rules wait for a player. A resignation can stand in for it."""

    def __init__(self, agreement: Agreement) -> None:
        self.agreement = agreement
        self.seats = list(range(1, agreement.setup.seats + 1))
        """Those still at the table."""
        self.removed: list[int] = []
        self.resigned: set[int] = set()
        self._unreported: list[int] = []
        """Removed seats that the rules have yet to hear of."""
        self._speaker = 1
        self._steps_taken = 0
        self.match = Match(agreement.game, agreement.game.new_table(agreement.setup))
        self.dice = Dice(agreement.match)
        self.piles = Piles(can_rebuild=agreement.game.rebuilds_pile and len(self.seats) > 2)
        self.rebuilding = Rebuilding(lambda: self.context)
        self.heads = [agreement.match]
        """The chain's head at each position so far. The referee adds to it."""
        self.history = agreement.match
        """A hash of every step so far. Each seat's links and salts are derived from it."""
        self.promised_at: dict[int, bytes] = {}
        """The history when each seat promised its next link."""
        self.sealed: dict[int, SealedCard] = {}
        """The cards that lie face down, by the number of the decision that laid each."""
        self.unshared: list[Handle] = []
        """Dealt, but not yet readable by their holders. Shares are owed in batches."""
        self.face_up: dict[Handle, Card] = {}
        self.shown: defaultdict[int, Knowledge] = defaultdict(Knowledge)
        """What has become public of each seat's cards."""
        self.on_move: Callable[[Played], None] = lambda played: None
        self._script = self._whole_match()
        self.due: Due | None = next(self._script)

    @property
    def context(self) -> bytes:
        """Binds a proof in the next step to this match, seat and moment."""
        assert self.due is not None
        return digest("step", self.agreement.match, self.due.seat, self._steps_taken)

    def take(self, seat: int, step: Step) -> None:
        due = self.due
        if due is None or due.seat != seat:
            raise BadStep(f"gave {STEP_NAMES[type(step)]} out of turn")
        is_resignation = isinstance(step, ResignationNote | Format1Resignation)
        if due.step is not (self.decision if is_resignation else type(step)):
            raise BadStep(f"gave {STEP_NAMES[type(step)]} in place of {due.what}")
        self._speaker = seat
        try:
            self.due = self._script.send(step)
        except StopIteration:
            self.due = None
        except BadProof as error:
            raise BadStep(f"gave {due.what} that did not check out: {error}") from error
        if isinstance(step, KeysStep | LinkStep):
            self.promised_at[seat] = self.history
        # A key's proof is left out, so that the same secrets and moves give the same dice.
        self._count_step(step.promise if isinstance(step, KeysStep) else step)

    def remove(self, seats: tuple[int, ...]) -> None:
        """Go on without these seats. Whatever was half answered is asked for again."""
        for seat in seats:
            self._unseat(seat)
        self.removed += seats
        self._unreported += seats
        self._count_step(seats)
        self._script = self._whole_match()
        self.due = next(self._script)

    def is_genuine(self, note: ResignationNote) -> bool:
        """Whether a seat that is still playing signed this, in whatever history."""
        agreement = self.agreement
        is_bound = (note.position, note.head) != (0, None)
        message = agreement.format.resignation_message(agreement.match, note)
        return (
            note.seat in self.seats
            and is_bound == agreement.format.binds_resignations
            and is_signed(agreement.signers[note.seat], message, note.signature)
        )

    def has_seen(self, note: ResignationNote) -> bool:
        """Whether this chain holds every entry that the note's signer had seen."""
        if not self.agreement.format.binds_resignations:
            return True
        return note.position < len(self.heads) and self.heads[note.position] == note.head

    def resign(self, seat: int) -> None:
        """A resignation cannot change a result that is already certain."""
        self.resigned.add(seat)
        if self.agreement.format.settles_early and self.match.copy().conclude():
            self.match.conclude()
        else:
            self.resign_from(self.match, seat)

    def resign_from(self, match: Match[Any], seat: int) -> None:
        """Tell the rules, or a copy of them. Whether anyone is left may turn on a late removal."""
        for removed in self._unreported if self.agreement.game.rebuilds_pile else ():
            match.resign(removed, removed=True)
        match.resign(seat)

    def still_hidden(self, handles: Iterable[Handle]) -> list[Handle]:
        """A card that was shown once needs no shares if it comes back into a hand."""
        return [handle for handle in handles if handle not in self.face_up]

    def _count_step(self, step: object) -> None:
        self._steps_taken += 1
        self.history = digest("history", self.history, encode(step))

    def _whole_match(self) -> Owed[None]:
        for seat in self.seats:
            if not self.piles.has_joined(seat):
                keys: KeysStep = yield Due(seat, KeysStep)
                self.piles.join(seat, self.context, keys.deck_key)
                self.dice.join(seat, keys.promise)
        while (need := self.match.need) is not None:
            # The rules hear of a removal at the next decision, unless they need that seat sooner.
            if self._unreported and (
                isinstance(need, Choose) or _needs_any(need, self._unreported)
            ):
                self.match.resign(self._unreported.pop(0), removed=True)
            elif isinstance(need, Choose):
                yield from self._decide(need)
            else:
                self.match.answer((yield from self._answer(need)))
        yield from self._share_dealt_cards()
        for seat in self.seats:
            yield from self._close(seat)

    def _unseat(self, seat: int) -> None:
        self.seats.remove(seat)
        self.dice.leave(seat)
        self.piles.leave(seat)

    def _speaker_first(self, seats: Iterable[int]) -> list[int]:
        """Round the table from whoever spoke last, whose step can ride on the same entry."""
        return sorted(seats, key=lambda seat: (seat - self._speaker) % MAX_SEATS)

    def _answer(self, need: Need) -> Owed[object]:
        match need:
            case Roll(sides):
                return 1 + (yield from self._below(sides))
            case Draw():
                return (yield from self._draw(need))
            case Shuffle():
                yield from self._shuffle(need)
            case Rebuild():
                yield from self._rebuild(need)
            case Reveal():
                return (yield from self._reveal(need))
            case Show(seat, handles):
                yield from self._share_dealt_cards()
                if not self.still_hidden(handles):
                    return self._show(seat, handles, b"")
                step: SharesStep = yield Due(seat, SharesStep, handles=handles)
                return self._show(seat, handles, step.shares)
        return None

    def _below(self, size: int) -> Owed[int]:
        if size == 1:
            return 0
        if not self.dice.seeded:
            for seat in self._speaker_first(self.seats):
                step: LinkStep = yield Due(seat, LinkStep)
                self.dice.release(seat, step.link, step.next_promise)
        return self.dice.below(size)

    def _shuffle(self, need: Shuffle) -> Owed[None]:
        self.piles.stack(need.pile, need.cards, need.owner)
        if len(need.cards) > 1:
            if need.owner:
                self.dice.forget()  # an owner who knew the next rolls could shuffle to suit them
            for seat in self._speaker_first([need.owner] if need.owner else self.seats):
                step: ShuffleStep = yield Due(seat, ShuffleStep, pile=need.pile)
                self.piles.shuffle(need.pile, self.context, step.deck)

    def _rebuild(self, need: Rebuild) -> Owed[None]:
        seen = [self.face_up[handle] for handle in need.returned if handle in self.face_up]
        plan = self.piles.plan_rebuild(
            need.pile, self._speaker_first(self.seats), need.returned, seen
        )
        yield from self.rebuilding.run(plan.dropout)
        self.piles.finish_rebuild(plan)
        self.unshared = [handle for handle in self.unshared if handle not in need.returned]

    def _draw(self, need: Draw) -> Owed[Card | Handle]:
        if turned_up := need.open_card((yield from self._below(need.size))):
            return turned_up
        if self.piles.owner(need.pile):
            index = yield from self._below(len(self.piles.deck(need.pile)))
            return self.piles.deal(need.pile, need.seat, index)
        self.unshared.append(self.piles.deal(need.pile, need.seat))
        return self.unshared[-1]

    def _share_dealt_cards(self) -> Owed[None]:
        for seat in self._speaker_first(self.seats):
            theirs = tuple(each for each in self.unshared if self.piles.awaits(each, seat))
            if theirs:
                step: SharesStep = yield Due(seat, SharesStep, handles=theirs)
                self.piles.add_shares(seat, self.context, theirs, step.shares)
        self.unshared.clear()

    def _show(self, seat: int, handles: tuple[Handle, ...], shares: bytes) -> tuple[Card, ...]:
        if len(set(handles)) < len(handles) or not set(handles) <= set(self.match.table.hand(seat)):
            raise BadStep("played a card that it does not hold")
        if hidden := self.still_hidden(handles):
            self.piles.add_shares(seat, self.context, hidden, shares)
        elif shares:
            raise BadStep("gave shares for no card")
        self.face_up.update({handle: self.piles.turn_up(handle) for handle in hidden})
        cards = tuple(self.face_up[handle] for handle in handles)
        self.shown[seat].faces.update(zip(handles, cards, strict=True))
        return cards

    def _decide(self, need: Choose) -> Owed[None]:
        yield from self._share_dealt_cards()
        self.dice.forget()
        for seat in self.seats:  # a card may have been handed over
            for handle in self.face_up.keys() & self.match.table.hand(seat):
                self.shown[seat].faces[handle] = self.face_up[handle]
        step: MoveStep | ResignationNote | Format1Resignation = yield Due(need.seat, MoveStep)
        if not isinstance(step, MoveStep):
            self._enter_resignation(step)
            return
        shows = self._show(need.seat, step.handles, step.shares)
        move = Move(step.verb, step.words, shows, FACE_DOWN if step.seal else None)
        if len(move.cards) > len(self.match.table.hand(need.seat)):
            raise BadStep("laid a card that it does not hold")
        if reason := self.match.game.objection(self.match.table, need, move):
            raise BadStep(f"made an illegal move ({reason.removesuffix('.')})")
        number = self.match.decisions
        if step.seal:
            self.sealed[number] = SealedCard(need.seat, step.seal, self.history)
        played = Played(move, step.handles, number if step.seal else None)
        self.on_move(played)
        self.match.answer(played)

    def _enter_resignation(self, step: ResignationNote | Format1Resignation) -> None:
        is_old = isinstance(step, Format1Resignation)
        note = ResignationNote(*astuple(step))
        if is_old != (note.head is None) or not self.is_genuine(note):
            raise BadStep("entered a forged resignation")
        if not self.has_seen(note):
            raise BadStep("entered a resignation that was signed after another history")
        self.resign(step.seat)
        if not self.match.table.over:
            self._unseat(step.seat)

    def _reveal(self, need: Reveal) -> Owed[tuple[Shown, ...]]:
        numbers = dict(need.laid)
        shown = {}
        for seat in self._speaker_first(numbers):
            number = numbers[seat]
            step: OpeningStep = yield Due(seat, OpeningStep, seal=number)
            opened = seal(self.agreement.match, number, seat, step.handle, step.salt)
            if (seat, opened) != self.sealed.pop(number)[:2]:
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
            if not self.piles.is_key_of(seat, secret):
                raise BadProof("the deck key is not the one that was used")
            for handle in self.still_hidden(table.hand(seat)):
                self.shown[seat].faces[handle] = self.piles.peek(handle, secret)
