"""Sessions when a seat is cut off, killed, slow or removed."""

import pytest

from p2p.match.entries import MoveStep, Removal
from p2p.net.messages import Append, Presence, Vote
from p2p.net.party import Wish
from p2p.net.session import Paused, Stopped
from p2p.net.vigil import Status
from replays.audit import compare
from tests.p2p.net.seats import Room
from tests.p2p.tables import steps_of

SHORT = {"game": "cardhack1", "seats": 3, "challenges": 3}


def at_move_of(number, **table):
    room = Room(**(table or SHORT))
    room.play_until(lambda mover: mover.number == number and room.peers.referee.position > 10)
    assert room.mover.number == number
    return room


def assert_finished(room, *numbers):
    room.play_until()
    assert {room.seats[number].outcome for number in numbers} == {"done"}
    assert len({room.peers.log(number) for number in numbers}) == 1
    assert room.seats[numbers[0]].audit.verdict == "complete"


@pytest.mark.parametrize("lost", [0, 1, 9])
@pytest.mark.parametrize("number", [1, 2])
def test_a_seat_that_comes_back_even_from_an_old_backup_meets_the_same_decision(number, lost):
    room = at_move_of(number)
    prompt, log = room.mover.prompt, room.peers.log(number)
    room.kill(number)
    room.resume(number, is_host=number == 1, lost=lost)
    for guest in (2, 3) if number == 1 else (2,):
        assert room.seats[number].prompt is None
        room.connect(guest)
    assert (room.seats[number].prompt, room.peers.log(number)) == (prompt, log)
    if lost == 9:
        assert_finished(room, 1, 2, 3)


def test_a_restarted_host_signs_nothing_while_any_seat_may_hold_more():
    room = at_move_of(1)
    room.kill(1)
    room.resume(1, is_host=True, lost=9)
    room.seats[1].party.post(Wish.RESIGN)
    room.connect(2)
    assert room.seats[1].state.catching_up
    assert room.peers.log(1) == room.peers.log(3)


def test_every_other_seat_must_agree_to_a_removal():
    room = at_move_of(2)
    room.kill(2)
    room.seats[1].party.post(Wish.REMOVE)
    assert (room.seats[3].state.away, room.seats[3].state.voted) == ((2,), (1,))
    room.seats[3].link.send(Vote((2,), bytes(64)))
    assert room.peers.referee.dealer.removed == []
    room.seats[3].party.post(Wish.REMOVE)
    assert_finished(room, 1, 3)


def test_a_guest_takes_over_and_the_rest_remove_the_host():
    room = at_move_of(1)
    for number in (1, 2):
        room.kill(number)
    room.resume(2, is_host=True)
    room.connect(3, host=2)
    for number in (2, 3):
        room.seats[number].party.post(Wish.REMOVE)
    assert_finished(room, 2, 3)
    assert "removed seat 1" in room.seats[2].audit.reason


def test_a_table_that_was_told_not_to_wait_removes_a_seat_by_itself():
    room = at_move_of(2, **SHORT, wait=30)
    room.kill(2)
    room.clock.advance(29)
    assert room.peers.referee.dealer.removed == []
    room.clock.advance(1)
    assert_finished(room, 1, 3)


@pytest.mark.parametrize("moved_meanwhile", [False, True])
def test_a_removed_seat_that_comes_back_is_told_and_the_rest_play_on(moved_meanwhile):
    room = at_move_of(2)
    late = room.seats[2]
    late.link.close()
    if moved_meanwhile:
        late.choose(late.prompt.moves[0])
    late.prompt = None
    for number in (1, 3):
        room.seats[number].party.post(Wish.REMOVE)
    room.connect(2)
    assert isinstance(late.outcome, Stopped) if moved_meanwhile else late.outcome == "done"
    assert late.audit.ending if moved_meanwhile else late.audit.referee.table.gone == (2,)
    assert_finished(room, 1, 3)


def test_a_seat_that_is_present_can_be_removed_only_once_its_clock_has_run_out():
    room = at_move_of(2, **SHORT, clock=60)
    for seconds, removed in ((59, []), (1, [2])):
        room.clock.advance(seconds)
        for number in (1, 3):
            room.seats[number].party.post(Wish.REMOVE)
        assert room.peers.referee.dealer.removed == removed


def test_two_seats_can_only_pause_or_abandon():
    room = Room("cardrpg", wait=30)
    room.seats[2].link.close()
    assert not room.seats[1].state.can_remove
    room.seats[1].party.post(Wish.ABANDON)
    room.clock.advance(30)
    assert (type(room.seats[1].outcome), type(room.seats[2].outcome)) == (Stopped, Paused)
    assert (room.seats[1].audit.verdict, room.seats[1].audit.winners) == ("unfinished", ())


def test_a_match_cannot_be_abandoned_from_the_table_while_everyone_is_there():
    room = Room("cardrpg")
    room.seats[2].party.post(Wish.ABANDON)
    assert (room.seats[2].outcome, room.seats[2].audit.ending) == ("playing", None)


def test_the_host_passes_on_the_proof_that_a_guest_cheated():
    room = at_move_of(2)
    room.seats[2].link.send(Append((room.peers.forge(2, MoveStep("win", (), (), b"", None)),)))
    for number in (1, 3):
        assert "(seat 2) cheated" in str(room.seats[number].outcome)
        assert room.seats[number].audit.culprit == 2


