"""One seat on two machines, as after a backup is restored elsewhere. Nobody may sign twice."""

import pytest

from p2p.errors import Left, Paused
from p2p.room.commands import AbandonMatch, Leave, PlayMove, ResignMatch
from p2p.room.guest import LEAVING_SECONDS
from p2p.room.status import PATIENCE_SECONDS
from p2p.room.sync import LEASE_SECONDS
from tests.p2p.room.laps import LEFT, RIGHT
from tests.p2p.room.wiring import assert_finished, at_move_of


def assert_displaced(evening, old):
    assert isinstance(old.problem, Paused)
    assert "another machine" in str(old.problem)
    assert evening.host.log.startswith(old.log)


def test_a_move_at_a_stale_prompt_is_never_signed():
    evening, ann, old = at_move_of(2, seats=2)
    old.sleep()
    evening.wait(60)
    new = old.resume()
    new.move(LEFT)
    old.wake(PlayMove(old.prompt.number, RIGHT))
    evening.wait(2)
    assert_displaced(evening, old)
    assert_finished(evening, ann, new)


def test_a_hosts_move_at_a_stale_prompt_is_never_signed():
    evening, old, bob = at_move_of(1, seats=2)
    old.sleep()
    new = old.resume(as_host=True)
    evening.wait(60)
    new.move(LEFT)
    old.wake(PlayMove(old.prompt.number, RIGHT))
    evening.wait(60)
    assert old.status.catching_up
    assert new.log.startswith(old.log)
    assert_finished(evening, new, bob)


def test_of_two_machines_that_are_awake_the_first_stops_and_says_so():
    evening, ann, old = at_move_of(2, seats=2)
    new = old.resume()
    evening.wait(60)
    assert_displaced(evening, old)
    assert len(new.ends) == 1
    assert_finished(evening, ann, new)


def test_a_second_machine_waits_out_the_lease_of_a_first_that_hears_nothing():
    evening, ann, old = at_move_of(2, seats=2)
    ann.link_to(old).go_silent()
    old.link.close = ann.link_to(old).close = lambda fault=None: None
    new = old.resume()
    evening.wait(LEASE_SECONDS - 0.1)
    assert new.prompt is None
    evening.wait(0.1)
    new.move(LEFT)
    old.move(RIGHT)
    assert ann.log.startswith(old.log)
    assert_finished(evening, ann, new)


def test_a_guest_who_quits_keeps_the_entry_that_crossed_the_goodbye_and_signs_no_answer():
    evening, old, bob = at_move_of(1, seats=2)
    before, length = old.disk.backup(), len(bob.disk.last.records)
    bob.inbox.append(Leave())
    old.move(LEFT)
    assert isinstance(bob.problem, Left)
    assert (bob.log, len(bob.disk.last.records)) == (old.log, length + 1)
    old.kill()
    old.disk = before
    new, bob = old.resume(as_host=True), bob.resume()
    assert_finished(evening, new, bob)


def test_a_guest_who_quits_waits_only_a_moment_for_a_silent_host_and_takes_no_commands():
    evening, _, bob = at_move_of(1, seats=2)
    bob.link.go_silent()
    bob.do(Leave(), ResignMatch())
    evening.wait(LEAVING_SECONDS)
    assert isinstance(bob.problem, Left)


def test_a_hosts_lease_ends_when_the_guest_who_gave_it_goes():
    evening, old, bob, cat = at_move_of(1)
    cat.link.go_silent()
    evening.wait(LEASE_SECONDS)
    bob.do(Leave())
    before = old.log
    old.move(LEFT)
    assert old.log == before


@pytest.mark.parametrize("seat", [1, 2])
def test_a_move_made_on_waking_is_signed_once_the_program_has_caught_up(seat):
    evening, *players = at_move_of(seat, seats=2)
    sleeper = players[seat - 1]
    sleeper.sleep()
    evening.wait(60)
    before = sleeper.log
    sleeper.wake(PlayMove(sleeper.prompt.number, RIGHT))
    assert (sleeper.log, sleeper.status.catching_up) == (before, True)
    evening.wait(4)
    assert evening.mover is players[2 - seat]


@pytest.mark.parametrize(
    ("command", "verdict"), [(ResignMatch(), "decided"), (AbandonMatch(), "unfinished")]
)
def test_a_seat_that_cannot_catch_up_can_still_resign_or_abandon(command, verdict):
    evening, ann, bob = at_move_of(2, seats=2)
    ann.kill()
    bob.do(command)
    evening.wait(PATIENCE_SECONDS)
    assert (bob.audit.verdict, bool(bob.audit.ending)) == (verdict, True)


def test_a_second_copy_that_only_joins_displaces_nobody():
    evening, ann, bob = at_move_of(2, seats=2)
    assert "already in that room" in str(evening.join("Bob").problem)
    assert_finished(evening, ann, bob)
