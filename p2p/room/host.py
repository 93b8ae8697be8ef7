"""The host's state machine. It decides how the room stands, and passes on what others send."""

from dataclasses import dataclass, field
from typing import assert_never

from msgspec.structs import replace

from p2p.advice import Problem
from p2p.errors import CalledOff
from p2p.room.admission import Admission
from p2p.room.commands import (
    AddBot,
    ChooseGame,
    CloseRoom,
    HostCommand,
    MovePerson,
    Mute,
    StartMatch,
    TurnOut,
)
from p2p.room.context import NotAllowed, Participant, RateLimit
from p2p.room.inputs import (
    DialFailed,
    KnockAnswered,
    LinkLost,
    LinkOpened,
    LogOpened,
    PastLogRead,
    Peer,
    Received,
)
from p2p.room.messages import (
    Begin,
    CallOff,
    Chat,
    Goodbye,
    Have,
    Hello,
    MatchMessage,
    MatchOver,
    Message,
    NegotiationMessage,
    NotReady,
    Probe,
    Ready,
    Refusal,
    RoomUpdate,
    WantSeat,
    Why,
    Withdraw,
)
from p2p.room.negotiation import HostNegotiation
from p2p.room.outputs import (
    CutOff,
    DropQuestion,
    HangUp,
    LogFate,
    RaiseLimits,
    ReadPastLog,
    ShowNotice,
    ShowRoom,
)
from p2p.room.play import MatchPlay
from p2p.room.room import RoleEvent, Room
from p2p.room.roster import Member, Roster
from p2p.room.state import (
    Attendance,
    MatchTerms,
    Phase,
    Presence,
    RoomState,
    Spectator,
)
from p2p.room.status import Connection
from p2p.room.sync import send_rest_of_log

AWAY_SECONDS = 30
"""For which someone who is cut off between matches keeps their place."""
CLOSING_SECONDS = 10
"""For spectators to catch up."""
MAX_BURST = 200
"""Messages from one guest at once. Each may cost the host an update for everyone."""
MESSAGES_A_SECOND = 8
"""After a burst. Each entry in a log earns a guest as many more."""


@dataclass
class _Guest:
    """An admitted link."""

    name: str
    is_spectator: bool
    told: RoomState | None = None
    rate: RateLimit = field(default_factory=lambda: RateLimit(MAX_BURST, 1 / MESSAGES_A_SECOND))
    past_logs: dict[bytes, int] = field(default_factory=dict)
    """Where to start in each ended match that it has asked for. Each is sent once."""


