"""A host's spectators, some of whom are slow, greedy or gone."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from p2p.match.entries import LogRecord, RecordKind, Signed
from p2p.match.header import read_header
from p2p.net.audience import FAREWELL_SECONDS, Audience
from p2p.net.framing import MAX_FRAME
from p2p.net.link import LocalLink
from p2p.net.messages import CallOff, Records, Seen, Start
from p2p.wire import encode
from tests.p2p.net.seats import Room
from tests.p2p.tables import Peers

MATCH, SEQUEL = (Peers(seed=seed).agreement for seed in (0, 1))
RECORDS = [LogRecord(RecordKind.ENTRY, Signed(bytes([n]) * 50_000, bytes(64))) for n in range(20)]


class Spectator:
    """It is its own inbox. A keen one answers at once."""

    def __init__(self, audience, name, is_keen):
        self.messages, self.records, self.is_keen, self.match = [], {}, is_keen, None
        near, self.link = LocalLink.pair()
        near.key, near.name = name.encode(), name
        self.link.deliver_to(self)
        audience.admit(near)

    def put(self, item):
        self.messages.append(message := item[1])
        if isinstance(message, Start):
            self.match = read_header(message.header).match
            self.records[self.match] = []
        elif isinstance(message, Records):
            self.records[self.match] += message.records
        if self.is_keen:
            self.ask()

    def ask(self, count=None):
        self.link.send(Seen(self.match, len(self.records[self.match]) if count is None else count))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def audience(clock):
    return Audience(clock, lambda: None, room=2)


def test_a_match_ends_with_no_time_passing_while_a_spectator_never_answers(audience):
    slow, keen = Spectator(audience, "Slow", False), Spectator(audience, "Keen", True)
    room = Room(frags=1)
    audience.begin(room.peers.agreement, room.peers.records[1])
    room.seats[1].logged = audience.extend
    room.play_until()
    assert ([seat.outcome for seat in room.seats.values()], room.clock.seconds()) == (
        ["done"] * 2,
        0,
    )
    assert keen.records[keen.match] == room.peers.records[1]
    assert slow.messages == [Start(room.peers.agreement.signed)]


def test_a_slow_spectator_gets_one_frame_for_each_request_and_misses_nothing(audience):
    slow = Spectator(audience, "Slow", False)
    for agreement in (MATCH, SEQUEL):
        audience.begin(agreement)
        audience.extend(RECORDS)
    while slow.records.get(SEQUEL.match) != RECORDS:
        before = len(slow.messages)
        slow.ask()
        assert len(slow.messages) == before + 1
    assert slow.records[MATCH.match] == RECORDS
    assert max(len(encode(message)) for message in slow.messages) <= MAX_FRAME


def test_asking_again_from_the_start_sends_nothing_twice(audience):
    greedy = Spectator(audience, "Greedy", False)
    audience.begin(MATCH, RECORDS)
    for _ in range(100):
        greedy.ask(0)
    assert greedy.records[MATCH.match] == RECORDS


def test_a_spectator_that_comes_back_goes_on_from_what_it_has(audience):
    audience.begin(MATCH, RECORDS)
    old, new = Spectator(audience, "Ann", False), Spectator(audience, "Ann", False)
    new.ask(18)
    assert (bool(old.link.lost), new.records[MATCH.match]) == (True, RECORDS[18:])
    assert audience.names == {b"Ann": "Ann"}


@pytest.mark.parametrize(("is_keen", "seconds"), [(True, 0), (False, FAREWELL_SECONDS)])
def test_a_closing_table_waits_only_briefly_for_a_spectator(audience, clock, is_keen, seconds):
    spectator, closed = Spectator(audience, "Ann", is_keen), []
    audience.begin(MATCH, RECORDS)
    Deferred.fromCoroutine(audience.close()).addCallback(lambda _: closed.append(clock.seconds()))
    clock.pump([1] * 2 * FAREWELL_SECONDS)
    assert (closed, bool(spectator.link.lost)) == ([seconds], True)


def test_a_spectator_that_is_turned_away_is_told_and_makes_room_for_another(audience):
    ann, _ = Spectator(audience, "Ann", False), Spectator(audience, "Bob", False)
    assert not audience.has_room_for(b"Cat")
    audience.refuse(b"Ann")
    assert isinstance(ann.messages[0], CallOff)
    assert (audience.has_room_for(b"Ann"), audience.has_room_for(b"Cat")) == (False, True)
