"""One seat's hidden knowledge at a free table, and the steps that are made from its secret."""

from secrets import token_bytes

from p2p.fair.elgamal import decrypt
from p2p.fair.seals import NONCE_SIZE, open_text, seal_text
from p2p.fair.shuffle import prove_shuffle
from p2p.match.due import Due
from p2p.match.entries import PresentStep, ShuffleStep, Step, SwitchStep, UnsealStep
from p2p.match.free_dealer import FreeDealer
from p2p.match.hidden_cards import Blobs
from p2p.match.seat_secrets import SeatSecrets


class FreeSecrets(SeatSecrets):
    _dealer: FreeDealer

    def __init__(self, dealer: FreeDealer, seat: int, seed: bytes) -> None:
        super().__init__(dealer, dealer.agreement.match, seat, seed, keep_hand=True)
        self._last_seal = 0

    def look(self) -> None:
        """Learn the cards that this seat has just been shown, and the text of its own seals."""
        dealer, faces = self._dealer, self.known.faces
        readable, new = dealer.cards.readable[self._seat], []
        for handle in reversed(readable):
            if handle in faces:
                break
            new.append(handle)
        for handle in new:
            faces[handle] = dealer.cards.names[decrypt(self._secret.deck_key, readable[handle])]
        for handle in reversed(dealer.seals):
            if handle <= self._last_seal:
                break
            seat, sealed = dealer.seals[handle]
            if seat == self._seat:
                faces[handle] = open_text(self._match, seat, sealed, self._seal_key(sealed))
        self._last_seal = next(reversed(dealer.seals), 0)

    def seal(self, text: str) -> bytes:
        nonce = token_bytes(NONCE_SIZE)
        return seal_text(self._match, self._seat, nonce, self._seal_key(nonce), text)

    def switches(self) -> Blobs:
        return self._dealer.exposure.prove(self._seat, self._secret.deck_key)

    def owed_step(self, due: Due) -> Step:
        dealer = self._dealer
        if due.step is ShuffleStep:
            key, deck = dealer.cards.joint_key, dealer.shuffling.deck
            return ShuffleStep(prove_shuffle(dealer.context, key, deck))
        if due.step is SwitchStep:
            return SwitchStep(self.switches())
        if due.step is UnsealStep:
            return UnsealStep(self._seal_key(dealer.seals[due.seal][1]))
        return PresentStep() if due.step is PresentStep else super().owed_step(due)

    def _seal_key(self, sealed: bytes) -> bytes:
        return self._secret.seal_key(sealed[:NONCE_SIZE])