def test_a_voter_that_waits_less_stays_for_the_votes_of_those_who_wait_longer():
    room = at_move_of(2, **SHORT, wait={1: 100, 3: 10})
    room.kill(2)
    room.clock.pump([1] * 99)
    assert (room.seats[3].outcome, room.peers.referee.dealer.removed) == ("playing", [])
    room.clock.advance(1)
    assert_finished(room, 1, 3)


def test_a_voter_still_goes_if_the_other_voters_do():
    room = at_move_of(2, **SHORT, wait={1: 10})
    room.kill(2)
    room.clock.advance(10)
    room.kill(3)
    room.clock.advance(10)
    assert isinstance(room.seats[1].outcome, Paused)


def test_a_vote_covers_only_the_seats_that_were_absent_when_it_was_given():
    room = at_move_of(2, **SHORT | {"seats": 5})
    room.kill(5)
    for number in (1, 3, 4):
        room.seats[number].party.post(Wish.REMOVE)
    room.seats[2].link.close()
    assert (room.seats[3].state.away, room.seats[3].state.unwanted) == ((2, 5), (5,))
    assert room.peers.referee.dealer.removed == []
    for number in (1, 3, 4):
        room.seats[number].party.post(Wish.REMOVE)
    assert room.peers.referee.dealer.removed == [2, 5]


def test_a_seat_that_has_only_just_gone_gets_its_own_wait():
    room = at_move_of(2, **SHORT | {"seats": 5}, wait={1: 30, 3: 30, 4: 30})
    room.kill(2)
    room.clock.advance(29)
    room.seats[5].link.close()
    room.clock.advance(1)
    assert room.peers.referee.dealer.removed == []
    room.connect(5)
    room.seats[5].party.post(Wish.REMOVE)
    assert room.peers.referee.dealer.removed == [2]


def test_a_vote_lapses_when_its_seat_plays_though_the_host_still_calls_it_away():
    room = at_move_of(2)
    voter, (_, to_voter) = room.seats[3], room.seats[1].party.links
    to_voter.send(Presence(away=(2,), voted=()))
    voter.party.post(Wish.REMOVE)
    assert voter.state.unwanted == (2,)
    honest = to_voter.send
    to_voter.send = lambda message: isinstance(message, Presence) or honest(message)
    room.seats[2].choose(room.seats[2].prompt.moves[0])
    assert (voter.state.away, voter.state.unwanted) == ((2,), ())


@pytest.mark.parametrize("clock", [None, 60])
@pytest.mark.parametrize(("first", "second"), [(1, 3), (3, 1)])
def test_a_vote_lapses_when_its_seat_comes_back(first, second, clock):
    room = at_move_of(2, **SHORT, clock=clock)
    room.seats[2].link.close()
    room.seats[first].party.post(Wish.REMOVE)
    room.connect(2)
    assert {seat.state for seat in room.seats.values()} == {Status()}
    room.seats[2].link.close()
    room.seats[second].party.post(Wish.REMOVE)
    assert room.peers.referee.dealer.removed == []


@pytest.mark.parametrize("way_out", ["removed", "resigned"])
def test_a_seat_that_is_out_cannot_void_the_match(way_out):
    room = at_move_of(2)
    griefer = room.peers.replicas[2]
    rival = room.peers.forge(2, MoveStep("win", (), (), b"", None))
    if way_out == "removed":
        room.seats[2].link.close()
        for number in (1, 3):
            room.seats[number].party.post(Wish.REMOVE)
        room.connect(2)
    else:
        room.seats[2].party.post(Wish.RESIGN)
    assert room.seats[2].outcome == "done"
    for signed in room.peers.entries(1):
        griefer.hear(signed)
    room.seats[2].party.links[-1].send(Append((griefer.sign(b"junk"), rival)))
    assert_finished(room, 1, 3)


def test_a_host_that_has_resigned_still_enters_a_removal_and_a_new_host_takes_it():
    room = at_move_of(1, **SHORT | {"seats": 4})
    room.seats[1].party.post(Wish.RESIGN)
    room.play_until(lambda mover: mover.number == 2)
    room.kill(2)
    for number in (3, 4):
        room.seats[number].party.post(Wish.REMOVE)
    entries = room.peers.entries(1)
    at = next(at for at, each in enumerate(entries) if isinstance(steps_of(each)[0], Removal))
    assert room.peers.restarted(3, entries[:at]).referee.receive(entries[at])
    assert_finished(room, 3, 4)


def test_a_host_whose_removal_nobody_heard_cannot_rejoin_and_is_blamed_for_nothing():
    room = at_move_of(2)
    room.kill(2)
    room.seats[1].party.post(Wish.REMOVE)
    room.seats[1].party.links[0].send = lambda message: None
    room.seats[3].party.post(Wish.REMOVE)
    assert room.peers.replicas[1].referee.dealer.removed == [2]
    for number in (1, 3):
        room.kill(number)
    for number in (3, 2):
        room.resume(number, is_host=number == 3)
    room.connect(2, host=3)
    room.seats[3].party.post(Wish.REMOVE)
    room.seats[2].choose(room.seats[2].prompt.moves[0])
    room.resume(1)
    room.connect(1, host=3)
    assert room.seats[1].state.no_host
    for number in (2, 3):
        room.seats[number].party.post(Wish.REMOVE)
    assert_finished(room, 2, 3)
    chains = [room.seats[number].audit.referee.chain for number in (1, 3)]
    assert (compare(chains).relation, compare(chains).culprit) == ("forked", None)
