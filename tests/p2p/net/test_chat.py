"""Table talk among three seats, with the host in the middle."""

import pytest
from msgspec.structs import replace
from twisted.internet.task import Clock

from p2p.net.chat import BURST, CannotSay, Talk
from p2p.net.link import LocalLink
from p2p.net.messages import MAX_CHAT
from p2p.net.party import Party, Terms
from tests.p2p.tables import Peers


class Table:
    def __init__(self, seed=0):
        peers, self.clock = Peers("cardhack2", 3, seed), Clock()
        self.agreement = peers.agreement
        terms = Terms(self.agreement.game, self.agreement.setup)
        self.parties = {n: Party(me, terms, n == 1) for n, me in peers.identities.items()}
        self.heard = {n: [] for n in self.parties}
        self.talks = {n: self.new_talk(n) for n in self.parties}
        self.links = {}
        """By the seat that sends and the seat that receives."""
        for guest in (2, 3):
            for link, (near, far) in zip(LocalLink.pair(), ((1, guest), (guest, 1)), strict=True):
                link.key, self.links[near, far] = peers.identities[far].key, link
                self.parties[near].attach(link)

    def new_talk(self, seat):
        talk = Talk(self.parties[seat], self.clock, lambda *line: self.heard[seat].append(line))
        talk.agreement = self.agreement
        return talk

    def signed(self, seat, text):
        """A line that a guest signed, and that nobody has been sent."""
        link, caught = self.links[seat, 1], []
        link.send = caught.append
        self.talks[seat].say(text)
        del link.send
        return caught[0]


@pytest.fixture
def table():
    return Table()


def test_a_line_reaches_every_seat_once_and_skips_the_queue(table):
    table.talks[2].say("  good\n luck ")
    assert list(table.heard.values()) == [[(2, "good luck")]] * 3
    assert len(table.parties[3].inbox.pending) == 1  # the link's arrival


@pytest.mark.parametrize("change", [{"text": "I resign"}, {"seat": 1}, {"seat": 6}, {"number": 99}])
def test_the_host_cannot_alter_a_line(table, change):
    line = table.signed(2, "hello")
    table.links[1, 3].send(replace(line, **change))
    table.links[1, 3].send(line)
    assert table.heard[3] == [(2, "hello")]


def test_the_host_cannot_put_its_own_words_in_another_mouth(table):
    to_three, caught = table.links[1, 3], []
    to_three.send = caught.append
    table.talks[1].say("I resign")
    del to_three.send
    to_three.send(replace(caught[0], seat=2))
    assert table.heard[3] == []


def test_a_guest_cannot_pass_on_the_line_of_another(table):
    table.links[3, 1].send(table.signed(2, "hello"))
    assert table.heard[1] == []


def test_a_line_cannot_be_replayed_or_put_after_a_later_one(table):
    first, second = table.signed(2, "yes"), table.signed(2, "no")
    for line in (second, second, first):
        table.links[1, 3].send(line)
    assert table.heard[3] == [(2, "no")]


def test_a_line_from_another_match_is_dropped(table):
    line = Table(seed=1).signed(2, "hello")
    for each in (line, replace(line, match=table.agreement.match)):
        table.links[1, 3].send(each)
    assert table.heard[3] == []


def test_a_seat_is_still_heard_after_a_restart(table):
    table.talks[2].say("one")
    table.clock.advance(1)
    table.new_talk(2).say("two")
    assert table.heard[3] == [(2, "one"), (2, "two")]


def test_a_burst_is_allowed_and_then_one_line_a_second(table):
    for _ in range(BURST):
        table.talks[2].say("hi")
    for _ in range(3):
        with pytest.raises(CannotSay, match="too much"):
            table.talks[2].say("hi")
        table.clock.advance(1)
        table.talks[2].say("hi")
    assert len(table.heard[3]) == BURST + 3


def test_a_program_that_ignores_the_rate_is_cut_short_and_silences_nobody_else(table):
    table.talks[2]._may_talk = lambda key, burst: True
    for _ in range(100):
        table.talks[2].say("spam")
    table.talks[3].say("hello")
    assert table.heard[1] == [(2, "spam")] * 2 * BURST + [(3, "hello")]


@pytest.mark.parametrize("typed", ["", " \n", "x" * (MAX_CHAT + 1)])
def test_an_empty_or_long_line_is_refused_with_the_limit(table, typed):
    with pytest.raises(CannotSay, match=str(MAX_CHAT)):
        table.talks[2].say(typed)
