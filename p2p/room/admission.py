"""The host's check of each new link: who comes in, and why the others do not."""

import hmac
import secrets
from dataclasses import dataclass

from p2p.fair.hashing import digest
from p2p.identity import is_weak
from p2p.room.context import Context, RateLimit
from p2p.room.handshake import commit, is_vouched_for, safety_phrase
from p2p.room.inputs import PastLogRead, Peer
from p2p.room.messages import Hello, Message, Nonce, Refusal, Voucher, Why
from p2p.room.outputs import CutOff, DropQuestion, HangUp, Knock, ReadPastLog, ShowNotice
from p2p.room.roster import Roster
from p2p.room.state import MAX_PEOPLE, MAX_SPECTATORS, Phase, Presence, RoomState
from p2p.room.sync import LEASE_SECONDS, send_rest_of_log
from p2p.wire import PROTOCOL

GREETING_SECONDS = 10
MAX_WAITING = 32
"""Links that are not yet admitted. The oldest makes way, so that idlers cannot block the rest."""
MAX_PHRASES = 100
"""Joins by address to one room. Each is a guess at the phrase for someone in the middle."""

_TOLD_TO_HOST = {
    Why.PROTOCOL: "they have another version of Dealerless",
    Why.RULES: "they have another version of the rules",
    Why.INVITE: "their invite is for another table",
}


def watching_secret(secret: bytes) -> bytes:
    """For a watch-only invite. The seat invite's secret cannot be worked out from it."""
    return digest("watching", secret)[: len(secret)]


@dataclass
class _Applicant:
    greet_by: float | None
    hello: Hello | None = None
    nonce: bytes | None = None
    """Ours, while we wait for theirs."""
    is_knocking: bool = False
    is_cleared: bool = False
    is_owed_log: bool = False
    """It came for a match that is not this room's, and our store is being asked for that."""
    displaces_at: float | None = None


