"""Sessions over links in memory, on a fake clock."""

from twisted.internet.defer import Deferred, execute
from twisted.internet.task import Clock

from p2p.net.link import LocalLink
from p2p.net.party import Party, Terms
from p2p.net.session import Choice, Session
from p2p.net.vigil import Status
from replays.audit import audit
from tests.p2p.tables import Peers


class Seat:
    def __init__(self, peers, number, is_host):
        self.peers, self.number = peers, number
        self.prompt, self.outcome, self.full_disk, self.state = None, "playing", False, Status()
        terms = Terms(peers.agreement.game, peers.agreement.setup)
        self.party = Party(peers.identities[number], terms, is_host)

    def start(self, clock, **settings):
        replica = self.peers.replicas[self.number]
        session = Session(replica, self.party, self, self, clock, execute, **settings)
        running = Deferred.fromCoroutine(session.run())
        running.addBoth(lambda end: setattr(self, "outcome", end.value if end else "done"))

    def append(self, records):
        if self.full_disk:
            raise OSError("No space left on device")
        self.peers.records[self.number] += records

    def show(self, update):
        self.prompt = update.prompt

    def status(self, status):
        self.state = status

    def logged(self, records):
        pass

    def choose(self, move):
        self.party.post(Choice(self.prompt.number, move))

    @property
    def link(self):
        return self.party.links[0]

    def go_silent(self):
        self.link.send = lambda message: None

    @property
    def audit(self):
        return audit(self.peers.log(self.number))


class Room:
    """A table whose host is seat 1."""

    def __init__(self, *args, wait=None, **options):
        self.peers, self.clock = Peers(*args, **options), Clock()
        self.seats = {n: Seat(self.peers, n, n == 1) for n in self.peers.replicas}
        for guest in list(self.seats)[1:]:
            self.connect(guest)
        for seat in self.seats.values():
            seat.start(self.clock, wait=wait.get(seat.number) if isinstance(wait, dict) else wait)

    def connect(self, guest, host=1):
        for link, near, far in zip(LocalLink.pair(), (host, guest), (guest, host), strict=True):
            link.key, link.name = self.peers.identities[far].key, self.peers.identities[far].name
            self.seats[near].party.attach(link)

    def kill(self, number):
        seat = self.seats[number]
        seat.party.post(SystemError("killed"))
        seat.prompt = None
        for link in list(seat.party.links):
            link.close()

    def resume(self, number, is_host=False, lost=0):
        """Start a seat again from its log, less the last `lost` entries."""
        peers, records = self.peers, self.peers.records[number]
        del records[len(records) - lost :]
        peers.replicas[number] = peers.restarted(number)
        self.seats[number] = Seat(peers, number, is_host)
        self.seats[number].start(self.clock, resumed=True)

    @property
    def mover(self):
        playing = (seat for seat in self.seats.values() if seat.outcome == "playing")
        return next((seat for seat in playing if seat.prompt), None)

    def play_until(self, stop=lambda mover: False):
        peers = self.peers
        while (mover := self.mover) and not stop(mover):
            mover.choose(peers.bot(peers.agreement.game, mover.prompt, peers.chance))
