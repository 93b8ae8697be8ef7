"""One match in a room: a replica, with what to save, send and show as it grows."""

import dataclasses
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from engine.moves import IllegalMove
from p2p.advice import Advice, Notice, Problem, Resume
from p2p.errors import Cheated, Paused, Stopped
from p2p.identity import Identity
from p2p.match.entries import LogRecord, RecordKind, Signed
from p2p.match.forks import Branch
from p2p.match.free_replica import FreeReplica, new_replica
from p2p.match.referee import Forked, Foul, Unsound
from p2p.room.absence import AbsenceTracker
from p2p.room.branches import PeerBranches
from p2p.room.commands import AbandonMatch, MatchCommand, PlayMove, ResignMatch, VoteRemoval
from p2p.room.context import Context, NotAllowed
from p2p.room.inputs import LogOpened, Peer
from p2p.room.intents import IntentRelay
from p2p.room.messages import (
    Append,
    CaughtUp,
    ForOrderer,
    Have,
    MatchMessage,
    MatchOver,
    Probe,
    Resign,
    Vote,
    Withdraw,
)
from p2p.room.outputs import (
    CutOff,
    LogFate,
    ReplaceLog,
    SaveRecords,
    SaveResignation,
    ShowMatch,
    ShowNotice,
    ShowUpdate,
)
from p2p.room.status import PATIENCE_SECONDS, Connection, StatusTracker
from p2p.room.sync import ChainSync, batches, entries_in

_OLD_MACHINE_WARNING = (
    "If this match is still open on another machine, close it there now. Anyone who seems away may "
    "be playing on with it, and if both machines sign a move, you are named as a cheat."
)


class MatchEnd(NamedTuple):
    """How we came to stop playing a match."""

    fate: LogFate
    problem: Problem | None = None
    """Why there is no outcome for us."""
    leaves_room: bool = False


