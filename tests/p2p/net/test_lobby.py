"""The door of a table, over real TLS on loopback."""

import socket
import ssl
from ipaddress import ip_address
from unittest.mock import Mock

import pytest
import pytest_twisted
from msgspec.structs import replace
from twisted.internet import reactor
from twisted.internet.defer import Deferred, gatherResults, succeed
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.threads import deferToThread

from engine.registry import find_game
from p2p.errors import NetError
from p2p.match.header import sign_header
from p2p.net import guest, lobby, muster, sockets
from p2p.net.audience import Audience
from p2p.net.framing import MAX_BACKLOG, MAX_FRAME, STRANGERS_FRAME
from p2p.net.link import Lost
from p2p.net.messages import CareerPart, Hello, Nonce, Ready, Refusal
from p2p.net.muster import Muster, Play
from p2p.net.party import Party, Terms, Wish
from p2p.phrase import commit
from p2p.routes.address import Address
from p2p.routes.invite import Invite
from p2p.wire import PROTOCOL, encode
from tests.p2p.tables import identity

FPS = find_game("fps")
ANN, BOB, CAT = map(identity, ("Ann", "Bob", "Cat"))
twisted = pytest_twisted.ensureDeferred


class Table:
    def __init__(self, host="127.0.0.1", approve=lambda knock: succeed(True)):
        self.notices, self.knocks, self.links = [], [], []

        def ask(knock):
            self.knocks.append(knock)
            return approve(knock)

        def knock(link):
            self.links.append(link)
            self.lobby.knock(link)

        self.party, secret = Party(ANN, Terms(FPS, FPS.set_up(2, {})), is_host=True), b"s" * 16
        audience = Audience(reactor, lambda: None)
        self.lobby = lobby.Lobby(reactor, self.party, audience, secret, ask, self.notices.append)
        self.port = sockets.listen(reactor, ANN, ip_address(host), 0, knock)
        self.address = Address(host, self.port.getHost().port)
        self.invite = Invite(ANN.key, secret, (self.address,))

    async def close(self):
        await self.port.stopListening()
        for link in self.links:
            link.abort()
        await gatherResults([link.when_lost() for link in self.links])

    def dial(self, who=BOB):
        return sockets.dial(reactor, who, [self.address], [ANN.key])


@pytest_twisted.async_yield_fixture()
async def open_table():
    tables = []
    yield lambda *args, **kwargs: tables.append(Table(*args, **kwargs)) or tables[-1]
    for table in tables:
        await table.close()


def join(target, who=BOB, phrases=None):
    return guest.join(
        sockets.Network(reactor), who, target, [].append if phrases is None else phrases.append
    )


async def refused(joining, why):
    with pytest.raises(NetError, match=why):
        await joining


class NoHero:
    def notice(self, text):
        pass

    async def claim(self, setup, nonce):
        return None


def get_ready(party):
    party.post(Play({}))
    return Deferred.fromCoroutine(Muster(party, NoHero(), reactor).gather())


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
@twisted
async def test_an_invite_seats_its_holder_over_tls_1_3(open_table, host):
    table = open_table(host)
    seated = await join(table.invite)
    assert seated.links[0].transport.getHandle().get_protocol_version_name() == "TLSv1.3"
    one, two = await gatherResults([get_ready(table.party), get_ready(seated)])
    assert one.match == two.match
    assert [seat.key for seat in one.header.seats] == [ANN.key, BOB.key]
    assert table.knocks == []


@twisted
async def test_the_first_address_that_answers_is_used(open_table):
    table = open_table()
    addresses = (Address("127.0.0.1", unused_port()), table.address, table.address)
    assert (await join(table.invite._replace(addresses=addresses))).links[0].key == ANN.key


@twisted
async def test_a_join_by_address_shows_both_sides_one_phrase(open_table):
    table, phrases = open_table(), []
    await join(Address("localhost", table.address.port), phrases=phrases)
    assert [tuple(each) for each in table.knocks] == [("Bob", BOB.key, *phrases, False)]


@twisted
async def test_a_guest_awaiting_approval_holds_no_seat(open_table):
    asked, decision = Deferred(), Deferred()
    table = open_table(approve=lambda knock: asked.callback(None) or decision)
    waiting = Deferred.fromCoroutine(join(table.address, CAT))
    await asked
    await join(table.invite)
    decision.callback(True)
    await refused(waiting, "full")


@twisted
async def test_each_refusal_has_its_own_sentence_and_leaves_the_seat_free(open_table):
    table = open_table(approve=lambda knock: succeed(False))
    await refused(join(table.address), "did not let you in")
    await refused(join(table.invite._replace(secret=bytes(16))), "for another table")
    await refused(join(table.invite._replace(key=CAT.key)), "another key")
    await refused(join(table.invite, ANN), "DEALERLESS_HOME")
    await refused(join(Address("127.0.0.1", unused_port())), "No table is open")
    await join(table.invite)
    await refused(join(table.invite, CAT), "full")
    await refused(join(table.address, CAT), "full")


@twisted
async def test_other_rules_or_another_protocol_are_explained_on_both_sides(open_table, monkeypatch):
    table = open_table()
    monkeypatch.setattr(guest, "ALL_VERSIONS", [])
    await refused(join(table.invite), "version 1 of the rules")
    monkeypatch.setattr(guest, "PROTOCOL", PROTOCOL + 1)
    await refused(join(table.invite), "The host needs a newer version")
    assert ["of the rules" in table.notices[0], "of Dealerless" in table.notices[1]] == [True] * 2


@twisted
async def test_a_hello_from_a_later_protocol_is_answered_whatever_else_it_holds(open_table):
    link = await open_table().dial()
    link.sendString(encode({"type": "hello", "protocol": 9, "rules": {"new": "shape"}, "name": 5}))
    assert await link.next_message() == Refusal("protocol", PROTOCOL, "fps", 1)


