"""Getting into a room through the real driver, over TLS on loopback."""

import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address

import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import CancelledError, Deferred, DeferredQueue, maybeDeferred
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.threads import deferToThread

from p2p.errors import NetError
from p2p.net import sockets
from p2p.net.driver import RoomDriver
from p2p.net.framing import MAX_FRAME, STRANGERS_BACKLOG, STRANGERS_FRAME
from p2p.room import admission
from p2p.room.commands import PlayMove
from p2p.room.context import Participant
from p2p.room.guest import GuestRoom
from p2p.room.handshake import commit
from p2p.room.host import MAX_BURST, HostRoom
from p2p.room.inputs import KnockAnswered, LinkLost, PlayersAccepted
from p2p.room.messages import Append, CareerPart, Hello, Nonce, NotReady, Refusal
from p2p.room.outputs import Knock, ShowMatch, ShowNotice, ShowPhrase, ShowUpdate
from p2p.routes.address import Address
from p2p.wire import PROTOCOL, encode
from tests.p2p.room.disk import Disk
from tests.p2p.room.laps import LEFT, laps_registered
from tests.p2p.room.wiring import SECRET, terms
from tests.p2p.tables import identity

ANN, BOB, CAT = map(identity, ("Ann", "Bob", "Cat"))
twisted = pytest_twisted.ensureDeferred


class Program:
    """A room and its driver. It declines a knock, if it answers at all."""

    def __init__(self, me, room, addresses=()):
        self.me, self.addresses, self.links = me, addresses, []
        self.save = Disk(me.key).save
        self.answers_knocks = True
        self._shown = DeferredQueue()
        self.show = self._shown.put
        self.driver = RoomDriver(room, self, reactor, maybeDeferred)
        self.running = Deferred.fromCoroutine(self.driver.run())

    def accept(self, link):
        self.links.append(link)
        self.driver.accept(link)

    async def dial(self, keys):
        self.links.append(await sockets.dial(reactor, self.me, self.addresses, keys))
        return self.links[-1]

    async def ask(self, question):
        if not isinstance(question, Knock):
            return PlayersAccepted(question.attempt)
        self.show(question)
        return KnockAnswered(question.peer, False) if self.answers_knocks else await Deferred()

    async def next(self, kind):
        while not isinstance(output := await self._shown.get(), kind):
            pass
        return output

    async def is_refused(self, why):
        with pytest.raises(NetError, match=why):
            await self.running


class Table:
    """Ann's room, and all the programs that call at it."""

    def __init__(self, interface):
        self.host = Program(ANN, HostRoom(Participant(ANN), terms(), SECRET))
        self.programs = [self.host]
        self.port = sockets.listen(reactor, ANN, ip_address(interface), 0, self.host.accept)
        self.address = Address(interface, self.port.getHost().port)

    def join(self, *addresses, who=BOB, key=ANN.key, secret=SECRET):
        room = GuestRoom(Participant(who), key, secret)
        self.programs.append(Program(who, room, addresses or [self.address]))
        return self.programs[-1]

    def knock(self, *addresses, who=BOB):
        return self.join(*addresses, who=who, key=None, secret=None)

    async def call(self):
        """A link on which nothing has been said, and what arrives on it."""
        link, events = await sockets.dial(reactor, CAT, [self.address], [ANN.key]), DeferredQueue()
        link.deliver_to(events.put)
        return link, events

    async def close(self):
        await self.port.stopListening()
        for program in reversed(self.programs):
            program.running.cancel()
            with suppress(CancelledError, NetError):
                await program.running


@pytest_twisted.async_yield_fixture()
async def table(request):
    with laps_registered():
        table = Table(getattr(request, "param", "127.0.0.1"))
        yield table
        await table.close()


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return Address("127.0.0.1", probe.getsockname()[1])


@pytest.mark.parametrize("table", ["127.0.0.1", "::1"], indirect=True)
@twisted
async def test_an_invite_seats_its_holder_over_tls_1_3(table):
    bob = table.join()
    one, two = await table.host.next(ShowMatch | Knock), await bob.next(ShowMatch)
    assert one.agreement.match == two.agreement.match
    assert [seat.key for seat in one.agreement.header.seats] == [ANN.key, BOB.key]
    assert bob.links[0].transport.getHandle().get_protocol_version_name() == "TLSv1.3"


@twisted
async def test_the_first_address_that_answers_is_used(table):
    bob = table.join(closed_port(), table.address, table.address)
    assert (await bob.next(ShowMatch)).seat == 2


@twisted
async def test_a_join_by_name_shows_both_sides_one_phrase(table):
    bob = table.knock(Address("localhost", table.address.port))
    knock, shown = await table.host.next(Knock), await bob.next(ShowPhrase)
    assert (knock.name, knock.peer.key, knock.phrase) == ("Bob", BOB.key, shown.phrase)


