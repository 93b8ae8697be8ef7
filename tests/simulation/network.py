"""A network in memory. The links are the real `FramedLink`, less its TLS."""

from collections import deque

from twisted.internet.task import deferLater

from p2p.errors import NetError
from p2p.net.framing import FramedLink
from p2p.net.sockets import CONNECT_SECONDS, Network


class Internet:
    def __init__(self, world):
        self.world = world
        self.latency = 0.02
        self.listeners = {}
        self.offline = set()
        """The people whose machines nothing reaches."""
        self.transports = []
        self.on_send = lambda transport, frame: None

    def connections(self, person):
        self.transports = [each for each in self.transports if each.is_open]
        return [each for each in self.transports if each.process.owner is person]

    def disconnect(self, person):
        """Nothing passes until they are taken out of `offline`, and neither end is told."""
        self.offline.add(person)
        for connection in self.connections(person):
            connection.cut(noticed=False)


class Transport:
    """One end of a connection. As in TCP, bytes arrive in order, in any pieces, or never."""

    disconnecting = False

    def __init__(self, internet, process, link, key):
        self.process = process
        self.key = key
        """The sender's, which may be that of a bot in the process."""
        self.peer = None
        self.is_open = True
        self.is_silent = False
        self._internet = internet
        self._world = internet.world
        self._link = link
        self._on_the_way = deque()
        self._last_arrival = 0
        internet.transports.append(self)
        process.on_death.append(self._orphan)

    def write(self, data):
        if self.is_open:
            self._internet.on_send(self, data)
            self._world.before_frame(self, data)
        if self.is_open:
            self.transmit(data)

    def transmit(self, data):
        if self._world.chance.random() < 0.1:
            middle = self._world.chance.randrange(1, len(data))
            self._send(data[:middle])
            data = data[middle:]
        self._send(data)

    def hold_up(self, seconds):
        self._last_arrival = max(self._last_arrival, self._world.now + seconds)

    def loseConnection(self):
        self._send(None)

    def abortConnection(self):
        self._drop_some()
        self._send(None)
        self._close()

    def cut(self, noticed):
        self.is_silent = self.peer.is_silent = True
        if noticed:
            self._close()
            self._world.clock.callLater(self._world.chance.uniform(0, 1), self.peer._close)

    def _orphan(self, power_lost):
        if power_lost:
            self.is_silent = True
        elif self.is_open:
            self._drop_some()
            self._send(None)
        self.is_open = False

    def _drop_some(self):
        """A reset may overtake what was sent before it."""
        for _ in range(self._world.chance.randint(0, len(self._on_the_way))):
            self._on_the_way.pop()

    def _send(self, data):
        """None is the end of the stream."""
        if self.is_open:
            now, latency = self._world.now, self._internet.latency
            arrival = max(self._last_arrival, now + self._world.chance.uniform(0.2, 2) * latency)
            self._last_arrival = arrival
            self._on_the_way.append(data)
            self._world.clock.callLater(arrival - now, self._arrive)

    def _arrive(self):
        if self.peer.process.is_asleep:
            self._world.clock.callLater(self.peer.process.wakes_at - self._world.now, self._arrive)
            return
        if not self._on_the_way:
            return
        data, peer = self._on_the_way.popleft(), self.peer
        if self.is_silent:
            return
        if data is None:
            peer._close()
            self._close()
        elif peer.is_open:
            peer._link.dataReceived(data)

    def _close(self):
        if self.is_open:
            self.is_open = False
            self.process.callLater(0, self._link.connectionLost)


class FakeNetwork(Network):
    """One process's sockets. A port alone names a place."""

    def __init__(self, internet, process):
        super().__init__(process)
        self._internet = internet
        self._process = process

    def listen(self, me, interface, port, on_link):
        listeners, entry = self._internet.listeners, (self._process, me.key, on_link)
        if port in listeners:
            raise NetError(f"Port {port} is in use.")

        def stop(power_lost=False):
            if listeners.get(port) is entry:
                del listeners[port]

        if self._process.is_alive:
            listeners[port] = entry
            self._process.on_death.append(stop)
        return port, stop

    async def dial(self, me, addresses, keys):
        internet, process = self._internet, self._process
        await deferLater(process, 3 * internet.latency)
        host, key, on_link = internet.listeners.get(addresses[0].port, (process, None, None))
        if {host.owner, process.owner} & internet.offline or host.is_asleep:
            await deferLater(process, CONNECT_SECONDS)
            raise NetError("Nobody answered.")
        if key is None or (keys and key not in keys):
            raise NetError("The connection was refused.")
        near, far = FramedLink(process), FramedLink(host)
        ours = Transport(internet, process, near, me.key)
        theirs = Transport(internet, host, far, key)
        ours.peer, theirs.peer = theirs, ours
        on_link(far)
        for link, transport, peer_key in ((near, ours, key), (far, theirs, me.key)):
            link.makeConnection(transport)
            link.secure(peer_key)
        return near
