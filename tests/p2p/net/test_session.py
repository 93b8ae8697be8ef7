import pytest

from engine.moves import Move
from p2p.match.entries import MoveStep, Signed
from p2p.net.messages import Append
from p2p.net.party import Wish
from p2p.net.session import PATIENCE_SECONDS, Choice, Paused
from tests.p2p.net.seats import Room


@pytest.fixture
def room():
    return Room(frags=1)


@pytest.fixture
def clock(room):
    return room.clock


@pytest.fixture
def seats(room):
    """The seat whose move it is, and then the other."""
    return sorted(room.seats.values(), key=lambda seat: seat.prompt is None)


def test_a_match_runs_to_a_signed_result(room, seats, clock):
    peers = room.peers
    room.play_until()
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


def test_a_dropped_link_is_waited_for_and_leaving_then_only_pauses(seats):
    seats[0].link.close()
    for seat in seats:
        assert (seat.outcome, seat.state.can_abandon) == ("playing", True)
        seat.party.post(Wish.LEAVE)
        assert isinstance(seat.outcome, Paused)
        assert (seat.audit.verdict, seat.audit.ending) == ("unfinished", None)


def test_a_cheat_stops_the_match_and_is_named(seats):
    cheat, victim = seats
    illegal = MoveStep("wield", ("Rail Gun",), (), b"", None)
    cheat.link.send(Append((cheat.peers.forge(cheat.number, illegal),)))
    assert f"(seat {cheat.number}) cheated" in str(victim.outcome)
    assert (victim.audit.verdict, victim.audit.culprit) == ("cheating", cheat.number)


def test_unsigned_bytes_cut_the_link_and_stay_out_of_the_log(seats):
    seats[0].link.send(Append((Signed(b"junk", bytes(64)),)))
    assert "was not signed" in seats[1].state.trouble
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