@twisted
async def test_a_nonce_other_than_the_committed_one_gets_no_phrase(open_table):
    table = open_table()
    link = await table.dial()
    link.send(Hello(PROTOCOL, "Bob", (("fps", 1),), None, bytes(32)))
    await link.expect(Nonce)
    link.send(Nonce(bytes(32)))
    assert (await link.expect(Refusal)).reason == "declined"
    assert table.knocks == []


@twisted
async def test_guesses_at_the_phrase_run_out_but_the_invite_still_works(open_table, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_PHRASES", 1)
    table = open_table(approve=lambda knock: succeed(False))
    for _ in range(2):
        await refused(join(table.address), "did not let you in")
    assert len(table.knocks) == 1
    await join(table.invite)


@pytest.mark.parametrize(
    "frames",
    [b"\x00\x00\x00\x01\xc1", (MAX_FRAME + 1).to_bytes(4), b"GET / HTTP/1.1\r\n\r\n"],
    ids=["junk", "huge", "http"],
)
@twisted
async def test_a_bad_frame_is_cut_off_and_the_table_carries_on(open_table, frames):
    table = open_table()
    link = await table.dial(CAT)
    link.transport.write(frames)
    assert isinstance(await link.next_message(), Lost)
    await join(table.invite)


@twisted
async def test_a_flood_is_cut_off(open_table):
    table = open_table()
    seated = await join(table.invite)
    for _ in range(MAX_BACKLOG + 1):
        seated.send(Ready(bytes(32), {}))
    (link,) = table.party.links
    await link.when_lost()
    assert "too quickly" in link.lost.fault


@pytest.mark.parametrize(
    "flood", [[Nonce(bytes(32))] * 5, [CareerPart(bytes(32), 1, bytes(STRANGERS_FRAME), True)]]
)
@twisted
async def test_a_stranger_who_awaits_approval_cannot_fill_the_hosts_memory(open_table, flood):
    asked = Deferred()
    table = open_table(approve=lambda knock: asked.callback(None) or Deferred())
    link, nonce = await table.dial(), bytes(32)
    link.send(Hello(PROTOCOL, "Bob", (("fps", 1),), None, commit(BOB.key, nonce)))
    link.send(Nonce(nonce))
    await asked
    for message in flood:
        link.send(message)
    await table.links[0].when_lost()
    assert "too" in table.links[0].lost.fault


@twisted
async def test_a_guest_who_keeps_changing_its_mind_is_cut_off(open_table):
    table = open_table()
    gathering = Deferred.fromCoroutine(Muster(table.party, Mock(), reactor).gather())
    seated = await join(table.invite)
    for _ in range(muster.MAX_WISHES + 1):
        seated.send(Ready(bytes(32), {}))
    await table.links[0].when_lost()
    assert "too quickly" in table.links[0].lost.fault
    table.party.post(Wish.LEAVE)
    assert await gathering is None


@twisted
async def test_idlers_time_out_and_cannot_block_the_door(open_table, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_WAITING", 2)
    table = open_table()
    idlers = [await table.dial(CAT) for _ in range(3)]
    await idlers[0].when_lost()
    await join(table.invite)
    monkeypatch.setattr(lobby, "GREETING_SECONDS", 0.2)
    with socket.create_connection(table.address[:2]) as silent, pytest.raises(ConnectionResetError):
        await deferToThread(silent.recv, 1)


@twisted
async def test_tls_1_2_is_refused(open_table):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with (
        socket.create_connection(open_table().address[:2]) as plain,
        pytest.raises(ssl.SSLError) as no,
    ):
        await deferToThread(context.wrap_socket, plain)
    assert "PROTOCOL_VERSION" in no.value.reason


@twisted
async def test_what_is_not_a_table_and_what_never_answers_are_told_apart(monkeypatch):
    class Chatty(Protocol):
        def connectionMade(self):
            self.transport.write(b"220 mail ready\r\n")

    for protocol, seconds, why in [
        (Chatty, 10, "not a Dealerless"),
        (Protocol, 0.3, "Nobody answered"),
    ]:
        monkeypatch.setattr(sockets, "CONNECT_SECONDS", seconds)
        port = reactor.listenTCP(0, Factory.forProtocol(protocol), interface="127.0.0.1")
        await refused(join(Address("127.0.0.1", port.getHost().port)), why)
        await port.stopListening()


@twisted
async def test_an_unknown_name(monkeypatch):
    def unknown(*args):
        raise socket.gaierror

    monkeypatch.setattr(reactor.nameResolver, "_getaddrinfo", unknown)
    await refused(join(Address("nowhere.invalid", 1)), "No machine called nowhere.invalid")


@twisted
async def test_a_port_in_use(open_table):
    with pytest.raises(NetError, match="in use"):
        sockets.listen(reactor, BOB, ip_address("127.0.0.1"), open_table().address.port, print)


@pytest.mark.parametrize(
    "change",
    [
        lambda header: replace(header, first=1),
        lambda header: replace(header, options={"frags": 1, "cold-start": False}),
        lambda header: replace(
            header, seats=(header.seats[0], replace(header.seats[1], nonce=bytes(32)))
        ),
    ],
    ids=["picks who starts", "changes an option", "picks the guest's nonce"],
)
@twisted
async def test_a_host_cannot_slip_in_another_header(open_table, monkeypatch, change):
    monkeypatch.setattr(muster, "sign_header", lambda header, me: sign_header(change(header), me))
    table = open_table()
    seated = await join(table.invite)
    proposing = get_ready(table.party)
    await refused(get_ready(seated), "other than the one that it offered")
    await proposing
