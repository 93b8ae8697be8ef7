"""Hidden cards, after Barnett and Smart, "Mental Poker Revisited" (2003).

Cards are encrypted under the sum of all seats' keys, and every seat shuffles. A card is dealt
when every seat but its holder gives a share, and shown when the holder gives the last one.
A pile that only one seat draws from is under its owner's key alone, and dice pick each card.
This is the public side: it holds no secret, and checks every proof.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from p2p.fair.dropout import Dropout
from p2p.fair.elgamal import Ciphertext, card_point, open_deck
from p2p.fair.group import G, Point, secret_times, total
from p2p.fair.possession import verify_key
from p2p.fair.shares import verify_shares
from p2p.fair.shuffle import verify_shuffle


@dataclass
class _Pile:
    names: dict[Point, str]
    """Of its cards that are not yet face up, dealt or not. Its dealt cards share this."""
    key: Point
    deck: list[Ciphertext]
    owner: int | None
    seats: tuple[int, ...]
    """Whose keys it is under."""


@dataclass
class _Dealt:
    holder: int
    names: dict[Point, str]
    ciphertext: Ciphertext
    residue: Point
    """c2, less the shares given so far."""
    awaited: set[int]
    """The seats whose shares its holder still needs."""


class RebuildPlan(NamedTuple):
    """A rebuilding of a pile, which changes nothing until it is finished."""

    dropout: Dropout
    pile: str
    names: dict[Point, str]
    returned: Collection[int]


class Piles:
    """Every encrypted pile and dealt card of a match, and the seats' public deck keys."""

    def __init__(self, can_rebuild: bool = False) -> None:
        self._can_rebuild = can_rebuild
        self._points_used = 0
        self.keys: dict[int, Point] = {}
        self._piles: dict[str, _Pile] = {}
        self._dealt: dict[int, _Dealt] = {}
        self._handles = 0
        self.redealt = 0
        """How many cards were dealt again, because a seat left before they reached a hand."""
        self.any_shared = False
        """Whether any card has been put under the joint key."""

    def has_joined(self, seat: int) -> bool:
        return seat in self.keys

    def join(self, seat: int, context: bytes, proof: bytes) -> None:
        self.keys[seat] = verify_key(context, proof)

    def leave(self, seat: int) -> None:
        """Later piles do without this seat's key. Cards already under it need a rebuild."""
        self.keys.pop(seat, None)

    def is_key_of(self, seat: int, secret: int) -> bool:
        return secret_times(secret, G) == self.keys[seat]

    def stack(self, pile: str, cards: Sequence[str], owner: int | None = None) -> None:
        """Start a pile in an order that everyone knows."""
        seats = (owner,) if owner else (*self.keys,)
        key = total(self.keys[seat] for seat in seats)
        deck = open_deck(key, len(cards), self._points_used)
        self._piles[pile] = _Pile(self._name(cards), key, deck, owner, seats)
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
        self._handles += 1
        self._dealt[self._handles] = self._take(self._piles[pile], holder, index)
        return self._handles

    def awaits(self, handle: int, seat: int) -> bool:
        """Whether a card's holder needs this seat's share to read it."""
        return seat in self._dealt[handle].awaited

    def ciphertexts(self, handles: Sequence[int]) -> list[Ciphertext]:
        return [self._dealt[handle].ciphertext for handle in handles]

    def add_shares(self, seat: int, context: bytes, handles: Sequence[int], proof: bytes) -> None:
        shares = verify_shares(context, self.keys[seat], self.ciphertexts(handles), proof)
        for handle, share in zip(handles, shares, strict=True):
            self._dealt[handle].residue -= share
            self._dealt[handle].awaited.discard(seat)

    def peek(self, handle: int, secret: int) -> str:
        """A card that lacks only the share of the seat with this secret."""
        dealt = self._dealt[handle]
        return dealt.names[dealt.residue - secret_times(secret, dealt.ciphertext.c1)]

    def turn_up(self, handle: int) -> str:
        """A card that has every share."""
        dealt = self._dealt.pop(handle)
        return dealt.names.pop(dealt.residue)

    def plan_rebuild(
        self, pile: str, seats: Sequence[int], returned: Collection[int], seen: Sequence[str]
    ) -> RebuildPlan:
        """For a game's only pile. `seen` names those of the returned cards that were turned up."""
        names = self._piles[pile].names | self._name(seen)
        readable = {}
        for handle, dealt in self._dealt.items():
            names |= dealt.names  # a hand may hold cards from before the last shuffle
            if handle not in returned and not dealt.awaited:
                readable[handle] = {dealt.holder: Ciphertext(dealt.ciphertext.c1, dealt.residue)}
        dropout = Dropout({seat: self.keys[seat] for seat in seats}, [*names], readable)
        return RebuildPlan(dropout, pile, names, returned)

    def finish_rebuild(self, plan: RebuildPlan) -> None:
        """A card that never reached its holder is dealt again, under the same handle.

        The others stay as they were dealt, since they lack only their holder's own share.
        """
        pile = _Pile(plan.names, plan.dropout.joint_key, plan.dropout.pile, None, (*self.keys,))
        self._piles[plan.pile] = pile
        for handle, dealt in [*self._dealt.items()]:
            if handle in plan.returned:
                del self._dealt[handle]
            elif dealt.awaited:
                self._dealt[handle] = self._take(pile, dealt.holder, -1)
                self.redealt += 1
            else:
                dealt.names = plan.names

    def _name(self, cards: Sequence[str]) -> dict[Point, str]:
        """A point for each card. To rebuild, none may be used twice in a match."""
        first = self._points_used
        if self._can_rebuild:
            self._points_used += len(cards)
        return {card_point(index): card for index, card in enumerate(cards, first)}

    def _take(self, pile: _Pile, holder: int, index: int) -> _Dealt:
        ciphertext = pile.deck.pop(index)
        awaited = {*pile.seats} - {holder}
        return _Dealt(holder, pile.names, ciphertext, ciphertext.c2, awaited)
