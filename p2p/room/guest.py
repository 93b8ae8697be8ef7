"""A guest's state machine. It takes the room's state from the host, and checks all else itself."""

from typing import assert_never

from msgspec.structs import replace

from engine.options import SetupError
from engine.registry import ALL_VERSIONS
from p2p.advice import Advice, Fix, Notice, Problem
from p2p.errors import CalledOff, Left, NetError, Refused
from p2p.match.entries import RecordKind, Signed
from p2p.match.header import BadHeader, read_header
from p2p.match.referee import Foul, Unsound
from p2p.room.commands import HostCommand, Leave
from p2p.room.context import NotAllowed, Participant
from p2p.room.dialling import HostLink
from p2p.room.handshake import explain_refusal
from p2p.room.inputs import (
    DialFailed,
    Input,
    KnockAnswered,
    LinkLost,
    LinkOpened,
    LogOpened,
    PastLogRead,
    Peer,
    Received,
)
from p2p.room.messages import (
    MAX_REASON,
    Append,
    Begin,
    CallOff,
    Chat,
    Goodbye,
    Hello,
    MatchMessage,
    Message,
    NegotiationMessage,
    Nonce,
    NotReady,
    Ready,
    Refusal,
    Resign,
    RoomUpdate,
    WantSeat,
    Why,
    Withdraw,
)
from p2p.room.negotiation import GuestNegotiation
from p2p.room.outputs import CloseLog, DropQuestion, LogFate, OpenLog, ShowNotice, ShowRoom
from p2p.room.play import MatchPlay
from p2p.room.room import RoleEvent, Room
from p2p.room.state import Attendance, Phase, RoomState
from p2p.room.status import Connection
from p2p.wire import PROTOCOL

_ROOM_CLOSED = Advice("The host has left, so the room is closed.", Fix.HOST_NEW_ROOM)
LEAVING_SECONDS = 2
"""For which a player who quits a match takes in the entries that crossed their goodbye."""


