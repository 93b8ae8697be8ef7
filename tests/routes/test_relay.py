"""Our client against the stock relay, on loopback."""

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import Deferred, DeferredQueue, gatherResults
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import deferLater
from twisted.protocols.wire import Echo
from wormhole_transit_relay.transit_server import Transit, TransitConnection
from wormhole_transit_relay.usage import create_usage_tracker

from p2p.errors import NetError
from p2p.identity import Identity
from p2p.net import relay, sockets
from p2p.room.messages import Nonce
from p2p.routes.address import Address
from p2p.routes.diagnosis import Cause
from p2p.routes.relay import for_watchers

HOST, *GUESTS = (Identity(bytes([number]) * 32, "Player") for number in range(1, 10))
NETWORK = sockets.Network(reactor)


class Relay(Factory):
    log_requests = False

    def __init__(self):
        self.connections = []
        self.copied = b""
        self.start(0)

    def start(self, port):
        self.transit = Transit(create_usage_tracker(None, None, None), reactor.seconds)
        self.port = reactor.listenTCP(port, self, interface="127.0.0.1")
        self.address = Address("127.0.0.1", self.port.getHost().port, bytes(12))

    def stop(self):
        for connection in self.connections:
            connection.transport.abortConnection()
        return self.port.stopListening()

    def buildProtocol(self, address):
        class Tapped(TransitConnection):
            def dataReceived(self, data):
                self.factory.copied += data
                super().dataReceived(data)

        self.connections.append(connection := Tapped())
        connection.factory = self
        return connection


@pytest.fixture
def server():
    server = Relay()
    yield server
    server.stop()


@pytest.fixture
def host(server):
    links, reports = [], DeferredQueue()
    stop = NETWORK.listen_at_relay(HOST, server.address, links.append, reports.put)
    yield links, reports
    stop()


def dial(guest, *addresses):
    return Deferred.fromCoroutine(NETWORK.dial(guest, addresses, [HOST.key]))


@ensureDeferred
async def test_guests_who_call_at_once_all_get_through(server, host):
    calls = await gatherResults([dial(guest, server.address) for guest in GUESTS])
    for guest, call in zip(GUESTS, calls, strict=True):
        call.send(Nonce(guest.key))
    links, _ = host
    for link in links:
        link.deliver_to((inbox := DeferredQueue()).put)
        assert (await inbox.get()).message == Nonce(link.key)
    assert {link.key for link in links} == {guest.key for guest in GUESTS}
    assert not any(player.key in server.copied for player in (HOST, *GUESTS))


@ensureDeferred
async def test_the_host_tells_of_an_outage_and_a_guest_waits_it_out(server, host):
    _, reports = host
    link = await dial(GUESTS[0], server.address)
    await server.stop()
    await link.when_lost()
    assert await reports.get() is Cause.REFUSED
    again = dial(GUESTS[0], server.address)
    await deferLater(reactor, 0.1, server.start, server.address.port)
    assert (await again).key == HOST.key
    assert await reports.get() is None


@ensureDeferred
async def test_an_idle_waiter_is_replaced(monkeypatch, server, host):
    monkeypatch.setattr(relay, "WAIT_SECONDS", 0.05)
    while len(server.connections) < 6:
        await deferLater(reactor, 0.05)
    assert (await dial(GUESTS[0], server.address)).key == HOST.key
    assert host[1].pending == []


@ensureDeferred
async def test_a_direct_address_spares_the_relay(server):
    port, stop = NETWORK.listen(HOST, "127.0.0.1", 0, lambda link: None)
    link = await dial(GUESTS[0], server.address, Address("127.0.0.1", port))
    assert link.transport.getPeer().port == port
    assert server.connections == []
    link.abort()
    await stop()


@ensureDeferred
async def test_another_channel_does_not_lead_to_the_table(monkeypatch, server, host):
    monkeypatch.setattr(sockets, "CONNECT_SECONDS", 0.5)
    other = for_watchers(server.address)
    with pytest.raises(NetError, match="works, but your friend's table is not there"):
        await dial(GUESTS[0], other)


@pytest.mark.parametrize("protocol", [Echo, Protocol])
@ensureDeferred
async def test_another_service_is_not_taken_for_a_relay(monkeypatch, protocol):
    monkeypatch.setattr(relay, "CHECK_SECONDS", 0.5)
    port = reactor.listenTCP(0, Factory.forProtocol(protocol), interface="127.0.0.1")
    address = Address("127.0.0.1", port.getHost().port)
    assert await relay.check(reactor, address) is Cause.HUNG_UP
    await port.stopListening()
    assert await relay.check(reactor, address) is Cause.REFUSED
