"""Hidden cards, after Barnett and Smart, "Mental Poker Revisited" (2003).

Cards are encrypted under the sum of all seats' keys, and every seat shuffles. A card is dealt
when every seat but its holder gives a share, and shown when the holder gives the last one.
A pile that only one seat draws from is under its owner's key alone, and dice pick each card.
This is the public side: it holds no secret, and checks every proof.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p.fair.elgamal import Ciphertext, card_point, open_deck
from p2p.fair.group import G, Point, secret_times, total
from p2p.fair.possession import verify_key
from p2p.fair.shares import verify_shares
from p2p.fair.shuffle import verify_shuffle


@dataclass
class _Pile:
    names: dict[Point, str]
    key: Point
    deck: list[Ciphertext]
    owner: int | None


@dataclass
class _Dealt:
    holder: int
    names: dict[Point, str]
    ciphertext: Ciphertext
    residue: Point
    """c2, less the shares given so far."""


class Piles:
    """Every encrypted pile and dealt card of a match, and the seats' public deck keys."""

    def __init__(self) -> None:
        self._keys: dict[int, Point] = {}
        self._piles: dict[str, _Pile] = {}
        self._dealt: dict[int, _Dealt] = {}
        self._handles = 0
        self.any_shared = False
        """Whether any card has been put under the joint key."""

    def has_joined(self, seat: int) -> bool:
        return seat in self._keys

    def join(self, seat: int, context: bytes, proof: bytes) -> None:
        self._keys[seat] = verify_key(context, proof)

    def leave(self, seat: int) -> None:
        """Later piles do without this seat's key. Cards already under it can never be read."""
        self._keys.pop(seat, None)

    def is_key_of(self, seat: int, secret: int) -> bool:
        return secret_times(secret, G) == self._keys[seat]

    def stack(self, pile: str, cards: Sequence[str], owner: int | None = None) -> None:
        """Start a pile in an order that everyone knows."""
        names = {card_point(index): card for index, card in enumerate(cards)}
        key = self._keys[owner] if owner else total(self._keys.values())
        self._piles[pile] = _Pile(names, key, open_deck(key, len(cards)), owner)
        self.any_shared |= bool(cards) and not owner

    def key(self, pile: str) -> Point:
        return self._piles[pile].key

    def owner(self, pile: str) -> int | None:
        return self._piles[pile].owner

    def deck(self, pile: str) -> list[Ciphertext]:
        return self._piles[pile].deck

    def shuffle(self, pile: str, context: bytes, proof: bytes) -> None:
        self._piles[pile].deck = verify_shuffle(context, self.key(pile), self.deck(pile), proof)

    def deal(self, pile: str, holder: int, index: int = -1) -> int:
        """Set a card aside for a seat, under a new handle."""
        source = self._piles[pile]
        ciphertext = source.deck.pop(index)
        self._handles += 1
        self._dealt[self._handles] = _Dealt(holder, source.names, ciphertext, ciphertext.c2)
        return self._handles

    def holder(self, handle: int) -> int:
        return self._dealt[handle].holder

    def ciphertexts(self, handles: Sequence[int]) -> list[Ciphertext]:
        return [self._dealt[handle].ciphertext for handle in handles]

    def add_shares(self, seat: int, context: bytes, handles: Sequence[int], proof: bytes) -> None:
        shares = verify_shares(context, self._keys[seat], self.ciphertexts(handles), proof)
        for handle, share in zip(handles, shares, strict=True):
            self._dealt[handle].residue -= share

    def peek(self, handle: int, secret: int) -> str:
        """A card that lacks only the share of the seat with this secret."""
        dealt = self._dealt[handle]
        return dealt.names[dealt.residue - secret_times(secret, dealt.ciphertext.c1)]

    def turn_up(self, handle: int) -> str:
        """A card that has every share."""
        dealt = self._dealt.pop(handle)
        return dealt.names[dealt.residue]
