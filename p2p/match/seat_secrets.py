"""One seat's hidden knowledge, and the steps that are made from its secret."""

from engine.moves import Move
from engine.needs import Handle
from engine.table import Knowledge, Table
from p2p.fair.dice import promise
from p2p.fair.group import encode_scalar
from p2p.fair.possession import prove_key
from p2p.fair.seals import seal
from p2p.fair.secret import MatchSecret
from p2p.fair.shares import prove_shares
from p2p.fair.shuffle import prove_shuffle
from p2p.match.dealer import FairDealer, state_hash
from p2p.match.due import Due
from p2p.match.entries import (
    ClosingStep,
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    RebuildStep,
    SharesStep,
    ShuffleStep,
    Step,
)


class SeatSecrets:
    """One seat's hidden knowledge, derived from the log and its seed. A restart loses none."""

    def __init__(
        self, dealer: FairDealer, match: bytes, seat: int, seed: bytes, keep_hand: bool
    ) -> None:
        self._dealer = dealer
        self._match = match
        self._inputs = dealer.agreement.format.secret_inputs
        self._seat = seat
        self._secret = MatchSecret(seed, match)
        self._keep_hand = keep_hand
        self.known = Knowledge()

    def has_right_seed(self) -> bool:
        """False if the log gives this seat a deck key that came from another seed."""
        piles = self._dealer.piles
        return not piles.has_joined(self._seat) or piles.is_key_of(
            self._seat, self._secret.deck_key
        )

    def look(self) -> None:
        """Learn the faces of newly dealt cards, and which card lies under each own seal.

        Call it before each own step, since that step may take the cards out of the hand.
        """
        dealer, known = self._dealer, self.known
        for handle in self._hand:
            if handle in dealer.face_up:
                known.faces[handle] = dealer.face_up[handle]
            elif handle not in known.faces and handle not in dealer.unshared:
                known.faces[handle] = dealer.piles.peek(handle, self._secret.deck_key)
        for number, (seat, commitment, history) in dealer.sealed.items():
            if seat == self._seat and number not in known.laid:
                known.laid[number] = next(
                    handle
                    for handle in self._hand
                    if self._seal(number, handle, history) == commitment
                )

    def move_step(self, move: Move) -> MoveStep:
        hand = tuple(sorted(self._hand, key=self._secret.rank))
        handles = self.known.handles_for(move.cards, hand)
        shown = handles[: len(move.shows)]
        number, history = self._dealer.match.decisions, self._dealer.history
        sealed = self._seal(number, handles[-1], history) if move.lays else None
        return MoveStep(move.verb, move.words, shown, self._shares(shown), sealed)

    def owed_step(self, due: Due) -> Step:
        """Any step but a move, which is the player's to choose."""
        dealer, secret = self._dealer, self._secret
        if due.step is KeysStep:
            return KeysStep(prove_key(dealer.context, secret.deck_key), self._promise(0))
        if due.step is ShuffleStep:
            piles = dealer.piles
            return ShuffleStep(
                prove_shuffle(dealer.context, piles.key(due.pile), piles.deck(due.pile))
            )
        if due.step is RebuildStep:
            return dealer.rebuilding.owed_step(secret.deck_key)
        if due.step is LinkStep:
            index = dealer.dice.released[self._seat]
            link = self._link(index, dealer.promised_at[self._seat])
            return LinkStep(link, self._promise(index + 1))
        if due.step is SharesStep:
            return SharesStep(self._shares(due.handles))
        if due.step is OpeningStep:
            handle = self.known.laid[due.seal]
            salt = self._salt(due.seal, handle, dealer.sealed[due.seal].history)
            return OpeningStep(handle, salt, self._shares((handle,)))
        assert due.step is ClosingStep
        deck_secret = None if self._keep_hand else encode_scalar(secret.deck_key)
        return ClosingStep(dealer.match.table.winners, state_hash(dealer.match), deck_secret)

    @property
    def _hand(self) -> tuple[Handle, ...]:
        table: Table = self._dealer.match.table
        return table.hand(self._seat) if self._seat else ()

    def _link(self, index: int, history: bytes) -> bytes:
        """`history` is the dealer's when the link was promised."""
        return self._secret.link(index, *self._inputs(history))

    def _promise(self, index: int) -> bytes:
        return promise(self._match, self._seat, index, self._link(index, self._dealer.history))

    def _salt(self, number: int, handle: Handle, history: bytes) -> bytes:
        """Each card has its own, or one opening would give away another card laid in its place."""
        return self._secret.salt(number, *self._inputs(history, handle))

    def _seal(self, number: int, handle: Handle, history: bytes) -> bytes:
        return seal(self._match, number, self._seat, handle, self._salt(number, handle, history))

    def _shares(self, handles: tuple[Handle, ...]) -> bytes:
        ciphertexts = self._dealer.piles.ciphertexts(self._dealer.still_hidden(handles))
        if not ciphertexts:
            return b""
        return prove_shares(self._dealer.context, self._secret.deck_key, ciphertexts)
