"""Sessions when a seat is cut off, killed, slow or removed."""

import pytest

from p2p.entries import MoveStep
from p2p.net.messages import Append, Vote
from p2p.net.party import Wish
from p2p.net.session import Paused, Stopped
from tests.p2p.net.seats import Room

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
