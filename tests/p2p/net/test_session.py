"""Sessions over links in memory, on a fake clock."""

import pytest
from twisted.internet.defer import Deferred, execute
from twisted.internet.task import Clock

from engine.moves import Move
from p2p.entries import MoveStep, Signed
from p2p.net.link import LocalLink
from p2p.net.messages import Append
from p2p.net.party import GuestParty, Wish
from p2p.net.session import PATIENCE_SECONDS, Choice, Session, Stopped
from replays.audit import audit
from tests.p2p.tables import Peers


class Seat:
    def __init__(self, peers, number, link, clock):
        self.peers, self.number, self.link = peers, number, link
        self.prompt, self.outcome, self.full_disk = None, "playing", False
        game, setup = peers.agreement.game, peers.agreement.setup
        self.party = GuestParty(peers.identities[number], game, setup, [link])
        self.session = Session(peers.replicas[number], self.party, self, self.show, clock, execute)

    def start(self):
        running = Deferred.fromCoroutine(self.session.run())
        running.addBoth(lambda end: setattr(self, "outcome", end.value if end else "done"))

    def append(self, records):
        if self.full_disk:
            raise OSError("No space left on device")
        self.peers.records[self.number] += records

    def show(self, update):
        self.prompt = update.prompt

    def choose(self, move):
        self.party.post(Choice(self.prompt.number, move))

    def go_silent(self):
        self.link.send = lambda message: None

    @property
    def audit(self):
        return audit(self.peers.log(self.number))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def seats(clock):
    """The seat whose move it is, and then the other."""
    peers = Peers(frags=1)
    both = [Seat(peers, number, link, clock) for number, link in enumerate(LocalLink.pair(), 1)]
    for seat in both:
        seat.link.name = "Peer"
        seat.start()
    return sorted(both, key=lambda seat: seat.prompt is None)


def test_a_match_runs_to_a_signed_result(seats, clock):
    peers = seats[0].peers
    while due := [seat for seat in seats if seat.prompt and seat.outcome == "playing"]:
        due[0].choose(peers.bot(peers.agreement.game, due[0].prompt, peers.chance))
    assert [seat.outcome for seat in seats] == ["done", "done"]
    assert peers.log(1) == peers.log(2)
    assert (seats[0].audit.verdict, clock.getDelayedCalls()) == ("complete", [])


@pytest.mark.parametrize("quitter", [0, 1])
def test_resigning_in_or_out_of_turn_completes_the_match(seats, quitter):
    seats[quitter].party.post(Wish.RESIGN)
    for seat in seats:
        assert (seat.outcome, seat.audit.verdict) == ("done", "complete")
        assert seat.audit.winners == (seats[1 - quitter].number,)


@pytest.mark.parametrize("quitter", [0, 1])
def test_resigning_to_a_silent_peer_ends_after_a_short_wait(seats, clock, quitter):
    seats[1 - quitter].go_silent()
    seats[quitter].party.post(Wish.RESIGN)
    assert seats[quitter].outcome == "playing"
    clock.advance(PATIENCE_SECONDS)
    assert (seats[quitter].outcome, seats[quitter].audit.verdict) == ("done", "decided")
    assert seats[quitter].audit.winners == (seats[1 - quitter].number,)


def test_a_player_may_think_for_as_long_as_they_like(seats, clock):
    clock.advance(10**6)
    assert [seat.outcome for seat in seats] == ["playing", "playing"]


def test_a_dropped_link_stops_both_at_once_with_sound_logs(seats):
    seats[0].link.close()
    for seat in seats:
        assert isinstance(seat.outcome, Stopped)
        assert "Peer has left" in str(seat.outcome)
        assert (seat.audit.verdict, seat.audit.winners) == ("unfinished", ())


def test_a_cheat_stops_the_match_and_is_named(seats):
    cheat, victim = seats
    illegal = MoveStep("wield", ("Rail Gun",), (), b"", None)
    cheat.link.send(Append(cheat.peers.forge(cheat.number, illegal)))
    assert f"(seat {cheat.number}) cheated" in str(victim.outcome)
    assert (victim.audit.verdict, victim.audit.culprit) == ("cheating", cheat.number)


def test_unsigned_bytes_stop_the_match_and_stay_out_of_the_log(seats):
    seats[0].link.send(Append(Signed(b"junk", bytes(64))))
    assert "was not signed" in str(seats[1].outcome)
    assert seats[1].audit.verdict == "unfinished"


def test_nothing_is_sent_before_it_is_saved(seats):
    mover, other = seats
    before = other.audit.referee.position
    mover.full_disk = True
    mover.choose(Move("attack"))
    assert isinstance(mover.outcome, OSError)
    assert other.audit.referee.position == before


def test_a_late_answer_is_not_taken_for_the_next_prompt(seats):
    mover, other = seats
    late = Choice(mover.prompt.number, Move("end"))
    mover.choose(Move("attack"))
    other.choose(Move("defend"))
    before = mover.audit.referee.position
    mover.party.post(late)
    assert (mover.audit.referee.position, mover.prompt.need.about) == (before, "act")