class HostRoom(Room[HostNegotiation]):
    def __init__(
        self,
        player: Participant,
        terms: MatchTerms,
        secret: bytes = b"",
        spectators: bool = True,
        is_local: bool = False,
    ) -> None:
        """`secret` is the invite's. A local room has no invite, and only bots for guests."""
        super().__init__(player)
        self._is_local = is_local
        me = player.identity
        self._me = Member(me.name, me.key, self._program, player.bot, presence=Presence.HERE)
        self._roster = Roster(self._me, terms)
        self._admission = Admission(self._context, self._roster, secret, spectators)
        self._guests: dict[Peer, _Guest] = {}
        self._attempt = self._past_records = 0
        self._has_played = self._closes_after_match = False
        self._withdrawn: set[bytes] = set()
        self._closing: tuple[float, Problem | None] | None = None
        self._set_ready(True)

    # Links.

    def _take_event(self, event: RoleEvent) -> None:
        match event:
            case LinkOpened(peer):
                self._admission.opened(peer)
            case Received(peer, message) if peer in self._guests:
                self._hear(peer, message)
            case Received(peer, message):
                self._admission.hear(peer, message, self._current_state())
            case KnockAnswered(peer, is_admitted):
                self._admission.answer(peer, is_admitted, self._current_state())
            case LinkLost(peer, fault):
                if fault and (guest := self._guests.get(peer)) and not guest.is_spectator:
                    self._notice(f"{guest.name}'s program {fault}, so it was cut off.")
                self._drop_link(peer, Presence.AWAY)
            case LogOpened():
                self._begin_match(event)
            case PastLogRead(peer, match, records):
                if guest := self._guests.get(peer):
                    send_rest_of_log(self._context, peer, match, records, guest.past_logs[match])
                else:
                    self._admission.send_past_log(event, self._current_state())
            case DialFailed():
                pass
            case _:
                assert_never(event)

    def _admit(self, peer: Peer, hello: Hello) -> None:
        for old in [each for each in self._guests if each.key == peer.key]:
            self._drop_link(old, Presence.AWAY)
            self._context.emit(CutOff(old))
        if not hello.watch:
            holder = hello.voucher.holder if hello.voucher else None
            new = Member(hello.name, peer.key, held_by=holder)
            member = self._roster.members.setdefault(peer.key, new)
            member.name, member.program, member.bot = hello.name, hello.program, hello.bot
            member.peer, member.presence = peer, Presence.HERE
            self._withdrawn.discard(peer.key)
            self._context.emit(RaiseLimits(peer))
            self._seat_those_waiting()
        self._guests[peer] = _Guest(hello.name, hello.watch)
        self._publish()
        if self._play:
            self._context.send(peer, Begin(self._play.agreement.signed))
            self._play.meet(peer)

    def _drop_link(self, peer: Peer, presence: Presence) -> None:
        self._admission.forget(peer)
        self._guests.pop(peer, None)
        if self._play:
            self._play.forget(peer)
        if member := self._roster.on_link(peer):
            member.peer, member.yes, member.is_displaced = None, None, False
            member.presence, member.away_since = presence, self._context.now

    def _hear(self, peer: Peer, message: Message) -> None:
        member = self._roster.on_link(peer)
        records = self._past_records + (len(self._play.records) if self._play else 0)
        if not (peer.is_local or self._guests[peer].rate.allows(self._context.now + records)):
            self._context.emit(CutOff(peer, "sent messages too quickly"))
        elif isinstance(message, MatchMessage):
            self._hear_of_match(peer, member, message)
        elif isinstance(message, Goodbye):
            has_moved = member and member.is_displaced
            self._drop_link(peer, Presence.AWAY if has_moved else Presence.LEFT)
            self._context.emit(HangUp(peer))
        elif member is None:
            pass
        elif isinstance(message, NegotiationMessage):
            if self._negotiation and self._negotiation.attempt == message.attempt:
                self._negotiation.hear(peer, message)
        elif isinstance(message, Chat):
            if message.key == peer.key and self._chat.hear(self._current_state(), message):
                self._send_chat(message)
        elif isinstance(message, WantSeat):
            self._roster.set_wants_seat(member, message.wants_seat)
        elif isinstance(message, Ready) and message.revision == self._roster.revision:
            member.yes = message
        elif isinstance(message, Ready | NotReady):
            member.yes = None

    def _hear_of_match(self, peer: Peer, member: Member | None, message: MatchMessage) -> None:
        play, asked = self._play, self._guests[peer].past_logs
        if not (play and play.match == message.match):
            if not isinstance(message, Have) or message.match in asked:
                return
            if (keys := self._admission.match_keys.get(message.match)) is None:
                self._context.send(peer, MatchOver(message.match, is_kept=False))
            else:  # a player gets all of it, so that a fork would show
                asked[message.match] = 0 if peer.key in keys else message.position
                self._context.emit(ReadPastLog(peer, message.match))
        elif isinstance(message, Withdraw):
            self._withdrawn.add(peer.key)
            play.forget(peer)
        elif not (isinstance(message, Probe) and member and member.is_displaced):
            play.hear(peer, message)

    # Our player's commands.

    def _state_if_connected(self) -> RoomState:
        return self._current_state()

    def _send_chat(self, chat: Chat) -> None:
        for member in self._roster.members.values():
            if member.peer and member.key != chat.key:
                self._context.send(member.peer, chat)

    def _set_ready(self, is_ready: bool) -> None:
        self._me.yes = self._new_yes(self._roster.revision) if is_ready else None
        self._roster.is_starting &= is_ready

    def _set_seated(self, wants_seat: bool) -> None:
        self._roster.set_wants_seat(self._me, wants_seat)

    def _obey_as_host(self, command: HostCommand) -> None:
        roster = self._roster
        match command:
            case ChooseGame(terms, keeps_bots):
                roster.choose_game(terms, keeps_bots)
            case AddBot(bot):
                self._context.emit(roster.add_bot(bot, self._is_local))
            case MovePerson(key, seat):
                roster.move(roster.member(key), seat)
            case Mute(key, is_muted):
                (roster.muted.add if is_muted else roster.muted.discard)(roster.member(key).key)
            case TurnOut(key):
                self._turn_out(key)
            case StartMatch():
                if reason := roster.why_not_start():
                    raise NotAllowed(reason)
                self._set_ready(True)
                roster.is_starting = True
            case CloseRoom():
                # Its result may be on its way here, though a guest has already seen it.
                self._closes_after_match = bool(self._play and self._play.referee.table.over)
                if not self._closes_after_match:
                    self._send_to_all(Goodbye(closes_room=True))
                    self._leave()
            case _:
                assert_never(command)

    def _turn_out(self, key: bytes) -> None:
        if key == self._me.key:
            raise NotAllowed("You are the host. To go, close the room.")
        if self._play and self._play.agreement.seat_of(key) in self._play.referee.dealer.seats:
            raise NotAllowed("They are in this match. Mute them, and turn them out after it.")
        self._admission.turned_out.add(key)
        self._send_away(key)

    def _send_away(self, key: bytes) -> None:
        for peer in [each for each in self._guests if each.key == key]:
            self._drop_link(peer, Presence.LEFT)
            self._context.send(peer, Refusal(Why.TURNED_OUT))
            self._context.emit(HangUp(peer))
        if member := self._roster.members.get(key):
            member.presence = Presence.LEFT

    # What follows from how things stand.

    def _review(self) -> None:
        while not self._closing and (
            admitted := self._admission.next_to_admit(self._current_state())
        ):
            self._admit(*admitted)
        if play := self._play:
            play.review(Connection(self._attendance(play)))
            if play.end:
                self._end_match(play)
        if self._is_always_ready and self._has_played and not self._play:
            self._set_ready(True)
        if self._negotiation:
            self._review_negotiation(self._negotiation)
        if self._closing:
            self._finish_closing(*self._closing)
        elif not self.is_closed:
            self._drop_the_missing()
            self._seat_those_waiting()
            if not (self._play or self._negotiation):
                self._start_if_ready()
            self._publish()

    def _seat_those_waiting(self) -> None:
        if not (self._play or self._negotiation):
            self._roster.seat_those_waiting()

    def _drop_the_missing(self) -> None:
        for key, member in list(self._roster.members.items()):
            if member.presence is Presence.LEFT:
                self._roster.unseat(key)
            if self._play and self._play.agreement.seat_of(key):
                continue
            # An earlier host's bot goes too: if that player sat out, nobody would save its seat.
            is_ours = self._roster.is_hosts_bot(member)
            if member.bot and member.held_by and not (is_ours and key in self._roster.seats):
                self._send_away(key)
            is_away = member.presence is Presence.AWAY
            has_timed_out = is_away and self._context.has_passed(member.away_since + AWAY_SECONDS)
            if has_timed_out or member.presence is Presence.LEFT:
                self._roster.remove(key)

    def _start_if_ready(self) -> None:
        roster, seated = self._roster, self._roster.seated
        is_first_and_full = not self._has_played and None not in roster.seats and self._me.yes
        yeses = {each.key: each.yes for each in seated if each.yes}
        if not (roster.is_starting or is_first_and_full) or len(yeses) < len(seated):
            return
        if reason := roster.why_not_start():
            roster.is_starting = False
            self._notice(reason)
            return
        roster.close_up()
        self._attempt += 1
        state = replace(self._current_state(), phase=Phase.AGREEING)
        self._publish(state)
        peers = [each.peer for each in seated if each.peer]
        self._negotiation = HostNegotiation(
            self._context, state, peers, yeses, self._last, self._is_local
        )

    def _review_negotiation(self, negotiation: HostNegotiation) -> None:
        off, members = negotiation.called_off, self._roster.members
        if off is None:
            if not (reason := self._what_changed(negotiation)):
                return
            off = negotiation.call_off(reason)
        self._negotiation = None
        self._context.emit(DropQuestion())
        self._send_to_all(off)
        problem = CalledOff(f"The match is off. {off.reason}")
        if off.culprit in members:
            members[off.culprit].yes, self._roster.is_starting = None, False
        if off.culprit and not self._context.player.stays:  # it came for this one match
            self._close(problem)
        else:
            self._notice(str(problem))

    def _what_changed(self, negotiation: HostNegotiation) -> str | None:
        if self._roster.revision != negotiation.revision:
            return "The host has changed it."
        for person in negotiation.players:
            member = self._roster.members[person.key]
            if member.presence is not Presence.HERE:
                return f"{member.name} has left, or the connection was lost."
            if member.yes != negotiation.yeses[person.key] or not member.wants_seat:
                return f"{member.name} is no longer ready."
        if len(self._roster.seated) != len(negotiation.players):
            return "The host has changed it."
        return None if self._me.yes else f"{self._me.name} is no longer ready."

    def _begin_match(self, log: LogOpened) -> None:
        is_new, agreement = self._negotiation is not None, log.agreement
        play = self._play = MatchPlay(self._context, log, is_host=True, is_new=is_new)
        self._negotiation, self._has_played, self._roster.is_starting = None, True, False
        self._admission.match_keys[play.match] = set(agreement.signers.values())
        self._withdrawn.clear()
        self._me.yes = None
        if not is_new:
            self._me.wants_seat = bool(play.seat)
            self._roster.seats = [seat.key for seat in agreement.header.seats]
        for seat in agreement.header.seats:
            absent = Member(seat.name, seat.key, None, seat.bot, seat.held_by)
            self._roster.members.setdefault(seat.key, absent).yes = None
        self._send_to_all(Begin(agreement.signed))
        for peer in self._guests:
            play.meet(peer, is_level=True)

    def _attendance(self, play: MatchPlay) -> Attendance:
        away, left = list[int](), list[int]()
        for seat in sorted(set(play.referee.dealer.seats) - play.sync.seats_answering):
            key = play.agreement.signers[seat]
            has_left = key in self._withdrawn or self._roster.members[key].presence is Presence.LEFT
            (left if has_left else away).append(seat)
        return Attendance(play.match, tuple(away), tuple(left), play.absence.voted)

    def _end_match(self, play: MatchPlay) -> None:
        assert play.end is not None
        end, table = play.end, play.referee.table
        self._past_records += len(play.records)
        if table.over:
            self._roster.add_result(play.agreement, table.winners)
        if end.fate is LogFate.NEVER_BEGAN:
            del self._admission.match_keys[play.match]
        stays = self._finish_match(play) and not self._closes_after_match
        can_resume = not table.over and end.fate in (LogFate.UNDECIDED, LogFate.STILL_NEEDED)
        if stays or not can_resume:
            play.sync.finish(play.records, is_kept=end.fate is not LogFate.NEVER_BEGAN)
        self._set_ready(self._me.yes is not None)  # a yes from during the match needs a new nonce
        if not stays and can_resume:
            self._close(end.problem)
        elif not stays:
            self._publish()
            self._begin_closing(end.problem)

    def _leave(self) -> None:
        if self._play:
            super()._leave()
        else:
            self._begin_closing(None)

    def _begin_closing(self, problem: Problem | None) -> None:
        """Guests hang up as they come to the end of what they were sent."""
        self._closing = self._closing or (self._context.now + CLOSING_SECONDS, problem)
        if self._negotiation:
            self._send_to_all(self._negotiation.call_off(f"{self._me.name} has left."))
            self._context.emit(DropQuestion())
            self._negotiation = None
        self._send_to_all(Goodbye(closes_room=True))

    def _finish_closing(self, deadline: float, problem: Problem | None) -> None:
        last = next(reversed(self._admission.match_keys.values()), None)
        is_behind = last is not None and any(peer.key not in last for peer in self._guests)
        if not is_behind or self._context.has_passed(deadline):
            self._close(problem)

    # Telling people.

    def _current_state(self) -> RoomState:
        play, guests = self._play, self._guests.items()
        idle = Phase.BETWEEN if self._has_played else Phase.GATHERING
        return RoomState(
            self._me.key,
            Phase.PLAYING if play else Phase.AGREEING if self._negotiation else idle,
            self._roster.terms,
            self._roster.revision,
            self._attempt,
            self._roster.is_starting,
            self._roster.people,
            tuple(Spectator(each.name, peer.key) for peer, each in guests if each.is_spectator),
            self._roster.scores,
            self._attendance(play) if play else None,
        )

    def _publish(self, state: RoomState | None = None) -> None:
        state = state or self._current_state()
        if state != self.state:
            self.state = state
            self._context.emit(ShowRoom(state, is_connected=True))
        for peer, guest in self._guests.items():
            if guest.told == state:
                continue
            if guest.told and guest.told.terms.cards == state.terms.cards:
                brief = replace(state, terms=replace(state.terms, cards=None))
                self._context.send(peer, RoomUpdate(brief, has_same_cards=True))
            else:
                self._context.send(peer, RoomUpdate(state))
            guest.told = state

    def _send_to_all(self, message: Begin | CallOff | Goodbye) -> None:
        for peer in self._guests:
            self._context.send(peer, message)

    def _notice(self, text: str) -> None:
        self._context.emit(ShowNotice(text))
