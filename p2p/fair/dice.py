"""Dice that every seat seeds and none can choose: Blum's coin flipping by commitment (1981).

Each link that a seat releases comes with a promise, a hash, of its next one. So one message
from each seat makes a roll, and the chain never runs out.
"""

from p2p.fair.group import BadProof
from p2p.fair.hashing import digest

_RANGE = 2**256


def promise(match: bytes, seat: int, index: int, link: bytes) -> bytes:
    """Bound to the seat, so that nobody can copy another's promise and then their link."""
    return digest("dice promise", match, seat, index, link)


class Dice:
    """The public state of the dice: each seat's promise, and the seed of the current rolls."""

    def __init__(self, match: bytes) -> None:
        self._match = match
        self._promises: dict[int, bytes] = {}
        self._links: dict[int, bytes] = {}
        self._seed: bytes | None = None
        self._rolls = 0
        self._exchange = 0
        self.released: dict[int, int] = {}
        """How many links each seat has released."""
        self.outcomes = 0
        self.repeats = 0
        """Exchanges begun again because a seat was removed, which may have seen the roll."""

    @property
    def seeded(self) -> bool:
        return self._seed is not None

    def join(self, seat: int, first_promise: bytes) -> None:
        self._promises[seat] = first_promise
        self.released[seat] = 0

    def leave(self, seat: int) -> None:
        """The seat may have left on seeing the next roll, so that is made with fresh links."""
        self._promises.pop(seat, None)
        self.repeats += bool(self._links) or self.seeded
        self._links.clear()
        self.forget()

    def release(self, seat: int, link: bytes, next_promise: bytes) -> None:
        """Take a seat's link. The last of an exchange seeds the dice."""
        if promise(self._match, seat, self.released[seat], link) != self._promises[seat]:
            raise BadProof("the link is not the one that was promised")
        self.released[seat] += 1
        self._links[seat] = link
        self._promises[seat] = next_promise
        if len(self._links) == len(self._promises):
            links = [self._links.pop(each) for each in sorted(self._promises)]
            # Nothing that a seat can still choose, such as the log's head, goes into the seed.
            self._seed = digest("dice seed", self._match, self._exchange, *links)
            self._rolls = 0
            self._exchange += 1

    def forget(self) -> None:
        """Someone is about to choose something, and must not know the rolls that follow."""
        self._seed = None

    def below(self, size: int) -> int:
        """A number from 0 to size - 1, without bias."""
        assert self._seed is not None
        self.outcomes += 1
        while True:
            number = int.from_bytes(digest("dice roll", self._seed, self._rolls))
            self._rolls += 1
            if number < _RANGE - _RANGE % size:
                return number % size
