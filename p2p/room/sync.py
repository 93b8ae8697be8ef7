"""Keeping the copies of a match level, and knowing when it is safe to sign.

To sign on a stale copy would fork the chain, and brand an honest seat a cheat. A copy may be stale
after a restart or a lost link, so it first catches up. It may also be stale because this seat went
on from another machine while this one slept or was cut off unawares. So a program signs only under
a lease (Gray and Cheriton, 1989): a peer that is still linked must have answered a probe sent in
the last few seconds. A seat that has moved waits that long, so that the old lease has run out.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from msgspec.structs import replace

from p2p.match.endings import note_in
from p2p.match.entries import ClosingStep, Entry, LogRecord, RecordKind, Signed
from p2p.match.replica import Replica
from p2p.room.context import Context
from p2p.room.inputs import Peer
from p2p.room.messages import Append, CaughtUp, Have, MatchOver, Message, Probe, Resign
from p2p.wire import PIECE_BYTES, decode

PROBE_SECONDS = 2
LEASE_SECONDS = 5
_ENTRY_OVERHEAD = 100


@dataclass
class _Player:
    """A link that carries entries both ways."""

    seat: int
    is_level: bool
    needs_telling: bool = False
    """It has been sent what it lacked, but not yet `CaughtUp`."""
    is_forked: bool = False
    """Its copy is on another branch, so it counts as absent."""
    confirmed_at: float | None = None
    """When we sent the last probe that it answered. The lease ends with the link."""


class ChainSync:
    """A guest has one peer, the host. The host has the guests, who play or only watch."""

    def __init__(
        self, context: Context, replica: Replica, is_host: bool, is_new: bool, has_moved: bool
    ) -> None:
        self._context = context
        self._replica = replica
        self._referee = replica.referee
        self._agreement = replica.referee.agreement
        self._match = self._agreement.match
        self._is_host = is_host
        self._only_watches = not (is_host or replica.seat)
        self._players: dict[Peer, _Player] = {}
        self._watchers: dict[Peer, tuple[int, bool]] = {}
        """How much each was sent, and whether it has asked for more. So none can slow the rest."""
        self.is_caught_up = is_new
        self._heard_from = {replica.seat}
        self._confirmed_position = 0
        self._has_moved = has_moved
        self._old_lease_ends: float | None = None
        self._probe_at = context.now + PROBE_SECONDS
        self._probed_position = 0

    @property
    def may_sign(self) -> bool:
        now = self._context.now
        if not self.is_caught_up or self._only_watches:
            return False
        if not self._witnesses():
            return True
        return not self._has_moved and any(
            each.confirmed_at is not None and 0 <= now - each.confirmed_at < LEASE_SECONDS
            for each in self._players.values()
        )

    @property
    def is_exit_in_doubt(self) -> bool:
        """This seat entered its own resignation, and may hold the only copy of that entry."""
        referee, seat = self._referee, self._replica.seat
        is_out = seat not in referee.dealer.seats and not self._replica.finished
        is_last = bool(referee.chain) and referee.chain[-1].seat == seat
        return is_out and is_last and self._confirmed_position < referee.position

    @property
    def is_outcome_in_doubt(self) -> bool:
        """This seat's own entry ended its game, and may have reached nobody."""
        if not self._referee.table.over:
            return self.is_exit_in_doubt
        unconfirmed = reversed(self._replica.entries[self._confirmed_position :])
        entries: Iterator[Entry] = (decode(each.body, Entry) for each in unconfirmed)
        own = takewhile(lambda entry: entry.seat == self._replica.seat, entries)
        return any(not isinstance(entry.steps[0], ClosingStep) for entry in own)

    @property
    def seats_here(self) -> set[int]:
        level = (each.seat for each in self._players.values() if not each.is_forked)
        return {self._replica.seat, *level}

    @property
    def is_host_forked(self) -> bool:
        return not self._is_host and any(each.is_forked for each in self._players.values())

    @property
    def peers(self) -> list[Peer]:
        return [*self._players, *self._watchers]

    @property
    def seats_answering(self) -> set[int]:
        """As host. A seat that connects and never says what it holds is no better than away."""
        return self.seats_here if self.is_caught_up else self.seats_here & self._heard_from

    def meet(self, peer: Peer, is_level: bool = False) -> None:
        seat = self._agreement.seat_of(peer.key) or 0
        if seat or not self._is_host:
            player = self._players[peer] = _Player(seat, is_level)
            if is_level and self._is_witness(player):
                player.confirmed_at = self._context.now
            if not is_level:
                self._probe_at = self._context.now
                self.ask_for_more(peer)

    def ask_for_more(self, peer: Peer) -> None:
        self._context.send(peer, Have(self._match, self._referee.position, self._referee.head))

    def forget(self, peer: Peer) -> None:
        self._watchers.pop(peer, None)
        if self._players.pop(peer, None) is None:
            return
        if not self._is_host:
            self.is_caught_up = False
        elif (witnesses := self._witnesses()) and not witnesses & self.seats_here:
            # With everyone gone, they may be playing on under another host.
            self.is_caught_up, self._heard_from = False, self.seats_here

    def seat_of(self, peer: Peer) -> int | None:
        """Nothing for a peer that only watches, and 0 for a host with no seat."""
        return self._players[peer].seat if peer in self._players else None

    def route_to(self, seat: int) -> Peer | None:
        """The level link on which something for this seat goes: a guest's is always the host."""
        level = ((peer, each.seat) for peer, each in self._players.items() if each.is_level)
        return next((peer for peer, at in level if at == seat or not self._is_host), None)

    def hear_have(self, peer: Peer, have: Have) -> None:
        player, referee = self._players.get(peer), self._referee
        is_ahead = have.position > referee.position
        is_behind = not is_ahead and referee.parent(have.position) == have.head
        if player is None:
            # Only its first word counts: asking again must not fill our buffers again.
            sent, _ = self._watchers.get(peer, (have.position if is_behind else 0, False))
            self._watchers[peer] = sent, True
        elif not (player.is_level or self._only_watches):
            player.is_level = player.needs_telling = True
            if is_ahead or is_behind:
                # A peer that is ahead may be on another branch, which only a removal can make.
                self._send_chain(peer, 0 if is_ahead and referee.dealer.removed else have.position)
            else:
                self.mark_forked(peer)
            for note in self._replica.resignations:
                self._context.send(peer, Resign(self._match, note))

    def mark_forked(self, peer: Peer) -> None:
        """The whole chain goes to it, so that it finds where the two part."""
        if (player := self._players.get(peer)) and not player.is_forked:
            player.is_forked = True
            self.is_caught_up &= self._is_host
            if player.is_level and not self._only_watches:
                self._send_chain(peer, 0)

    def hear_caught_up(self, peer: Peer) -> None:
        if not (player := self._players[peer]).is_forked:
            self._heard_from.add(player.seat)
            self.is_caught_up |= not self._is_host

    def hear_probe(self, peer: Peer, probe: Probe) -> None:
        if not probe.is_reply:
            if self.may_sign or not peer.is_local:  # a bot is as stale as the program that runs it
                self._context.send(peer, replace(probe, is_reply=True))
        elif self._is_witness(player := self._players[peer]):
            player.confirmed_at = max(probe.sent_at, player.confirmed_at or probe.sent_at)
            self._confirmed_position = max(probe.position, self._confirmed_position)
            if player.confirmed_at > self._context.now:  # our clock has been set back
                player.confirmed_at = None

    def review(self, excused: Collection[int], elapsed: float) -> None:
        """A host stops waiting for what the excused seats may hold, as they are to be removed."""
        if self._is_host:
            self.is_caught_up |= set(self._referee.dealer.seats) <= {*self._heard_from, *excused}
        if self._has_moved and self.is_caught_up:
            self._old_lease_ends = self._old_lease_ends or self._context.now + LEASE_SECONDS
            self._has_moved = not self._context.has_passed(self._old_lease_ends)
        for peer, player in self._players.items():
            if player.needs_telling and (self.is_caught_up or not self._is_host):
                player.needs_telling = False
                self._context.send(peer, CaughtUp(self._match, elapsed))
        for peer, (sent, is_asking) in self._watchers.items():
            frames = batches(self._match, self._replica.entries, sent)
            if is_asking and (batch := next(frames, None)):
                self._watchers[peer] = sent + len(batch.entries), False
                self._context.send(peer, batch)
        if self._witnesses() and not self._only_watches:
            self._probe()

    def send(self, message: Message, but_not_to: Peer | None = None) -> None:
        """To the players that are level. The others will get it as they catch up."""
        for peer, player in self._players.items():
            if player.is_level and peer is not but_not_to:
                self._context.send(peer, message)

    def finish(self, records: Sequence[LogRecord], is_kept: bool) -> None:
        """As host, give all who follow the match the rest of it."""
        sent = {peer: count for peer, (count, _) in self._watchers.items()}
        sent |= {peer: len(records) for peer, player in self._players.items() if player.is_level}
        for peer, start in sent.items():
            send_rest_of_log(self._context, peer, self._match, records, start, is_kept)

    def _send_chain(self, peer: Peer, start: int) -> None:
        for batch in batches(self._match, self._replica.entries, start):
            self._context.send(peer, batch)

    def _is_witness(self, player: _Player) -> bool:
        return not self._is_host or player.seat in self._witnesses()

    def _witnesses(self) -> set[int]:
        """The seats whose answer shows that no other machine has taken this one's place."""
        header, me = self._agreement.header, self._context.me.key
        if header.local:
            return set()
        if not self._is_host:
            return {0}
        own = {n for n, seat in enumerate(header.seats, 1) if me in (seat.key, seat.held_by)}
        return set(self._referee.dealer.seats) - own

    def _probe(self) -> None:
        context, position = self._context, self._referee.position
        is_urgent = self.is_exit_in_doubt and self._probed_position < position
        if is_urgent or not 0 < self._probe_at - context.now <= 2 * PROBE_SECONDS:
            self._probe_at, self._probed_position = context.now + PROBE_SECONDS, position
            for peer, player in self._players.items():
                if not (self._is_host and peer.is_local):
                    context.send(peer, Probe(self._match, context.now, position * player.is_level))
        if self._players:
            context.has_passed(self._probe_at)


def send_rest_of_log(
    context: Context,
    peer: Peer,
    match: bytes,
    records: Sequence[LogRecord],
    start: int,
    is_kept: bool = True,
) -> None:
    """Send a match that the host has stopped playing, from the record at `start`."""
    for batch in batches(match, entries_in(records), start):
        context.send(peer, batch)
    if records and (note := note_in(records[-1])):
        context.send(peer, Resign(match, note))
    context.send(peer, MatchOver(match, is_kept))


def entries_in(records: Sequence[LogRecord]) -> list[Signed]:
    """What peers are sent of these records. Evidence goes as an entry, for them to refuse too."""
    return [each.signed for each in records if each.kind in (RecordKind.ENTRY, RecordKind.EVIDENCE)]


def batches(match: bytes, entries: Sequence[Signed], start: int = 0) -> Iterator[Append]:
    """The entries from `start` on, in as few frames as will hold them."""
    size = 0
    for index in range(start, len(entries)):
        weight = len(entries[index].body) + _ENTRY_OVERHEAD
        if size and size + weight > PIECE_BYTES:
            yield Append(match, tuple(entries[start:index]))
            start, size = index, 0
        size += weight
    if size:
        yield Append(match, tuple(entries[start:]))
