"""Getting intents and key switches to the seat that orders a free table's actions."""

from collections.abc import Collection

from p2p.match.entries import Intent, Switches
from p2p.match.free_replica import FreeReplica
from p2p.room.absence import AbsenceTracker
from p2p.room.context import Context
from p2p.room.inputs import Peer
from p2p.room.messages import ForOrderer
from p2p.room.sync import ChainSync

COLLECT_SECONDS = 3
"""After which a seat whose key switch has not come is due to sign it into the log itself."""


class IntentRelay:
    """A guest sends them to the host, which passes them on if the orderer is another guest.

    Whatever the chain still lacks is sent again on each new link.
    """

    def __init__(
        self, context: Context, replica: FreeReplica, sync: ChainSync, absence: AbsenceTracker
    ) -> None:
        self._context = context
        self._replica = replica
        self._sync = sync
        self._absence = absence
        self._peer: Peer | None = None
        self._sent: set[Intent | Switches] = set()

    def hear(self, seat: int | None, message: ForOrderer) -> None:
        """`seat` is the sender's, or None from the host, who may speak for any."""
        if isinstance(item := message.item, Intent):
            self._replica.hear_intent(item)
        elif seat in (None, item.seat):
            self._replica.hear_switches(item)

    def review(self, voted: Collection[int]) -> None:
        """Stop waiting for those who are absent. `voted` would play on without them."""
        replica, absence = self._replica, self._absence
        seats = {*replica.referee.dealer.seats}
        if replica.collecting and replica.seat == replica.orderer:
            is_late = absence.has_lasted(COLLECT_SECONDS)
            replica.stop_collecting(() if is_late else seats - {*absence.absent})
        rest = seats - {*absence.unwanted}
        is_agreed = replica.referee.can_remove(absence.unwanted) and rest <= {*voted}
        if is_agreed and replica.seat == min(rest) and replica.orderer in rest:
            replica.call(absence.unwanted[0])

    def send(self) -> None:
        replica = self._replica
        peer = None if replica.seat == replica.orderer else self._sync.route_to(replica.orderer)
        sent = self._sent if peer is self._peer else set()
        items = replica.for_orderer()
        for item in items:
            if peer and item not in sent:
                self._context.send(peer, ForOrderer(replica.referee.agreement.match, item))
        self._peer, self._sent = peer, {*items}
