"""The peers whose copies of a match have forked from ours, and whether to take one of theirs."""

from p2p.match.entries import Signed
from p2p.match.forks import Branch
from p2p.match.referee import Forked
from p2p.match.replica import Replica
from p2p.room.inputs import Peer
from p2p.room.sync import ChainSync


class PeerBranches:
    """The branch of each peer that has forked. Other peers' entries go to our replica."""

    def __init__(self, replica: Replica, sync: ChainSync, is_host: bool) -> None:
        self._replica = replica
        self._sync = sync
        self._is_host = is_host
        self._branches: dict[Peer, Branch] = {}
        self._senders: dict[int, bytes] = {}
        """By position, the key of the peer that each entry came from, in this run."""

    def __contains__(self, peer: Peer) -> bool:
        return peer in self._branches

    def forget(self, peer: Peer) -> None:
        self._branches.pop(peer, None)

    def hear(self, peer: Peer, signed: Signed) -> None:
        """Raises `Foul` or `Unsound`."""
        replica, referee = self._replica, self._replica.referee
        position = referee.position
        if peer not in self._branches:
            try:
                replica.hear(signed)
                if referee.position > position:
                    self._senders[position] = peer.key
                return
            except Forked as fork:
                signer = referee.agreement.signers[fork.seat]
                if not self._is_host and self._senders.get(fork.position) == peer.key == signer:
                    raise  # it passed on the very entry that its own removal would replace
                self._branches[peer] = Branch(referee.agreement, replica.entries[: fork.position])
                self._sync.mark_forked(peer)
        self._branches[peer].hear(signed)

    def replacement(self) -> Branch | None:
        """A branch that should now replace our log, if any."""
        better = (each for each in self._branches.values() if each.supersedes(self._replica))
        return next(filter(self._is_safe_to_take, better), None)

    def _is_safe_to_take(self, branch: Branch) -> bool:
        """A host first makes sure that no seat which that branch needs has signed on ours."""
        sync, seat = self._sync, self._is_host and branch.needed_due_seat(self._replica)
        if not seat or seat in map(sync.seat_of, self._branches):  # that seat is not on ours
            return True
        return seat in sync.seats_answering and not sync.is_caught_up
