"""The stated limits on what a peer may send, on a fake clock."""

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from p2p.identity import MAX_NAME
from p2p.match.entries import MAX_STEPS, LinkStep, Signed
from p2p.match.referee import Foul
from p2p.net.framing import (
    BEAT_SECONDS,
    MAX_BACKLOG,
    MAX_FRAME,
    MAX_PER_BEAT,
    SILENT_BEATS,
    FramedLink,
)
from p2p.room.inputs import LinkLost
from p2p.room.messages import Append, CaughtUp, Hello, Ping
from p2p.room.sync import batches
from p2p.wire import MAX_BODY, PROTOCOL, encode
from tests.p2p.tables import Peers

MATCH = bytes(32)


class Wire(StringTransport):
    def abortConnection(self):
        self.link.connectionLost()


def open_link(clock=None):
    link, wire = FramedLink(clock or Clock()), Wire()
    wire.link = link
    link.makeConnection(wire)
    return link


def framed(message):
    data = message if isinstance(message, bytes) else encode(message)
    return len(data).to_bytes(4) + data


def fault_after(data):
    link, events = open_link(), []
    link.deliver_to(events.append)
    link.dataReceived(data)
    return next((event.fault for event in events if isinstance(event, LinkLost)), None)


@pytest.mark.parametrize(
    ("allowed", "refused", "fault"),
    [
        (MAX_FRAME.to_bytes(4), (MAX_FRAME + 1).to_bytes(4), "too large"),
        (
            framed(Append(MATCH, (Signed(bytes(MAX_BODY), bytes(64)),))),
            framed(Append(MATCH, (Signed(bytes(MAX_BODY + 1), bytes(64)),))),
            "not a Dealerless message",
        ),
        (
            framed(Hello(PROTOCOL, "🐉" * MAX_NAME)),
            framed(Hello(PROTOCOL, "x" * (MAX_NAME + 1))),
            "not a Dealerless message",
        ),
        (
            framed({"type": "ping", "later": [[1]]}),
            framed(b"\x82\xa4type\xa4ping\xa5later" + b"\x91" * 200_000 + b"\x01"),
            "not a Dealerless message",
        ),
        (
            framed(CaughtUp(MATCH)) * MAX_BACKLOG,
            framed(CaughtUp(MATCH)) * (MAX_BACKLOG + 1),
            "too quickly",
        ),
        (framed(Ping()) * MAX_PER_BEAT, framed(Ping()) * (MAX_PER_BEAT + 1), "too quickly"),
    ],
    ids=["frame", "entry", "name", "nesting", "backlog", "rate"],
)
def test_a_peer_is_cut_off_just_past_each_limit(allowed, refused, fault):
    assert fault_after(allowed) is None
    assert fault in fault_after(refused)


def test_one_peers_flood_does_not_cut_off_another():
    flooder, other, inbox = open_link(), open_link(), []
    for link in (flooder, other):
        link.deliver_to(inbox.append)
    flooder.dataReceived(framed(CaughtUp(MATCH)) * 2 * MAX_BACKLOG)
    other.dataReceived(framed(CaughtUp(MATCH)))
    assert (flooder.is_lost, other.is_lost) == (True, False)


def test_a_silent_link_is_dropped_and_a_quiet_one_is_kept():
    clock = Clock()
    silent, quiet = open_link(clock), open_link(clock)
    quiet.secure(b"key")
    for _ in range(SILENT_BEATS + 1):
        assert not silent.is_lost
        quiet.dataReceived(framed(Ping()))
        clock.advance(BEAT_SECONDS)
    assert (silent.is_lost, quiet.is_lost) == (True, False)
    assert quiet.transport.value() == framed(Ping()) * (SILENT_BEATS + 1)


@pytest.mark.parametrize("size", [0, 200, MAX_BODY // 2, MAX_BODY])
def test_catching_up_never_needs_a_frame_over_the_limit(size):
    entries = [Signed(bytes(size), bytes(64))] * (3 + 2 * MAX_BODY // (size + 64))
    sent = list(batches(MATCH, entries))
    assert [signed for batch in sent for signed in batch.entries] == entries
    assert max(len(encode(batch)) for batch in sent) <= MAX_FRAME


def test_an_entry_of_too_many_steps_is_refused_before_any_is_tried():
    peers = Peers()
    with pytest.raises(Foul, match="malformed"):
        peers.replicas[2].hear(peers.forge(1, *[LinkStep(bytes(32), bytes(32))] * (MAX_STEPS + 1)))
