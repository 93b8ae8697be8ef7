"""Going on without a seat's key: a new pile for the rest, whose hands stay as they are, and secret.

After Castellà-Roca, Sebé and Domingo-Ferrer, "Dropout-Tolerant TTP-Free Mental Poker" (TrustBus
2005), with other proofs. Each remaining seat speaks twice, round the table:

1. It encrypts the hidden cards that it answers for under the new joint key (`same_card`), and
   shuffles a fresh deck of every card that is not face up (`shuffle`).
2. It blinds both lists (`tags`). A card of the deck whose tag is a hidden card's is struck out, and
   the rest are the pile.

While one remaining seat is honest, all the others and those who left, with their keys and the whole
log, learn nothing from this. The struck places are places in a secret order, and without the honest
seat's blinding a tag cannot be told from a random point. No share of an old ciphertext is given,
and none can be smuggled in, since each seat proves that it knows the randomness that it adds.

What they knew, they still know: that the cards of a seat that left are now somewhere in the pile.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from p2p.fair.elgamal import Ciphertext, encrypt_openly
from p2p.fair.group import Point, total
from p2p.fair.same_card import prove_same, verify_same
from p2p.fair.shuffle import prove_shuffle, verify_shuffle
from p2p.fair.tags import prove_tags, verify_tags


class _Stage(Enum):
    ENCRYPT = auto()
    SHUFFLE = auto()
    TAG = auto()


class Dropout:
    """The public side of one rebuilding of the pile: it holds no secret, and checks every proof.

    `keys` are the remaining seats' deck keys, in the order in which they are to speak.

    `cards` are the points of all cards in the pile or hidden outside it, in any public order. Leave
    out a card that everyone can follow, even in a hand: `encrypt_openly` renews that.

    `readable` gives, for each hidden card outside the pile and each seat that can read it, the card
    under that seat's key alone: `key_switch.switched`, or c2 less all the others' plain shares. The
    first remaining seat listed answers for it. These stay good for any later dropout.

    If another seat leaves midway, drop this object and make one with fewer keys. Nothing of an
    unfinished run may be used, and it gives nothing away.
    """

    def __init__(
        self,
        keys: Mapping[int, Point],
        cards: Sequence[Point],
        readable: Mapping[int, Mapping[int, Ciphertext]],
    ) -> None:
        if not keys or len(set(cards)) < len(cards) or len(readable) > len(cards):
            raise ValueError("a dropout needs a seat, and each card once")
        self.joint_key = total(keys.values())
        self.lost: list[int] = []
        """The hidden cards that no remaining seat can read. They return to the pile."""
        self.hidden: dict[int, Ciphertext] = {}
        """The others, under the new joint key. Complete once nobody is due."""
        self._keys = dict(keys)
        self._to_encrypt: dict[int, dict[int, Ciphertext]] = {seat: {} for seat in keys}
        for card, readers in readable.items():
            if (seat := next(filter(keys.__contains__, readers), None)) is None:
                self.lost.append(card)
            else:
                self._to_encrypt[seat][card] = readers[seat]

        kept = len(readable) - len(self.lost)
        has_pile = kept < len(cards)
        self._deck = [encrypt_openly(self.joint_key, card) for card in cards if has_pile]
        self._blinded: list[Ciphertext] = []
        self._steps: deque[tuple[int, _Stage]] = deque()
        for seat in keys:
            if self._to_encrypt[seat]:
                self._steps.append((seat, _Stage.ENCRYPT))
            if has_pile:
                self._steps.append((seat, _Stage.SHUFFLE))
        if has_pile and kept:
            self._steps += [(seat, _Stage.TAG) for seat in keys]

    @property
    def due(self) -> int | None:
        """The seat that owes the next blob, or None when the pile is ready."""
        return self._steps[0][0] if self._steps else None

    @property
    def pile(self) -> list[Ciphertext]:
        """The new pile, shuffled, under the new joint key."""
        assert self.due is None
        return list(self._deck)

    def prove(self, context: bytes, secret: int) -> bytes:
        """The blob that is due, from that seat's deck key. It changes nothing here."""
        seat, stage = self._steps[0]
        match stage:
            case _Stage.ENCRYPT:
                return prove_same(
                    context, secret, self.joint_key, [*self._to_encrypt[seat].values()]
                )
            case _Stage.SHUFFLE:
                return prove_shuffle(context, self.joint_key, self._deck)
            case _Stage.TAG:
                return prove_tags(context, secret, self._to_tag())

    def take(self, context: bytes, blob: bytes) -> None:
        """Take the blob that is due. Raises BadProof, and then changes nothing."""
        seat, stage = self._steps[0]
        key = self._keys[seat]
        match stage:
            case _Stage.ENCRYPT:
                old = self._to_encrypt[seat]
                fresh = verify_same(context, key, self.joint_key, [*old.values()], blob)
                self.hidden.update(zip(old, fresh, strict=True))
            case _Stage.SHUFFLE:
                self._deck = verify_shuffle(context, self.joint_key, self._deck, blob)
            case _Stage.TAG:
                self._blinded = verify_tags(context, key, self._to_tag(), blob)
        self._steps.popleft()
        if self._blinded and not self._steps:
            self._strike()

    def _to_tag(self) -> list[Ciphertext]:
        return self._blinded or [*self._deck, *self.hidden.values()]

    def _strike(self) -> None:
        size = len(self._deck)
        tags = [each.c2 for each in self._blinded]
        struck = set(tags[size:])
        pairs = zip(self._deck, tags[:size], strict=True)
        self._deck = [card for card, tag in pairs if tag not in struck]
        if len(self._deck) + len(self.hidden) != size:
            raise ValueError("the hidden cards are not distinct cards of the deck")
