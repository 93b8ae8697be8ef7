"""Table talk between seats. It is signed, so the host cannot forge it, and it is never logged."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from p2p.fair.hashing import digest
from p2p.identity import is_signed
from p2p.match.header import Agreement
from p2p.net.link import Link
from p2p.net.messages import MAX_CHAT, Chat
from p2p.net.party import Party

BURST = 8
"""Lines that a player can say at once. After that it is one a second."""


class CannotSay(ValueError):
    """The message says why."""


class _Allowance:
    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._full_at = 0.0

    def spend(self, now: float) -> bool:
        full_at = max(self._full_at, now) + 1
        if allowed := full_at - now <= self._burst:
            self._full_at = full_at
        return allowed


class Talk:
    def __init__(self, party: Party, clock: IReactorTime, tell: Callable[[int, str], None]) -> None:
        """`tell` is given each line with its seat, our own lines too."""
        self._party = party
        self._clock = clock
        self._tell = tell
        self._last_numbers: dict[bytes, int] = {}
        self._allowances: dict[bytes, _Allowance] = {}
        self.agreement: Agreement | None = None
        """The latest match, whose header says who may talk."""
        party.on_chat = self._hear

    def say(self, typed: str) -> None:
        me, agreement = self._party.me, self.agreement
        text = " ".join(typed.split()).encode(errors="replace").decode()
        if not 1 <= len(text) <= MAX_CHAT:
            raise CannotSay(f"A line of chat needs 1 to {MAX_CHAT} characters.")
        if agreement is None or not self._party.links:
            raise CannotSay("Nobody is connected to hear that.")
        if not self._may_talk(me.key, BURST):
            raise CannotSay("That is too much chat at once. Wait a second, and say it again.")
        # Numbered by the clock, so that the numbers still grow after a restart.
        number = max(int(self._clock.seconds() * 1000), self._last_numbers.get(me.key, 0) + 1)
        self._last_numbers[me.key] = number
        seat = agreement.seat_of(me.key) or 0
        signature = me.sign(_message(agreement.match, seat, number, text))
        self._party.send(Chat(agreement.match, seat, number, text, signature))
        self._tell(seat, text)

    def _hear(self, source: Link, chat: Chat) -> None:
        agreement = self.agreement
        if not agreement or chat.match != agreement.match or chat.seat > agreement.setup.seats:
            return
        key = agreement.header.seats[chat.seat - 1].key
        if (
            (key == source.key or not self._party.is_host)
            and chat.number > self._last_numbers.get(key, -1)
            and self._may_talk(key, 2 * BURST)  # a network bunches up what was sent apart
            and is_signed(
                key, _message(chat.match, chat.seat, chat.number, chat.text), chat.signature
            )
        ):
            self._last_numbers[key] = chat.number
            self._party.send(chat, but_not_to=source)
            self._tell(chat.seat, chat.text)

    def _may_talk(self, key: bytes, burst: int) -> bool:
        return self._allowances.setdefault(key, _Allowance(burst)).spend(self._clock.seconds())


def _message(match: bytes, seat: int, number: int, text: str) -> bytes:
    return digest("chat", match, seat, number, text.encode())
