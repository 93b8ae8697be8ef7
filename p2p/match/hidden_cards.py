"""The hidden cards of a free table, any of which can move anywhere and be shown to anyone.

Each is one ciphertext under the joint key. A seat that is shown a card gets a second, under its own
key alone, and never plain shares, which would add up in the log once the card had moved on. This
is the public side: it holds no secret, and checks every proof.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from engine.moves import Card
from engine.needs import EVERYONE, Handle
from p2p.fair.dropout import Dropout
from p2p.fair.elgamal import Ciphertext, encrypt_openly
from p2p.fair.group import IDENTITY, BadProof, Point, hash_to_point, total
from p2p.fair.hashing import digest
from p2p.fair.key_switch import prove_switch, switched, verify_switch
from p2p.fair.same_card import prove_same, verify_same
from p2p.fair.shares import prove_shares, verify_shares

Blobs = tuple[bytes, ...]
_Checked = dict[int, list[Ciphertext]]


class HiddenCards:
    def __init__(self, keys: Mapping[int, Point]) -> None:
        self.keys = keys
        """Of the seats that are still at the table. The dealer keeps them up to date."""
        self.joint: dict[Handle, Ciphertext] = {}
        self.readable: defaultdict[int, dict[Handle, Ciphertext]] = defaultdict(dict)
        """By seat, every card that it has ever been shown, under its key alone, in that order."""
        self.names: dict[Point, Card] = {}
        self._points: dict[Card, Point] = {}
        self._last_handle = 0

    @property
    def joint_key(self) -> Point:
        return total(self.keys.values())

    def new_handle(self) -> Handle:
        self._last_handle += 1
        return self._last_handle

    def point(self, card: Card) -> Point:
        """Hashed, so that no card is a known mix of others."""
        if card not in self._points:
            self._points[card] = hash_to_point("free card", card.encode())
            self.names[self._points[card]] = card
        return self._points[card]

    def ciphertexts(self, cards: Iterable[Handle | Card]) -> list[Ciphertext]:
        key = self.joint_key
        return [
            self.joint[card] if isinstance(card, int) else encrypt_openly(key, self.point(card))
            for card in cards
        ]

    def add(self, ciphertexts: Iterable[Ciphertext], keeping: Collection[Handle]) -> list[Handle]:
        """Give each a new handle, and forget all other cards but these."""
        new = {self.new_handle(): each for each in ciphertexts}
        self.joint = {handle: self.joint[handle] for handle in keeping} | new
        return list(new)

    def dropout(
        self, seats: Sequence[int], cards: Iterable[Card], kept: Iterable[Handle]
    ) -> Dropout:
        readers = {
            card: {seat: self.readable[seat][card] for seat in seats if card in self.readable[seat]}
            for card in kept
        }
        return Dropout(
            {seat: self.keys[seat] for seat in seats}, [*map(self.point, cards)], readers
        )


class Exposure:
    """One showing of cards, to seats or to everyone. Each seat in `owing` gives a blob per viewer.

    A seat that can already read all the cards passes them on alone. Otherwise every seat gives a
    key switch to each viewer, or plain shares if the cards are for everyone. A seat's blobs do not
    depend on another's, so all can be made at once.
    """

    def __init__(
        self,
        cards: HiddenCards,
        views: Mapping[int, Sequence[Handle]],
        context: bytes,
        likely_readers: Iterable[int],
    ) -> None:
        self.context = context
        self._cards = cards
        self._views = views
        handles = [handle for each in views.values() for handle in each]
        readers = (
            seat
            for seat in likely_readers
            if seat not in views and all(handle in cards.readable[seat] for handle in handles)
        )
        self._reader = next(readers, None)
        source = cards.readable[self._reader] if self._reader else cards.joint
        self._shown = {viewer: [source[handle] for handle in views[viewer]] for viewer in views}
        self.owing = [self._reader] if self._reader else [*filter(self._viewers, cards.keys)]
        self._checked: dict[tuple[int, Blobs], _Checked] = {}
        self._taken: list[_Checked] = []

    def prove(self, seat: int, secret: int) -> Blobs:
        def blob(viewer: int) -> bytes:
            context, cards = self._context(seat, viewer), self._shown[viewer]
            if viewer == EVERYONE:
                return prove_shares(context, secret, cards)
            prove = prove_same if self._reader else prove_switch
            return prove(context, secret, self._cards.keys[viewer], cards)

        return tuple(map(blob, self._viewers(seat)))

    def check(self, seat: int, blobs: Blobs) -> _Checked:
        """Raises `BadProof`. Whoever collects blobs checks them as they come, and only once."""
        if seat not in self.owing or len(blobs) != len(viewers := self._viewers(seat)):
            raise BadProof("the seat does not owe those key switches")
        if (seat, blobs) not in self._checked:
            pairs = zip(viewers, blobs, strict=True)
            self._checked[seat, blobs] = {v: self._verify(seat, v, blob) for v, blob in pairs}
        return self._checked[seat, blobs]

    def take(self, seat: int, blobs: Blobs) -> None:
        self._taken.append(self.check(seat, blobs))
        self.owing.remove(seat)

    def finish(self) -> dict[Handle, Card]:
        """Once nobody owes anything. Gives the faces that everyone now knows."""
        faces = {}
        for viewer, handles in self._views.items():
            parts = [each[viewer] for each in self._taken if viewer in each]
            for handle, card, *given in zip(handles, self._shown[viewer], *parts, strict=True):
                if viewer == EVERYONE:
                    faces[handle] = self._cards.names[switched(card, given).c2]
                else:
                    theirs = given[0] if self._reader else switched(card, given)
                    if theirs.c1 == IDENTITY:
                        # Those who knew its randomness cancelled it, and its share can't be sent.
                        theirs = encrypt_openly(self._cards.keys[viewer], theirs.c2)
                    self._cards.readable[viewer][handle] = theirs
        return faces

    def _viewers(self, seat: int) -> list[int]:
        return sorted(self._views.keys() - {seat})

    def _context(self, seat: int, viewer: int) -> bytes:
        return digest("exposure", self.context, seat, viewer)

    def _verify(self, seat: int, viewer: int, blob: bytes) -> list[Ciphertext]:
        context, keys, cards = self._context(seat, viewer), self._cards.keys, self._shown[viewer]
        if viewer == EVERYONE:  # a plain share is a key switch that hides nothing
            shares = verify_shares(context, keys[seat], cards, blob)
            return [Ciphertext(IDENTITY, share) for share in shares]
        verify = verify_same if self._reader else verify_switch
        return verify(context, keys[seat], keys[viewer], cards, blob)
