"""What the host's state machine and a guest's have in common."""

import secrets
from abc import ABC, abstractmethod
from typing import Generic, TypeVar, assert_never

from p2p.advice import Problem
from p2p.errors import Left
from p2p.room.chat import RoomChat
from p2p.room.commands import HostCommand, Leave, MatchCommand, PlayMove, Say, SetReady, SetSeated
from p2p.room.context import Context, NotAllowed, Participant
from p2p.room.inputs import (
    DialFailed,
    Input,
    KnockAnswered,
    LinkLost,
    LinkOpened,
    LogOpened,
    NegotiationAnswer,
    PastLogRead,
    Received,
    Tick,
)
from p2p.room.messages import Chat, Ready
from p2p.room.negotiation import LastMatch, MatchNegotiation
from p2p.room.outputs import Closed, CloseLog, LogFate, OpenLog, Output, ShowEnd, ShowRefusal
from p2p.room.play import MatchPlay
from p2p.room.state import RoomState

N = TypeVar("N", bound=MatchNegotiation)
RoleEvent = LinkOpened | Received | LinkLost | DialFailed | KnockAnswered | LogOpened | PastLogRead
"""The inputs that a host and a guest take differently."""


class Room(ABC, Generic[N]):
    """Give `handle` each input, and a `Tick` when `deadline` comes, until it gives `Closed`."""

    def __init__(self, player: Participant) -> None:
        self._context = Context(player)
        self._program = secrets.token_bytes(16)
        self._chat = RoomChat(self._context, self._program)
        self.state: RoomState | None = None
        self.is_closed = False
        self._negotiation: N | None = None
        self._play: MatchPlay | None = None
        self._last: LastMatch | None = None
        self._nonce = secrets.token_bytes(32)
        """For our next match's header. It outlasts changes of mind, which may cross a proposal."""

    @property
    def deadline(self) -> float | None:
        return self._context.deadline

    def handle(self, event: Input, now: float) -> list[Output]:
        """`now` is in seconds since 1970, by a clock that runs on while the machine sleeps."""
        context = self._context
        context.now, context.outputs, context.deadline = now, [], None
        if not self.is_closed:
            try:
                self._take(event)
            except NotAllowed as refusal:
                context.emit(ShowRefusal(refusal.advice))
        # Nothing may change between asking for a log and `LogOpened`, which comes next.
        if not (self.is_closed or any(isinstance(it, OpenLog) for it in context.outputs)):
            self._review()
        return context.outputs

    def _take(self, event: Input) -> None:
        if isinstance(event, RoleEvent):
            self._take_event(event)
        elif isinstance(event, NegotiationAnswer):
            if self._negotiation and self._negotiation.attempt == event.attempt:
                self._negotiation.answer(event)
        elif isinstance(event, MatchCommand):
            if self._play:
                self._play.obey(event)
            elif not isinstance(event, PlayMove):
                raise NotAllowed("No match is being played.")
        elif isinstance(event, HostCommand):
            self._obey_as_host(event)
        elif isinstance(event, Say):
            self._send_chat(self._chat.say(self._state_if_connected(), event.text))
        elif isinstance(event, SetReady):
            if event.revision not in (None, self._state_if_connected().revision):
                raise NotAllowed("The next match has just changed. Look again, and then say.")
            self._set_ready(event.revision is not None)
        elif isinstance(event, SetSeated):
            self._set_seated(event.wants_seat)
        elif isinstance(event, Leave):
            self._leave()
        elif not isinstance(event, Tick):
            assert_never(event)

    @abstractmethod
    def _take_event(self, event: RoleEvent) -> None: ...

    @abstractmethod
    def _review(self) -> None:
        """Do whatever has become possible, and show the room if it has changed."""

    @abstractmethod
    def _state_if_connected(self) -> RoomState:
        """Raises `NotAllowed`."""

    @abstractmethod
    def _send_chat(self, chat: Chat) -> None: ...

    @abstractmethod
    def _set_ready(self, is_ready: bool) -> None: ...

    @abstractmethod
    def _set_seated(self, wants_seat: bool) -> None: ...

    @abstractmethod
    def _obey_as_host(self, command: HostCommand) -> None: ...

    @property
    def _is_always_ready(self) -> bool:
        """A bot has no say, and a program that plays one match was never asked for one."""
        return bool(self._context.player.bot) or not self._context.player.stays

    def _new_yes(self, revision: int) -> Ready:
        return Ready(revision, self._nonce, self._last and self._last.agreement.match)

    def _leave(self) -> None:
        if self._play:
            self._play.stop("You left the table.", leaves_room=True, kind=Left)
        else:
            self._close()

    def _finish_match(self, play: MatchPlay) -> bool:
        """Put away a match that has ended for us, and say whether we stay in the room."""
        assert play.end is not None
        fate, problem, leaves_room = play.end
        self._play = None
        if play.seat:
            self._nonce = secrets.token_bytes(32)
        self._context.emit(CloseLog(fate))
        if play.referee.table.over:
            self._last = LastMatch(play.agreement, play.referee.table.first)
        goes_on = self._context.player.stays or fate is LogFate.NEVER_BEGAN
        if (stays := goes_on and not leaves_room) or problem is None:
            self._context.emit(ShowEnd(play.referee, problem))
        return stays

    def _close(self, problem: Problem | None = None) -> None:
        self.is_closed = True
        self._context.emit(Closed(problem))