class MatchPlay:
    """It plays our seat, or watches if we have none. `end` is set once there is no more to do."""

    def __init__(self, context: Context, log: LogOpened, is_host: bool, is_new: bool) -> None:
        """Raises `Foul` or `Unsound` if the saved log does not hold up."""
        self._context = context
        self._is_host = is_host
        self.agreement = log.agreement
        self.match = log.agreement.match
        self.end: MatchEnd | None = None
        self.is_end_unheard = False
        """We stopped waiting, and the host may lack the entry of ours that gave us an outcome."""
        self._load(log, is_new)
        if log.has_moved and self.is_playing and not self.agreement.header.local:
            self._advance(speak=False)  # or the story so far would scroll the notice away
            context.emit(ShowNotice(_OLD_MACHINE_WARNING))

    def _load(self, log: LogOpened, is_new: bool) -> None:
        context, self._log = self._context, log
        # Without its secret, a seat that is out can only watch.
        can_play = log.seed or not log.agreement.seat_of(context.me.key)
        identity = context.me if can_play else Identity(secrets.token_bytes(32), "")
        self.replica = new_replica(log.agreement, identity, log.seed or b"", log.keep_hand)
        self.replica.restore(each.signed for each in log.records)
        if log.resignation:
            self.replica.hear_resignation(log.resignation)
        elif log.has_resigned:
            self.replica.resign()
        self.referee, self.seat = self.replica.referee, self.replica.seat
        self.records = list(log.records)
        self.sync = ChainSync(context, self.replica, self._is_host, is_new, log.has_moved)
        self.absence = AbsenceTracker(context, self.replica)
        self._relay = None
        if isinstance(self.replica, FreeReplica):
            self._relay = IntentRelay(context, self.replica, self.sync, self.absence)
        self._branches = PeerBranches(self.replica, self.sync, self._is_host)
        self._status = StatusTracker(context, self.replica, self.sync, self.absence, self._is_host)
        self._has_news = True
        self._owes_prompt = False
        self._is_move_held = False
        self._was_caught_up = is_new
        self._last_vote = Vote(self.match, ())
        self._patience_ends: float | None = None
        self._wait_ends: float | None = None
        self._waited_for: set[int] = set()
        context.emit(ShowMatch(log.agreement, self.seat or None, bool(log.records)))

    @property
    def is_playing(self) -> bool:
        return self._status.is_playing

    def meet(self, peer: Peer, is_level: bool = False) -> None:
        self._last_vote, self._status.host_stopped = Vote(self.match, ()), False
        self.sync.meet(peer, is_level)

    def forget(self, peer: Peer) -> None:
        self.absence.forget_vote(self.sync.seat_of(peer) or 0)
        self._branches.forget(peer)
        self.sync.forget(peer)

    def obey(self, command: MatchCommand) -> None:
        """Raises `NotAllowed`."""
        match command:
            case PlayMove(number, move):
                # Screens offer only legal moves, so this is an answer that an entry overtook.
                with suppress(IllegalMove):
                    self.replica.choose(number, move)
                    self._is_move_held = not self.sync.may_sign
                    self._has_news |= self._relay is not None  # it shows at once, as pending
            case ResignMatch() if not self.is_playing:
                raise NotAllowed("You have no seat in this match to resign.")
            case ResignMatch():
                self._context.emit(SaveResignation(note := self.replica.resign()))
                self._advance()
                if self.is_playing:
                    self.sync.send(Resign(self.match, note))
            case VoteRemoval() if self._status.current.no_host:
                raise NotAllowed("Votes pass through the host, so someone must take over first.")
            case VoteRemoval() if not self._status.current.can_remove:
                raise NotAllowed("Removing someone who is away needs most of the table present.")
            case VoteRemoval():
                self.absence.agree_to_remove(self.absence.absent)
            case AbandonMatch() if self._is_host and self.absence.absent and not self.is_playing:
                self.stop("You stopped waiting.")  # the room goes on; only a player closes a log
            case AbandonMatch() if not self._status.current.can_abandon:
                raise NotAllowed("Nobody is away or out of time. You can resign, or quit.")
            case AbandonMatch():
                self._abandon()
            case _:
                assert_never(command)

    def hear(self, peer: Peer, message: MatchMessage) -> None:
        sync = self.sync
        if (seat := sync.seat_of(peer)) is None and not isinstance(message, Have):
            return
        match message:
            case Have():
                sync.hear_have(peer, message)
            case Append(_, entries):
                self._hear_entries(peer, entries)
            case Resign(_, note):
                if self.replica.hear_resignation(note):
                    sync.send(message, but_not_to=peer)
            case ForOrderer():
                if self._relay:
                    self._relay.hear(seat if self._is_host else None, message)
            case CaughtUp(_, elapsed):
                sync.hear_caught_up(peer)
                if not self._is_host:
                    self.absence.set_clock(elapsed)
            case Probe():
                sync.hear_probe(peer, message)
            case Vote():
                self.absence.hear_vote(seat or 0, message)
            case MatchOver(_, is_kept) if not self._is_host:
                self._hear_match_over(peer, is_kept)
            case MatchOver() | Withdraw():
                pass
            case _:
                assert_never(message)

    def hear_past_log(self, peer: Peer, message: Append | Resign) -> None:
        """From a player whose room we are not in, or are leaving. We sign nothing in answer."""
        if message.match == self.match and not self.end:
            if isinstance(message, Append):
                self._hear_entries(peer, message.entries)
            elif self.replica.hear_resignation(message.note):
                self.replica.give_up_waiting()
            if self.replica.finished:
                self.stop("", leaves_room=True)

    def review(self, connection: Connection) -> None:
        """Do whatever has become possible. Call after every input."""
        if not self.end and (branch := self._branches.replacement()):
            self._give_way(branch)
        absence, sync, attendance = self.absence, self.sync, connection.attendance
        while not self.end:
            absence.review([*attendance.away, *attendance.left], self._is_level, self._is_host)
            is_bot = self._context.player.bot
            if is_bot and attendance.voted and self._status.can_remove(connection):
                absence.agree_to_remove(absence.absent)  # a bot never delays a vote
            sync.review([*absence.excused], absence.elapsed)
            self._was_caught_up |= sync.is_caught_up
            position = self.referee.position
            if self._relay:
                self._relay.review(absence.voted if self._is_host else attendance.voted)
            if self._is_host and sync.may_sign and (removal := absence.removal()):
                self.replica.enter_removal(removal)
            self._advance()
            if self._is_done():
                self.stop("")
            elif position == self.referee.position:
                self._status.review(connection, not self._is_level or self._is_move_held)
                if not self._stops_waiting():
                    self._send_vote(connection.host)
                    return

    def stop(self, why: Notice, leaves_room: bool = False, kind: type[Paused] = Paused) -> None:
        """Stop playing. A resignation that nobody entered closes the log; if not, it stays open."""
        self.replica.give_up_waiting()
        self._advance(speak=False)
        if self.has_outcome:
            self._end_with_outcome(leaves_room)
        elif self.seat or self._is_host:
            saved = kind(why, "The match is saved.", Resume(self.match.hex()))
            self.end = MatchEnd(LogFate.UNDECIDED, saved, leaves_room)
        else:
            self.end = MatchEnd(LogFate.UNDECIDED, kind(why), leaves_room)

    def discard(self, why: str, leaves_room: bool = False) -> None:
        """Stop a match whose log is empty, and keep nothing of it."""
        self.end = MatchEnd(LogFate.NEVER_BEGAN, Stopped(why), leaves_room)

    @property
    def _is_level(self) -> bool:
        return self.sync.is_caught_up or not (self.seat or self._is_host)

    @property
    def has_outcome(self) -> bool:
        return bool(self.referee.table.over) or self.seat in self.referee.table.gone

    @property
    def _is_out(self) -> bool:
        """A seat whose resignation ends the game is not out: it stays to sign the result."""
        return self.seat in self.referee.table.gone and self.seat not in self.referee.dealer.seats

    def _is_done(self) -> bool:
        """A guest that is out goes once it has caught up, unless it stays to watch."""
        goes = self._is_out and not (self._is_host or self._context.player.stays)
        is_free = self.sync.is_caught_up and not self.sync.is_exit_in_doubt
        return self.replica.finished or (goes and is_free)

    def _end_with_outcome(self, leaves_room: bool = False) -> None:
        referee, replica = self.referee, self.replica
        is_in_doubt = self.sync.is_exit_in_doubt and not self._is_host
        hosts_others = self._is_host and not referee.table.over
        # Someone who was cut off at the very end may still need this seat to resume.
        lacks_signature = referee.table.over and not replica.finished
        is_needed = is_in_doubt or hosts_others or lacks_signature
        is_closed = len(self.records) > referee.position
        is_needed &= not (self.agreement.header.local or is_closed)
        if is_needed and not lacks_signature:
            doubt = "The others may not have heard that you resigned, and may be waiting."
            why = doubt if is_in_doubt else "The others cannot go on without a host."
            self._context.emit(ShowNotice(Advice(why, Resume(self.match.hex()))))
        self.end = MatchEnd(LogFate.STILL_NEEDED if is_needed else LogFate.ENDED, None, leaves_room)

    def _abandon(self) -> None:
        if not self.referee.position and not self.replica.resignations:
            self.discard(
                "That match had not begun, so nothing is kept of it.",
                leaves_room=not self._context.player.stays,
            )
            return
        self.replica.abandon()
        self._advance(speak=False)
        if self.has_outcome:
            self._end_with_outcome()
        else:
            why = Stopped("You closed the match as abandoned. It awards nothing.", self._log_name)
            self.end = MatchEnd(LogFate.ENDED, why)

    @property
    def _log_name(self) -> str:
        return f"The log is saved as {self.match.hex()[:8]}."

    def _hear_match_over(self, host: Peer, is_kept: bool) -> None:
        self.replica.give_up_waiting()
        self._advance(speak=False)
        is_held_bot = self._context.player.bot and self._context.player.held_by  # it keeps no log
        may_have_begun = is_kept and self.seat and not is_held_bot
        if not (self.records or may_have_begun) and host.key == self.agreement.host:
            self.discard("That match never began.")
        elif self.is_playing and not (self.has_outcome or is_held_bot):
            # Only our player may close the log.
            self._status.host_stopped = True
            self.sync.is_caught_up = False
        else:
            self.stop("The host has stopped the match, with no result.")

    def _hear_entries(self, peer: Peer, entries: Sequence[Signed]) -> None:
        try:
            for signed in entries:
                self._branches.hear(peer, signed)
        except Foul as foul:
            self._advance(peer, speak=False)
            name = self.agreement.header.seats[foul.seat - 1].name
            deed = f"{name} (seat {foul.seat}) cheated: their program {foul.deed}."
            cheated = Cheated(foul.seat, deed, "The log keeps the proof.", self._log_name)
            self.end = MatchEnd(LogFate.ENDED, cheated)
        except Unsound as error:
            self._advance(peer, speak=False)
            if isinstance(error, Forked) and peer not in self._branches:
                why = "The host passed on a player's move, and then used old votes to remove them."
                self.stop(f"{why} Go on under another host.", leaves_room=True)
            elif self._is_host or self.seat:
                self.forget(peer)
                self._context.emit(CutOff(peer, f"sent an entry that {error}"))
            else:
                self.stop(f"The host sent an entry that {error}.", leaves_room=True)
        else:
            if branch := self._branches.replacement():
                self._give_way(branch)
                return
            self._advance(peer)
            if not (self.seat or self._is_host or self.replica.finished):
                self.sync.ask_for_more(peer)

    def _give_way(self, branch: Branch) -> None:
        """Take the other branch as our log. Each link is dialled again, and catches up afresh."""
        context, notes = self._context, self.replica.resignations
        records = [LogRecord(RecordKind.ENTRY, each) for each in branch.entries]
        must_not_sign = branch.would_sign_twice(self.replica)
        context.emit(ReplaceLog(self.agreement, records, forgets_secret=must_not_sign))
        for peer in self.sync.peers:
            context.emit(CutOff(peer))
        log = LogOpened(self.agreement) if must_not_sign else self._log
        self._load(dataclasses.replace(log, records=records), is_new=False)
        for note in notes:
            self.replica.hear_resignation(note)
        whose = "You were" if self.seat in self.referee.dealer.removed else "A player was"
        why = "Your log now follows the others', without the last moves that never counted."
        context.emit(ShowNotice(f"{whose} removed while a move was on its way. {why}"))
        if must_not_sign:
            self.stop("")

    def _advance(self, source: Peer | None = None, speak: bool = True) -> None:
        """Sign what is owed, and then save, send and show all that the log has gained."""
        replica, context = self.replica, self._context
        heard = replica.take_records()
        if speak and self.sync.may_sign:
            replica.speak()
            self._is_move_held = False
        own = replica.take_records()
        if records := heard + own:
            self.records += records
            self._has_news = True
            context.emit(SaveRecords(records))
        for group, skipped in ((heard, source), (own, None)):
            for batch in batches(self.match, entries_in(group)):
                self.sync.send(batch, but_not_to=skipped)
        if self._relay:
            self._relay.send()
        is_asked = self._owes_prompt and self.sync.is_caught_up
        if (self._has_news or is_asked) and (update := replica.take_update()):
            self._has_news = False
            self._owes_prompt = bool(update.prompt) and not self.sync.is_caught_up
            context.emit(ShowUpdate(update._replace(prompt=None) if self._owes_prompt else update))

    def _stops_waiting(self) -> bool:
        """Give up on others, or vote them out, once their time is up. Says whether we did."""
        context, status, absent = self._context, self._status.current, self.absence.absent
        referee, wait = self.referee, self._context.player.wait
        is_resigning = self.replica.has_resigned and self.is_playing
        is_leaving = self._is_out and not self._is_host and self.sync.is_exit_in_doubt
        if not ((referee.table.over or is_resigning or is_leaving) and self._was_caught_up):
            self._patience_ends = None
        elif self._patience_ends is None:
            self._patience_ends = context.now + PATIENCE_SECONDS
        if context.has_passed(self._patience_ends):
            self.stop("The others stopped answering.")
            self.is_end_unheard = self.sync.is_outcome_in_doubt
            return True
        is_needed = referee.due is not None and referee.due.seat in absent
        is_needed |= not referee.table.awaited().isdisjoint(absent)
        if self.is_playing:  # having voted, we wait only for players who are here
            has_said_all = status.can_remove and status.unwanted == absent
        else:
            has_said_all = not status.no_host and (not self._is_host or referee.can_remove(absent))
        if wait is None or has_said_all or not (status.no_host or status.catching_up or is_needed):
            self._wait_ends = None
        elif self._wait_ends is None:
            self._wait_ends, self._waited_for = context.now + wait, set(absent)
        self._waited_for &= set(absent)
        if not context.has_passed(self._wait_ends):
            return False
        self._wait_ends = None
        if status.can_remove:
            self.absence.agree_to_remove(self._waited_for)
        else:
            self.stop(f"Nobody came back in {wait:g} seconds.", leaves_room=status.no_host)
        return True

    def _send_vote(self, host: Peer | None) -> None:
        if host and (self.absence.unwanted or self._last_vote.seats):
            vote = self.absence.own_vote(self.agreement.seat_of(host.key) or 0)
            if vote != self._last_vote:
                self._last_vote = vote
                self._context.send(host, vote)