@twisted
async def test_each_refusal_has_its_own_sentence_and_leaves_the_seat_free(table):
    await table.knock().is_refused("did not let you in")
    await table.join(secret=bytes(16)).is_refused("for another table")
    await table.join(key=CAT.key).is_refused("another key")
    await table.join(who=ANN).is_refused("DEALERLESS_HOME")
    await table.knock(closed_port()).is_refused("No table is open")
    await table.join().next(ShowMatch)
    await table.join(who=CAT).is_refused("full")
    await table.knock(who=CAT).is_refused("full")


@twisted
async def test_a_hello_from_a_later_protocol_is_answered_whatever_else_it_holds(table):
    link, events = await table.call()
    link.sendString(encode({"type": "hello", "protocol": 9, "rules": {"new": "shape"}, "name": 5}))
    assert (await events.get()).message == Refusal("protocol", PROTOCOL, "laps", 1)


@pytest.mark.parametrize(
    "frames",
    [b"\x00\x00\x00\x01\xc1", (MAX_FRAME + 1).to_bytes(4), b"GET / HTTP/1.1\r\n\r\n"],
    ids=["junk", "huge", "http"],
)
@twisted
async def test_a_bad_frame_is_cut_off_and_the_table_carries_on(table, frames):
    link, events = await table.call()
    link.transport.write(frames)
    assert isinstance(await events.get(), LinkLost)
    await table.join().next(ShowMatch)


@twisted
async def test_a_flood_is_cut_off(table):
    bob = table.join()
    await bob.next(ShowMatch)
    for _ in range(2 * MAX_BURST):
        bob.links[0].send(NotReady())
    assert "too quickly" in (await table.host.next(ShowNotice)).notice


@pytest.mark.parametrize(
    "flood",
    [
        [Nonce(bytes(32))] * (STRANGERS_BACKLOG + 1),
        [CareerPart(1, 1, bytes(STRANGERS_FRAME), True)],
    ],
    ids=["many", "large"],
)
@twisted
async def test_a_stranger_who_awaits_approval_cannot_fill_the_hosts_memory(table, flood):
    table.host.answers_knocks = False
    (link, _), nonce = await table.call(), bytes(32)
    link.send(Hello(PROTOCOL, "Cat", (("laps", 1),), None, commit(CAT.key, nonce)))
    link.send(Nonce(nonce))
    hosts_end, kept = (await table.host.next(Knock)).peer, []
    hosts_end.deliver_to(kept.append)  # as if the room were busy
    for message in flood:
        link.send(message)
    await hosts_end.when_lost()
    assert "too" in kept[-1].fault


@twisted
async def test_a_caller_who_never_starts_tls_is_cut_off(table, monkeypatch):
    monkeypatch.setattr(admission, "GREETING_SECONDS", 0.2)
    with socket.create_connection(table.address[:2]) as silent, pytest.raises(ConnectionResetError):
        await deferToThread(silent.recv, 1)


@twisted
async def test_tls_1_2_is_refused(table):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with socket.create_connection(table.address[:2]) as plain, pytest.raises(ssl.SSLError) as no:
        await deferToThread(context.wrap_socket, plain)
    assert "PROTOCOL_VERSION" in no.value.reason


@twisted
async def test_what_is_not_a_table_and_what_never_answers_are_told_apart(table, monkeypatch):
    class Chatty(Protocol):
        def connectionMade(self):
            self.transport.write(b"220 mail ready\r\n")

    for protocol, seconds, why in [
        (Chatty, 10, "not a Dealerless"),
        (Protocol, 0.3, "Nobody answered"),
    ]:
        monkeypatch.setattr(sockets, "CONNECT_SECONDS", seconds)
        port = reactor.listenTCP(0, Factory.forProtocol(protocol), interface="127.0.0.1")
        await table.knock(Address("127.0.0.1", port.getHost().port)).is_refused(why)
        await port.stopListening()


@twisted
async def test_an_unknown_name(table, monkeypatch):
    def unknown(*args):
        raise socket.gaierror

    monkeypatch.setattr(reactor.nameResolver, "_getaddrinfo", unknown)
    await table.knock(Address("nowhere.invalid", 1)).is_refused("No machine called nowhere.invalid")


@twisted
async def test_a_port_in_use(table):
    with pytest.raises(NetError, match="in use"):
        sockets.listen(reactor, BOB, ip_address("127.0.0.1"), table.address.port, print)


@twisted
async def test_nothing_is_sent_before_it_is_saved(table):
    def full_disk(output):
        raise OSError("No space left")

    table.join()
    while not (prompt := (await table.host.next(ShowUpdate)).update.prompt):
        pass
    table.host.save, table.host.links[0].send = full_disk, (sent := []).append
    table.host.driver.post(PlayMove(prompt.number, LEFT))
    with pytest.raises(OSError, match="No space left"):
        await table.host.running
    assert not any(isinstance(message, Append) for message in sent)