class GuestRoom(Room[GuestNegotiation]):
    def __init__(
        self,
        player: Participant,
        host_key: bytes | None = None,
        secret: bytes | None = None,
        only_to_watch: bool = False,
    ) -> None:
        """The key and the secret are the invite's. Without one, the host must approve us."""
        super().__init__(player)
        hello = Hello(
            PROTOCOL,
            player.identity.name,
            tuple((game.name, game.version) for game in ALL_VERSIONS),
            secret,
            watch=only_to_watch,
            program=self._program,
            stays=player.stays,
            bot=player.bot,
            voucher=player.voucher,
        )
        self._link = HostLink(self._context, hello, host_key)
        self._only_to_watch = only_to_watch
        self._shown: ShowRoom | None = None
        self._yes: Ready | None = None
        self._sent_yes: Ready | None = None
        self._yes_in_doubt: Ready | None = None
        """To a match that we saved and may not have begun. If it has not, the yes still stands."""
        self._declined_revision: int | None = None
        self._wants_seat = True
        self._last_attempt = 0
        self._begun: Signed | None = None
        """The header of the host's match, until we take it up."""
        self._dropped: Signed | None = None
        """The header of the last match that we stopped playing, which the host may still be."""
        self._withdrawal: tuple[Message, ...] = ()
        """The messages that tell a host who plays on that we have stopped."""
        self._unheard: Signed | None = None
        """The header of a match whose end the host may lack. We take it up on the next link."""
        self._goodbye: Goodbye | None = None
        self._trouble: Notice = ""
        self._lost_at: float | None = None
        self._leaves_by: float | None = None
        """When we close at the latest, once we have said goodbye. Commands are then ignored."""

    def _take(self, event: Input) -> None:
        if not self._leaves_by or isinstance(event, RoleEvent | Leave):
            super()._take(event)

    # The link.

    def _take_event(self, event: RoleEvent) -> None:
        link, play = self._link, self._play
        match event:
            case LinkOpened(peer):
                is_ours = play and self._context.me.key in play.agreement.signers.values()
                link.opened(peer, play.match if play and is_ours else None)
            case Received(peer, message):
                try:
                    if peer is link.peer:
                        self._hear(peer, message)
                except NetError as problem:
                    self._go(problem)
            case LinkLost(peer, fault) if peer is link.host:
                self._lose_link(f"The host's program {fault}, so it was cut off." if fault else "")
            case LinkLost(peer):
                if peer is link.peer:
                    self._fail_to_connect(
                        "The host hung up before letting you in. Ask whether their table is still "
                        "open, and try again."
                    )
            case DialFailed(problem):
                self._fail_to_connect(problem.advice)
            case LogOpened() if self._negotiation:
                self._negotiation.saved(event)
            case LogOpened():
                self._take_up(event, is_new=False)
            case KnockAnswered() | PastLogRead():
                pass
            case _:
                assert_never(event)

    def _fail_to_connect(self, why: Notice) -> None:
        if self._link.was_admitted or self._play:
            self._lose_link(why)
        else:
            self._close(NetError(why))

    def _lose_link(self, why: Notice) -> None:
        if self._play and self._link.peer:
            self._play.forget(self._link.peer)
        self._link.retry()
        self._trouble, self._sent_yes, self._begun = why, None, None
        self._lost_at = self._lost_at or self._context.now
        self._keep_match_in_doubt()
        self._drop_negotiation()

    def _keep_match_in_doubt(self) -> None:
        """Once we have saved a match, it may have begun without our hearing so."""
        if self._negotiation and (log := self._negotiation.log):
            self._negotiation, self._yes_in_doubt = None, self._yes
            self._take_up(log, is_new=False)

    def _hear(self, peer: Peer, message: Message) -> None:
        """Raises `NetError` if we cannot stay."""
        if isinstance(message, Refusal):
            self._hear_refusal(peer, message)
        elif isinstance(message, Nonce):
            self._link.hear_nonce(peer, message.nonce)
        elif isinstance(message, RoomUpdate):
            self._hear_room(peer, message)
        elif self._leaves_by or not (self._link.host and self.state):
            if self._play and isinstance(message, Append | Resign):
                self._play.hear_past_log(peer, message)
        elif isinstance(message, MatchMessage):
            if self._play and self._play.match == message.match:
                self._play.hear(peer, message)
        elif isinstance(message, CallOff):
            self._hear_call_off(message, self.state)
        elif isinstance(message, NegotiationMessage):
            if self._negotiation and self._negotiation.attempt == message.attempt:
                self._negotiate(self._negotiation, peer, message, self.state)
        elif isinstance(message, Begin):
            self._hear_begin(message.header)
        elif isinstance(message, Chat):
            self._chat.hear(self.state, message)
        elif isinstance(message, Goodbye):
            self._goodbye = self._goodbye or message

    def _hear_refusal(self, peer: Peer, refusal: Refusal) -> None:
        play, why = self._play, explain_refusal(refusal, self._link.was_admitted)
        if play and play.seat and refusal.reason == Why.OTHER_MATCH:
            if play.has_outcome:
                play.stop(why, leaves_room=True)
            elif play.records or peer.key != play.agreement.host:
                self._lose_link(why)
            else:
                why = "That match never began, and its host has a new table. Join that."
                play.discard(why, leaves_room=True)
        elif play and play.seat and refusal.reason in (Why.PROTOCOL, Why.RULES, Why.ROOM_FULL):
            self._lose_link(why)
        else:
            raise Refused(why)

    def _hear_room(self, peer: Peer, update: RoomUpdate) -> None:
        old, state = self.state, update.state
        if old and update.has_same_cards:
            state = replace(state, terms=replace(state.terms, cards=old.terms.cards))
        self._check_state(state, peer)
        if not self._link.host:
            self._link.admitted(peer)
            self._goodbye, self._trouble, self._lost_at, self._last_attempt = None, "", None, 0
            if not self._wants_seat:
                self._context.send(peer, WantSeat(False))
            if self._play:
                self._play.meet(peer)
            self._begun, self._unheard = self._unheard, None
        elif me := state.person(self._context.me.key):
            was = old and old.person(me.key)
            if was and was.wants_seat != me.wants_seat:  # the host may have moved us
                self._wants_seat = me.wants_seat
        self.state = state
        if old is None and state.phase is Phase.GATHERING:
            self._set_ready(True)  # to come to a first match is to say yes to it
        elif old and (old.revision, old.terms) != (state.revision, state.terms):
            self._yes = self._sent_yes = self._yes_in_doubt = None
            self._drop_negotiation()

    # Our player's commands.

    def _state_if_connected(self) -> RoomState:
        if not (self.state and self._link.host):
            raise NotAllowed("There is no connection to the host.")
        return self.state

    def _send_chat(self, chat: Chat) -> None:
        self._send(chat)

    def _set_ready(self, is_ready: bool) -> None:
        if not is_ready:
            self._yes = self._yes_in_doubt = None
            self._declined_revision = self.state.revision if self.state else None
            if self._negotiation and not self._negotiation.log:
                self._drop_negotiation()
        elif self.state and not (self._yes or self._only_to_watch):
            self._yes = self._new_yes(self.state.revision)

    def _set_seated(self, wants_seat: bool) -> None:
        if self._only_to_watch:
            raise NotAllowed("You came only to watch. To play, join with the host's invite.")
        self._wants_seat = wants_seat
        self._send(WantSeat(wants_seat))

    def _obey_as_host(self, command: HostCommand) -> None:
        raise NotAllowed("Only the host can do that.")

    def _leave(self) -> None:
        """Quit. In a match, first wait for entries that are on their way from the host.

        If nobody holds its last entry, a new machine of the host's could sign another there.
        """
        play, host = self._play, self._link.host
        if play and play.is_playing and host and not (self._leaves_by or play.replica.has_resigned):
            self._leaves_by = self._context.now + LEAVING_SECONDS
            self._send(Goodbye())
            play.forget(host)
        else:
            self._go(None)

    def _go(self, problem: Problem | None) -> None:
        self._keep_match_in_doubt()
        if self._play and problem:
            self._play.stop(problem.advice, leaves_room=True)
        elif self._play:
            super()._leave()
        else:
            self._close(problem)

    def _send(self, message: Message) -> None:
        if self._link.host:
            self._context.send(self._link.host, message)

    # Matches.

    def _negotiate(
        self,
        negotiation: GuestNegotiation,
        host: Peer,
        message: NegotiationMessage,
        state: RoomState,
    ) -> None:
        try:
            negotiation.hear(host, message)
        except NetError as problem:
            self._last = None  # it may be all that we and the host differ on
            off = CallOff(negotiation.attempt, str(problem)[:MAX_REASON], self._context.me.key)
            self._send(off)
            self._hear_call_off(off, state)

    def _hear_call_off(self, off: CallOff, state: RoomState) -> None:
        problem = CalledOff(f"The match is off. {off.reason}")
        self._drop_negotiation()
        if off.culprit == self._context.me.key:
            if not self._context.player.stays:
                raise problem
            self._yes, self._sent_yes, self._declined_revision = None, None, state.revision
        self._context.emit(ShowNotice(problem.advice))

    def _drop_negotiation(self) -> None:
        if negotiation := self._negotiation:
            self._negotiation = None
            self._context.emit(CloseLog(LogFate.NEVER_BEGAN) if negotiation.log else DropQuestion())

    def _hear_begin(self, header: Signed) -> None:
        log = self._negotiation and self._negotiation.log
        if log and log.agreement.signed == header:
            self._negotiation = None
            self._take_up(log, is_new=True)
            return
        self._drop_negotiation()
        if self._dropped == header:
            self._withdraw()
        elif not (self._play and self._play.agreement.signed == header):
            self._begun, self._last = header, None

    def _open_begun_match(self, header: Signed, host: Peer) -> None:
        """Watch it, or go on with our seat in it. Raises `NetError`."""
        self._begun = None
        try:
            agreement = read_header(header)
        except BadHeader as error:
            raise NetError(f"That match cannot be watched. {error}") from error
        if host.key not in agreement.signers.values():
            raise NetError("The host is passing on a match that it has no part in.")
        has_seat = agreement.seat_of(self._context.me.key)
        if has_seat and self._only_to_watch:
            return
        if has_seat or self._only_to_watch or self._context.player.stays:
            self._context.emit(OpenLog(agreement, is_new=False))

    def _take_up(self, log: LogOpened, is_new: bool) -> None:
        is_closed = any(record.kind is not RecordKind.ENTRY for record in log.records)
        # To watch a match that we discarded would save a log that names our hero after all.
        is_discarded = log.agreement.seat_of(self._context.me.key) and not (log.seed or log.records)
        if is_closed or is_discarded:
            self._context.emit(CloseLog(LogFate.UNDECIDED if is_closed else LogFate.NEVER_BEGAN))
            self._send(Withdraw(log.agreement.match))
            return
        try:
            play = self._play = MatchPlay(self._context, log, is_host=False, is_new=is_new)
        except (Foul, Unsound):
            self._context.emit(CloseLog(LogFate.UNDECIDED))
            name = log.agreement.match.hex()[:8]
            self._close(NetError(f"Your saved copy of the host's match, {name}, is damaged."))
            return
        if play.seat:
            self._yes = self._sent_yes = None
        elif log.agreement.seat_of(self._context.me.key):
            self._send(Withdraw(play.match))
        if self._link.host:
            play.meet(self._link.host, is_level=is_new)

    def _withdraw(self) -> None:
        for message in self._withdrawal:
            self._send(message)

    # What follows from how things stand.

    def _review(self) -> None:
        link = self._link
        if link.is_unanswered:
            self._fail_to_connect(
                "The host's program took the call, and then said nothing. Ask whether their table "
                "is still open, and try again."
            )
        if self._leaves_by and self._play and not self._play.end:
            if link.host and not self._context.has_passed(self._leaves_by):
                return
            self._go(None)
        if self._play:
            self._review_match(self._play)
        if not (self._play or self.is_closed):
            self._send_yes()
            try:
                self._review_between_matches()
            except NetError as problem:
                self._close(problem)
        if self.is_closed:
            return
        self._send_yes()
        link.dial_if_due(self._other_hosts)
        if self.state and (shown := ShowRoom(self.state, link.host is not None)) != self._shown:
            self._shown = shown
            self._context.emit(shown)

    def _other_hosts(self) -> list[bytes]:
        """Anyone in our match may have taken over hosting it."""
        signers = self._play.agreement.signers.values() if self._play else ()
        return [key for key in signers if key != self._context.me.key]

    def _review_match(self, play: MatchPlay) -> None:
        host, state, goodbye = self._link.host, self.state, self._goodbye
        told = state.attendance if host and state else None
        attendance = told if told and told.match == play.match else Attendance(play.match)
        if goodbye and goodbye.closes_room and not host and not play.end:
            play.stop("The host has closed the room.", leaves_room=True, kind=Left)
        elif not play.seat and state and self._is_asked(state):
            play.stop("The next match is starting.")
        play.review(Connection(attendance, host, goodbye is not None, self._trouble))
        if play.end:
            if play.end.fate is LogFate.NEVER_BEGAN:
                self._yes = self._yes or self._yes_in_doubt
            self._dropped, self._yes_in_doubt = play.agreement.signed, None
            notes = play.replica.resignations if play.seat else ()
            self._withdrawal = (*(Resign(play.match, it) for it in notes), Withdraw(play.match))
            if not self._finish_match(play) or self._leaves_by:
                has_lost_nothing = isinstance(play.end.problem, Left) and not play.seat
                self._close(None if has_lost_nothing else play.end.problem)
            elif play.is_end_unheard and play.end.fate is LogFate.STILL_NEEDED:
                self._dropped, self._unheard = None, play.agreement.signed
                if host:
                    self._lose_link("")
            elif not play.replica.finished:
                self._withdraw()

    def _review_between_matches(self) -> None:
        """Raises `NetError`."""
        context, state, host = self._context, self.state, self._link.host
        wait = context.player.wait
        if self._begun and host:
            self._open_begun_match(self._begun, host)
        elif self._goodbye and not self._negotiation:
            if not context.player.stays:
                raise NetError("The table closed before your match began.")
            context.emit(ShowNotice(_ROOM_CLOSED))
            self._close()
        elif self._lost_at and wait is not None and context.has_passed(self._lost_at + wait):
            raise NetError(f"The host did not come back in {wait:g} seconds.", self._trouble)
        elif state and host and self._is_asked(state):
            self._drop_negotiation()
            self._last_attempt = state.attempt
            if self._yes is None:
                self._send(NotReady())
                return
            try:
                self._negotiation = GuestNegotiation(context, state, host, self._yes, self._last)
            except SetupError as error:
                raise NetError(
                    f"The host proposed a match that cannot be played. {error}"
                ) from error

    def _is_asked(self, state: RoomState) -> bool:
        """Whether the host is starting a match with a seat for us, which we have yet to answer."""
        me = state.person(self._context.me.key)
        is_new = state.phase is Phase.AGREEING and state.attempt > self._last_attempt
        return is_new and bool(me and me.seat)

    def _send_yes(self) -> None:
        """Only once our own match is over, since the next could then start at any moment."""
        if not (self.state and self._link.host) or (self._play and self._play.seat):
            return
        if self._is_always_ready and self._declined_revision != self.state.revision:
            self._set_ready(True)
        self._yes = self._yes and self._new_yes(self._yes.revision)  # it names our last match
        if self._yes != self._sent_yes:
            self._sent_yes = self._yes
            self._send(self._yes or NotReady())

    def _check_state(self, state: RoomState, host: Peer) -> None:
        """So that a screen can rely on what it is given. Raises `NetError`."""
        keys = [each.key for each in state.people]
        seats = [each.seat for each in state.people if each.seat]
        if not (
            len(set(keys)) == len(keys)
            and len(set(seats) & set(range(state.terms.seats + 1))) == len(seats)
            and state.host == host.key in keys
            and (self._context.me.key in keys) != self._only_to_watch
            and (state.phase is Phase.PLAYING) == (state.attendance is not None)
        ):
            raise NetError("The host's program described a room that cannot be.")
        try:
            if not self.state or self.state.terms != state.terms:
                state.terms.set_up()
        except SetupError as error:
            raise NetError(
                f"The host offers a match that cannot be played. {error} Check that you both have "
                "the latest version of Dealerless."
            ) from error