class Admission:
    def __init__(self, context: Context, roster: Roster, secret: bytes, spectators: bool) -> None:
        self._context = context
        self._roster = roster
        self._secret = secret
        self._allows_spectators = spectators
        self._applicants: dict[Peer, _Applicant] = {}
        self._phrases = 0
        self._notices = RateLimit(5, seconds=60)
        self._past_logs = RateLimit(4, seconds=5)
        self._approved: set[tuple[bytes, bool]] = set()
        """Keys that our player let in, with whether only to watch. They may redial."""
        self.match_keys: dict[bytes, set[bytes]] = {}
        """Who may come back for each of this room's matches."""
        self.turned_out: set[bytes] = set()

    def opened(self, peer: Peer) -> None:
        self._applicants[peer] = _Applicant(self._context.now + GREETING_SECONDS)
        if len(self._applicants) > MAX_WAITING:
            self._cut_off(next(iter(self._applicants)))

    def forget(self, peer: Peer) -> None:
        if (applicant := self._applicants.pop(peer, None)) and applicant.is_knocking:
            self._context.emit(DropQuestion(peer))

    def hear(self, peer: Peer, message: Message, state: RoomState) -> None:
        match self._applicants.get(peer), message:
            case None, _:
                pass
            case _Applicant(hello=None) as applicant, Hello() as hello:
                applicant.hello = hello
                why = self._objection(peer, hello, state) or self._identify(peer, hello)
                if why is Why.OTHER_MATCH and self._past_logs.allows(self._context.now):
                    applicant.is_owed_log = True
                    self._context.emit(ReadPastLog(peer, hello.resume or b""))
                elif why:
                    self._refuse(peer, why, state)
            case _Applicant(hello=Hello() as hello, nonce=bytes(ours)) as applicant, Nonce(theirs):
                applicant.nonce = applicant.greet_by = None
                if commit(peer.key, theirs) != hello.commitment:
                    self._refuse(peer, Why.DECLINED, state)
                    return
                applicant.is_knocking = True
                phrase = safety_phrase(self._context.me.key, peer.key, ours, theirs)
                self._context.emit(Knock(peer, hello.name, phrase, hello.watch))
            case _:
                self._cut_off(peer)

    def answer(self, peer: Peer, is_admitted: bool, state: RoomState) -> None:
        if (applicant := self._applicants.get(peer)) and applicant.hello and applicant.is_knocking:
            applicant.is_knocking, applicant.is_cleared = False, is_admitted
            if is_admitted:
                self._approved.add((peer.key, applicant.hello.watch))
            else:
                self._refuse(peer, Why.DECLINED, state)

    def send_past_log(self, log: PastLogRead, state: RoomState) -> None:
        """A player in an earlier room's match gets its log, though no place in this room."""
        if log.peer in self._applicants:
            if log.records:
                send_rest_of_log(self._context, log.peer, log.match, log.records, 0)
            self._refuse(log.peer, Why.OTHER_MATCH, state)

    def next_to_admit(self, state: RoomState) -> tuple[Peer, Hello] | None:
        """Drop those who took too long or no longer fit, and give one who may come in now."""
        for peer, applicant in list(self._applicants.items()):
            hello = None if applicant.is_owed_log else applicant.hello
            if self._context.has_passed(applicant.greet_by):
                self._cut_off(peer)
            elif hello and (why := self._objection(peer, hello, state)):
                self._refuse(peer, why, state)
            elif hello and applicant.is_cleared and self._has_seat_to_itself(peer, applicant):
                del self._applicants[peer]
                return peer, hello
        return None

    def _objection(self, peer: Peer, hello: Hello, state: RoomState) -> Why | None:
        member, terms = self._roster.members.get(peer.key), state.terms
        if hello.protocol != PROTOCOL:
            return Why.PROTOCOL
        if (terms.game, terms.rules) not in hello.rules:
            return Why.RULES
        if peer.key in self.turned_out or (peer.is_local and not (member or hello.voucher)):
            return Why.TURNED_OUT
        if hello.voucher and not self._may_be_held(peer.key, hello.voucher):
            return Why.HOLDER
        if peer.key == self._context.me.key or (hello.watch and member):
            return Why.SEATED
        if hello.watch:
            if not self._allows_spectators:
                return Why.NO_SPECTATORS
            others = [each for each in state.spectators if each.key != peer.key]
            return Why.TOO_MANY_SPECTATORS if len(others) >= MAX_SPECTATORS else None
        if member:
            is_other_run = member.program not in (None, hello.program)
            if is_other_run and hello.is_redial:
                return Why.DISPLACED
            return Why.SEATED if is_other_run and member.peer and not hello.resume else None
        if hello.resume and peer.key not in self.match_keys.get(hello.resume, ()):
            return Why.OTHER_MATCH
        if len(state.people) >= MAX_PEOPLE:
            return Why.ROOM_FULL
        if hello.bot and not (hello.stays or state.terms.takes_bots):
            return Why.NO_BOTS
        return None if hello.stays or hello.resume or _has_free_seat(state) else Why.TABLE_FULL

    def _may_be_held(self, key: bytes, voucher: Voucher) -> bool:
        """As in a header, a seat that is held can hold no other."""
        members = self._roster.members.values()
        is_chain = any(
            it.held_by == key or (it.held_by and it.key == voucher.holder) for it in members
        )
        is_barred = is_chain or voucher.holder in (key, *self.turned_out)
        return not (is_barred or is_weak(voucher.holder)) and is_vouched_for(key, voucher)

    def _identify(self, peer: Peer, hello: Hello) -> Why | None:
        """Check an invite or a key that we know, or else begin on a safety phrase."""
        applicant = self._applicants[peer]
        is_member = peer.key in self._roster.members or any(
            peer.key in keys for keys in self.match_keys.values()
        )
        is_known = is_member or (peer.key, hello.watch) in self._approved
        # Only a guest that already knows our key can do without the phrase.
        if not (peer.is_local or (is_known and (hello.is_redial or hello.resume))):
            if hello.secret is None:
                self._phrases += 1
                if self._phrases > MAX_PHRASES or hello.is_redial:
                    return Why.INVITE if hello.is_redial else Why.DECLINED
                applicant.nonce = secrets.token_bytes(32)
                self._context.send(peer, Nonce(applicant.nonce))
                return None
            if not hmac.compare_digest(hello.secret, self._secret):
                if not hmac.compare_digest(hello.secret, watching_secret(self._secret)):
                    return Why.INVITE
                if not hello.watch:
                    return Why.WATCH_ONLY
        applicant.greet_by, applicant.is_cleared = None, True
        return None

    def _has_seat_to_itself(self, peer: Peer, applicant: _Applicant) -> bool:
        """Another machine on this seat must first stop, or else outlast its lease on signing."""
        member, program = self._roster.members.get(peer.key), (applicant.hello or Hello(0)).program
        if not (member and member.peer) or (member.program == program and not member.is_displaced):
            return True
        if applicant.displaces_at is None:
            applicant.displaces_at = self._context.now + LEASE_SECONDS
            member.program, member.is_displaced = program, True
            self._context.send(member.peer, Refusal(Why.DISPLACED))
        return self._context.has_passed(applicant.displaces_at)

    def _refuse(self, peer: Peer, why: Why, state: RoomState) -> None:
        hello = self._applicants[peer].hello
        self.forget(peer)
        # Strangers must not be able to write on a match's screen, or to fill the room's.
        is_news = why in _TOLD_TO_HOST and state.phase is not Phase.PLAYING
        if hello and is_news and self._notices.allows(self._context.now):
            self._context.emit(ShowNotice(f"{hello.name} could not join: {_TOLD_TO_HOST[why]}."))
        self._context.send(peer, Refusal(why, PROTOCOL, state.terms.game, state.terms.rules))
        self._context.emit(HangUp(peer))

    def _cut_off(self, peer: Peer) -> None:
        self.forget(peer)
        self._context.emit(CutOff(peer))


def _has_free_seat(state: RoomState) -> bool:
    """The seat of someone who is away counts, since they may not come back."""
    taken = [each for each in state.people if each.wants_seat and each.presence is Presence.HERE]
    return state.phase in (Phase.GATHERING, Phase.BETWEEN) and len(taken) < state.terms.seats
