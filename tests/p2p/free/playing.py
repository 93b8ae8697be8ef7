"""A free table of replicas wired to each other with no network."""

from engine.free.cards import Deck, Face, pack_deck
from engine.free.table import hand_of
from engine.table import Knowledge
from p2p.match.entries import Intent
from tests.p2p.tables import Peers

DECK = Deck(tuple(Face(f"Card {letter}") for letter in "ABCDEFGHIJKLMNOP"))


class FreePeers(Peers):
    """Lines start with their seat. `mute` seats hear all, but send nothing outside the chain."""

    def __init__(self, *lines, seats=3, **options):
        super().__init__("free", seats, **{"cards": pack_deck(DECK), "hand": 0} | options)
        self.game = self.agreement.game
        self.mute = set()
        self.settle()
        self.do(*lines)

    @property
    def table(self):
        return self.referee.table

    @property
    def story(self):
        seat = min(self.replicas.keys() - self.away)
        events = (event for update in self.updates[seat] for event in update.events)
        return [text for event in events if (text := self.game.narrate(event, {}, Knowledge()))]

    def latest(self, seat):
        self.updates[seat].append(update := self.replicas[seat].take_update())
        return update

    def view(self, seat):
        update = self.latest(seat)
        return self.game.view(update.table, update.known, [seat])

    def hand(self, owner, seen_by=None):
        return [card["name"] for card in self.view(seen_by or owner)["seats"][owner - 1]["hand"]]

    def handles(self, seat):
        return [piece.card for piece in self.table.at(hand_of(seat))]

    def submit(self, line):
        """The seat's player makes a move, which has yet to reach anyone."""
        seat = int(line[0])
        self.replicas[seat].choose(0, self.game.read(line[2:], self.latest(seat).prompt))

    def intent(self, line):
        """Signed by a seat that is not the orderer, and not sent."""
        self.submit(line)
        (replica := self.replicas[int(line[0])]).speak()
        return replica.for_orderer()[-1]

    def do(self, *lines):
        for line in lines:
            self.submit(line)
            self.settle()
        return self

    def hop(self):
        """Each seat says what it can, once. Says whether anything was said."""
        start = self.referee.position
        here = [replica for seat, replica in self.replicas.items() if seat not in self.away]
        orderer = self.replicas[self.referee.dealer.orderer]
        before = orderer.for_orderer()
        for replica in here:
            replica.speak()
            self.spread(replica)
            for item in replica.for_orderer() * (replica.seat not in self.mute):
                (orderer.hear_intent if isinstance(item, Intent) else orderer.hear_switches)(item)
        orderer.stop_collecting(self.replicas.keys() - self.away - self.mute)
        if orderer.seat not in self.away:
            orderer.speak()
            self.spread(orderer)
        return self.referee.position > start or orderer.for_orderer() != before

    def settle(self):
        while self.hop():
            pass
        return self

    def resign(self, seat):
        note = self.replicas[seat].resign()
        self.replicas[self.referee.dealer.orderer].hear_resignation(note)
        return self.settle()
