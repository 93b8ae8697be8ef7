"""Chat between the people in a room. It is never logged.

Each line is signed, so the host cannot forge it. It names the running programs that may show it
and has a growing number, so the host cannot repeat it, even to a listener that has restarted.
"""

from collections import defaultdict

from p2p.fair.hashing import digest
from p2p.identity import is_signed
from p2p.room.context import Context, NotAllowed, RateLimit
from p2p.room.messages import MAX_CHAT, Chat
from p2p.room.outputs import ShowChat
from p2p.room.state import RoomState

BURST = 8
"""Lines that a player can say at once. After that it is one a second."""
MAX_SPEAKERS = 1000
"""In one room's life. Each must be remembered, and a host can make up any number."""


class RoomChat:
    def __init__(self, context: Context, program: bytes) -> None:
        self._context = context
        self._program = program
        self._last_numbers: dict[bytes, int] = {}
        self._own_rate = RateLimit(BURST)
        # A network bunches up what was sent apart.
        self._rates: defaultdict[bytes, RateLimit] = defaultdict(lambda: RateLimit(2 * BURST))

    def say(self, state: RoomState, typed: str) -> Chat:
        """Show our own line, and give it signed. Raises `NotAllowed`."""
        context, me = self._context, self._context.me
        text = " ".join(typed.split()).encode(errors="replace").decode()
        if (person := state.person(me.key)) is None:
            raise NotAllowed("Spectators cannot chat.")
        if person.is_muted:
            raise NotAllowed("The host has muted you.")
        if not 1 <= len(text) <= MAX_CHAT:
            raise NotAllowed(f"A line of chat needs 1 to {MAX_CHAT} characters.")
        if not self._own_rate.allows(context.now):
            raise NotAllowed("That is too much chat at once. Wait a second, and say it again.")
        # Numbered by the clock, so that the numbers still grow after a restart.
        number = max(int(context.now * 1000), self._last_numbers.get(me.key, 0) + 1)
        self._last_numbers[me.key] = number
        listeners = tuple(each.program for each in state.people if each.program)
        context.emit(ShowChat(me.key, person.name, text))
        return Chat(me.key, number, listeners, text, me.sign(_message(number, listeners, text)))

    def hear(self, state: RoomState, chat: Chat) -> bool:
        """Show a line if it is new and genuine, and say whether it was."""
        speaker = state.person(chat.key)
        if not (
            speaker
            and not speaker.is_muted
            and (chat.key in self._rates or len(self._rates) < MAX_SPEAKERS)
            and self._program in chat.listeners
            and chat.number > self._last_numbers.get(chat.key, -1)
            and self._rates[chat.key].allows(self._context.now)
            and is_signed(
                chat.key, _message(chat.number, chat.listeners, chat.text), chat.signature
            )
        ):
            return False
        self._last_numbers[chat.key] = chat.number
        self._context.emit(ShowChat(chat.key, speaker.name, chat.text))
        return True


def _message(number: int, listeners: tuple[bytes, ...], text: str) -> bytes:
    return digest("room chat", number, b"".join(listeners), text.encode())
