"""What a player or a script can type at any time, besides a move."""

from collections.abc import Callable, Mapping

from dealerless.screen import Seating
from engine.moves import RESIGN
from engine.words import fold
from p2p.identity import fingerprint
from p2p.net.chat import CannotSay
from p2p.net.party import Wish
from p2p.net.vigil import Status


class NotNow(Exception):
    """The message says why."""


class Orders:
    def __init__(self) -> None:
        self.seating: Seating | None = None
        self.status = Status()
        self.spectators: Mapping[bytes, str] = {}
        self.refuse: Callable[[bytes], None] = lambda key: None
        self._resigned_from: Seating | None = None

    @property
    def has_resigned(self) -> bool:
        """A prompt that was already on its way then needs no answer."""
        return self.seating is not None and self._resigned_from is self.seating

    def obey(self, line: str) -> bool:
        """Says whether the line was an order. Raises `NotNow`."""
        word, _, rest = " ".join(line.split()).partition(" ")
        match fold(word), self.seating:
            case "say", seating:
                self._say(seating, rest)
            case "refuse", _:
                self._refuse(fold(rest))
            case "abandon", Seating(post=post) if not rest:
                if not self.status.can_abandon:
                    raise NotNow("Nobody is away or out of time. You can resign, or quit.")
                post(Wish.ABANDON)
            case "remove", Seating(post=post) if not rest:
                if self.status.no_host:
                    raise NotNow("Votes pass through the host, so someone must take over first.")
                if not self.status.can_remove:
                    raise NotNow("Removing someone who is away needs most of the table present.")
                post(Wish.REMOVE)
            case verb, Seating(seat=int(), post=post) if verb == RESIGN and not rest:
                self._resigned_from = self.seating
                post(Wish.RESIGN)
            case _:
                return False
        return True

    def _say(self, seating: Seating | None, text: str) -> None:
        if not (seating and seating.say):
            raise NotNow("Chat is between the players of a match over the network.")
        try:
            seating.say(text)
        except CannotSay as error:
            raise NotNow(str(error)) from error

    def _refuse(self, who: str) -> None:
        found = [k for k, name in self.spectators.items() if who in (fold(name), fingerprint(k))]
        if not found:
            raise NotNow(f'No spectator has the name or key "{who}".')
        for key in found:
            self.refuse(key)
