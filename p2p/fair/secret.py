"""Everything that one seat keeps secret in a match, derived from one saved seed."""

from p2p.fair.group import scalar_from
from p2p.fair.hashing import digest


class MatchSecret:
    """A seat's deck key, dice links and salts. Proof nonces and shuffles are always fresh."""

    def __init__(self, seed: bytes, match: bytes) -> None:
        self._root = digest("match secret", seed, match)
        self.deck_key = scalar_from(digest("deck key", self._root))

    def link(self, index: int, *history: bytes | int) -> bytes:
        """With the history in it, a link seen in one branch of a match is not used in another."""
        return digest("dice link", self._root, index, *history)

    def salt(self, decision: int, *history: bytes | int) -> bytes:
        return digest("salt", self._root, decision, *history)

    def seal_key(self, nonce: bytes) -> bytes:
        return digest("seal key", self._root, nonce)

    def rank(self, handle: int) -> bytes:
        """Orders copies of a card, so that which one is played says nothing about the rest."""
        return digest("rank", self._root, handle)
