"""Matches in which a seat is cut off, killed, slow or removed."""

import pytest
from msgspec.structs import replace

from p2p.errors import Paused, Stopped
from p2p.match.entries import MoveStep, Removal
from p2p.room.commands import AbandonMatch, Leave, ResignMatch, SetSeated, VoteRemoval
from p2p.room.messages import Append, CaughtUp, RoomUpdate, Vote
from p2p.room.outputs import CutOff, MatchStatus, ShowClock, ShowEnd, ShowStatus, ShowUpdate
from p2p.room.state import Attendance, Presence
from p2p.room.status import PATIENCE_SECONDS
from replays.audit import compare
from tests.p2p.room.laps import RIGHT
from tests.p2p.room.wiring import Evening, assert_finished, at_move_of, table, terms
from tests.p2p.tables import steps_of


def vote(*voters):
    for voter in voters:
        voter.do(VoteRemoval())


@pytest.mark.parametrize("lost", [0, 1, 9])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_seat_that_comes_back_even_from_an_old_backup_meets_the_same_decision(seat, lost):
    evening, *players = at_move_of(seat)
    before = players[seat - 1]
    before.kill()
    evening.host.is_online = False
    after = players[seat - 1] = before.resume(as_host=seat == 1, lost=lost)
    assert after.prompt is None
    evening.host.go_online()
    assert (after.prompt, after.log) == (before.prompt, before.log)
    assert_finished(evening, *players)


def test_a_restarted_host_signs_nothing_while_any_seat_may_hold_more():
    evening, ann, _, cat = at_move_of(1)
    ann.kill()
    cat.go_offline()
    ann = ann.resume(as_host=True, lost=9)
    ann.do(ResignMatch())
    evening.wait(2)
    assert ann.status.catching_up
    assert ann.log == cat.log


def test_every_other_seat_must_agree_to_a_removal():
    evening, ann, bob, cat = at_move_of(2)
    bob.kill()
    vote(ann)
    assert (cat.status.away, cat.status.voted) == ((2,), (1,))
    cat.link.inject(Vote(cat.match, (2,), bytes(64)))
    assert ann.removed == []
    vote(cat)
    assert_finished(evening, ann, cat)


def test_someone_who_quits_has_left_and_the_rest_may_go_on_at_once():
    evening, ann, bob, cat = at_move_of(2)
    bob.do(Leave())
    for player in (ann, cat):
        assert (player.status.left, player.status.away, player.status.can_remove) == (
            (2,),
            (),
            True,
        )
        assert player.state.person(bob.key).presence is Presence.LEFT
    vote(ann, cat)
    assert_finished(evening, ann, cat)
    assert cat.state.person(bob.key) is None


def test_a_guest_takes_over_and_the_rest_remove_the_host():
    evening, ann, bob, cat = at_move_of(1)
    ann.kill()
    vote(cat)
    assert "someone must take over" in cat.refusal
    bob.kill()
    bob = bob.resume(as_host=True)
    evening.wait(2)
    vote(bob, cat)
    assert_finished(evening, bob, cat)
    assert "removed seat 1" in bob.audit.reason


def test_a_table_that_was_told_not_to_wait_removes_a_seat_by_itself():
    evening, ann, bob, cat = at_move_of(2, wait=30)
    bob.kill()
    evening.wait(29)
    assert ann.removed == []
    evening.wait(1)
    assert_finished(evening, ann, cat)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_removed_seat_that_comes_back_is_given_the_log_and_the_rest_play_on(is_over):
    evening, ann, bob, cat = at_move_of(2, stays=True)
    bob.kill()
    vote(ann, cat)
    if is_over:
        evening.play()
    bob = bob.resume()
    assert (bob.log, bob.removed) == (ann.log, [2])
    assert_finished(evening, ann, bob, cat)
    assert (bob.disk.last.seed, bob.is_running) == (None, True)


def test_a_removed_seat_whose_last_move_was_never_heard_is_told_and_takes_the_others_log():
    evening, ann, bob, cat = at_move_of(2)
    bob.link.go_silent()
    bob.move()
    bob.go_offline()
    vote(ann, cat)
    bob.go_online()
    evening.wait(1)
    assert "You were removed" in bob.notices[-1]
    assert_finished(evening, ann, bob, cat)


def test_a_seat_that_is_present_can_be_removed_only_once_its_clock_has_run_out():
    evening, ann, _, cat = at_move_of(2, clock=60)
    for seconds, removed in ((59, []), (1, [2])):
        evening.wait(seconds)
        vote(ann, cat)
        assert ann.removed == removed


def test_a_player_who_resumes_sees_the_clock_that_the_others_see():
    evening, ann, bob, _ = at_move_of(2, clock=60)
    deadline = evening.now + 60
    bob.kill()
    evening.wait(41)
    bob = bob.resume()
    assert [each.shown(ShowClock)[-1].deadline for each in (ann, bob)] == [deadline] * 2


def test_two_seats_can_only_pause_or_abandon():
    evening, ann, bob = at_move_of(1, seats=2, wait=30, stays=False)
    bob.go_offline()
    vote(ann)
    assert "most of the table" in ann.refusal
    ann.do(AbandonMatch())
    evening.wait(30)
    assert (type(ann.problem), type(bob.problem)) == (Stopped, Paused)
    assert (ann.audit.verdict, ann.audit.winners) == ("unfinished", ())


def test_a_guest_whose_match_the_host_abandoned_closes_its_own_copy_and_plays_the_next():
    evening, ann, bob = at_move_of(1, seats=2)
    bob.go_offline()
    ann.do(AbandonMatch())
    bob.go_online()
    assert (bob.status.host_stopped, bob.audit.ending) == (True, None)
    bob.do(AbandonMatch())
    evening.start_next_match()
    assert_finished(evening, ann, bob)


def test_the_host_passes_on_the_proof_that_a_guest_cheated():
    _, ann, bob, cat = at_move_of(2)
    bob.link.inject(Append(bob.match, (bob.forge(MoveStep("win", (), (), b"", None)),)))
    for player in (ann, cat):
        assert "(seat 2) cheated" in str(player.shown(ShowEnd)[-1].problem)
        assert player.audit.culprit == 2


def test_a_voter_that_waits_less_stays_for_the_votes_of_those_who_wait_longer():
    evening, ann, bob, cat = at_move_of(2, wait={1: 100, 3: 10})
    bob.kill()
    evening.wait(99)
    assert (cat.shown(ShowEnd), ann.removed) == ([], [])
    evening.wait(1)
    assert_finished(evening, ann, cat)


def test_a_voter_still_goes_if_the_other_voters_do():
    evening, ann, bob, cat = at_move_of(2, wait={1: 10}, stays=False)
    bob.kill()
    evening.wait(10)
    cat.kill()
    evening.wait(10)
    assert isinstance(ann.problem, Paused)


def test_a_vote_covers_only_the_seats_that_were_absent_when_it_was_given():
    _, ann, bob, cat, dan, eve = at_move_of(2, seats=5)
    eve.kill()
    vote(ann, cat, dan)
    bob.go_offline()
    assert (cat.status.away, cat.status.unwanted, ann.removed) == ((2, 5), (5,), [])
    vote(ann, cat, dan)
    assert ann.removed == [2, 5]


def test_a_seat_that_has_only_just_gone_gets_its_own_wait():
    evening, ann, bob, _, _, eve = at_move_of(2, seats=5, wait={1: 30, 3: 30, 4: 30})
    bob.kill()
    evening.wait(29)
    eve.go_offline()
    evening.wait(1)
    assert ann.removed == []
    eve.go_online()
    vote(eve)
    assert ann.removed == [2]


def test_a_vote_lapses_when_its_seat_plays_though_the_host_still_calls_it_away():
    _, ann, bob, cat = at_move_of(2)
    lie = replace(cat.state, attendance=Attendance(cat.match, away=(2,)))
    ann.link_to(cat).inject(RoomUpdate(lie))
    vote(cat)
    assert cat.status.unwanted == (2,)
    ann.link_to(cat).alter = lambda message: None if isinstance(message, RoomUpdate) else message
    bob.move()
    assert (cat.status.away, cat.status.unwanted) == ((2,), ())


@pytest.mark.parametrize("clock", [None, 60])
@pytest.mark.parametrize(("first", "second"), [(0, 2), (2, 0)])
def test_a_vote_lapses_when_its_seat_comes_back(first, second, clock):
    _, *players = at_move_of(2, clock=clock)
    players[1].go_offline()
    vote(players[first])
    players[1].go_online()
    assert {each.status for each in players} == {MatchStatus()}
    players[1].go_offline()
    vote(players[second])
    assert players[0].removed == []


def test_a_host_that_has_resigned_is_out_and_still_enters_a_removal():
    evening, ann, bob, cat, dan = at_move_of(1, seats=4)
    ann.do(ResignMatch(), ResignMatch())
    assert "no seat in this match" in ann.refusal
    bob.kill()
    vote(cat, dan)
    removals = [it for it in cat.disk.last.records if isinstance(steps_of(it.signed)[0], Removal)]
    assert len(removals) == 1
    cat.kill()
    ann.kill()
    cat = cat.resume(as_host=True, lost=1)
    evening.wait(2)
    assert_finished(evening, cat, dan)


def test_a_host_that_is_out_can_stop_waiting_for_the_rest_and_keep_its_room():
    _, ann, bob, cat = at_move_of(1)
    ann.do(ResignMatch(), AbandonMatch())
    assert ann.state.attendance
    bob.do(Leave())
    cat.do(Leave())
    log = ann.log
    ann.do(AbandonMatch())
    assert (ann.state.phase, ann.room.is_closed, ann.log) == ("between", False, log)


def test_a_host_that_is_out_and_leaves_is_warned_and_can_come_back_for_the_others():
    evening, ann, bob, cat = at_move_of(1)
    ann.do(ResignMatch(), Leave())
    assert "cannot go on without a host" in ann.notices[-1]
    assert (ann.problem, bob.status.host_left) == (None, True)
    ann = ann.resume(as_host=True)
    evening.wait(2)
    assert_finished(evening, ann, bob, cat)


def test_a_host_whose_removal_nobody_heard_is_blamed_for_nothing_and_gives_way_once_removed():
    evening, ann, bob, cat = at_move_of(2)
    bob.kill()
    vote(ann)
    ann.link_to(cat).go_silent()
    vote(cat)
    assert (ann.removed, cat.removed) == ([2], [])
    ann.kill()
    cat.kill()
    cat, bob = cat.resume(as_host=True), bob.resume()
    vote(cat)
    bob.move(RIGHT)
    ann = ann.resume()
    fork = compare([ann.audit.referee.chain, cat.audit.referee.chain])
    assert (ann.status.is_forked, fork.relation, fork.culprit) == (True, "forked", None)
    vote(bob, cat)
    evening.play()
    evening.wait(1)
    assert_finished(evening, ann, bob, cat)


def test_a_seat_that_never_answers_a_restarted_host_counts_as_away_and_holds_nobody_up():
    evening, ann, bob, cat = at_move_of(2)
    ann.kill()
    bob.is_online = False
    ann = ann.resume(as_host=True)
    bob.alter = lambda message: None if isinstance(message, CaughtUp) else message
    bob.go_online()
    assert (bob.link.is_open, ann.status.away, cat.status.away) == (True, (2,), (2,))
    bob.alter = lambda message: message
    vote(ann)
    assert not ann.status.catching_up
    assert_finished(evening, ann, bob, cat)


def test_a_guest_whose_saved_copy_is_damaged_is_told_so_when_it_joins_again():
    evening, _, bob, _ = at_move_of(2)
    bob.kill()
    del bob.disk.last.records[1]
    back = evening.join("Bob", disk=bob.disk.backup())
    assert "is damaged" in str(back.problem)
    assert back.disk.last.seed


def test_a_host_that_is_voted_out_is_shown_so_and_goes_on_hosting():
    evening, ann, bob, cat = at_move_of(1, clock=60)
    evening.wait(60)
    vote(bob, cat)
    assert (ann.shown(ShowUpdate)[-1].update.table.gone, ann.prompt) == ((1,), None)
    ann.do(ResignMatch())
    assert "no seat in this match" in ann.refusal
    assert_finished(evening, ann, bob, cat)


def test_a_vote_and_a_return_are_each_shown_once():
    _, ann, bob, cat = at_move_of(2)
    bob.go_offline()
    vote(cat, cat)
    bob.go_online()
    for player in (ann, cat):
        statuses = [each.status for each in player.shown(ShowStatus)]
        assert statuses.count(MatchStatus()) == 1
        assert len(set(statuses)) == len(statuses)


def test_a_returning_host_whose_dead_branch_is_longer_accuses_nobody():
    evening, ann, bob, cat = table(3, moves=1, dice=False)
    ann.link_to(bob).alter = ann.link_to(cat).alter = lambda message: None
    ann.move()
    ann.kill()
    bob.kill()
    bob = bob.resume(as_host=True)
    evening.wait(2)
    vote(bob, cat)
    bob.is_online = False
    ann = ann.resume()
    ann.alter = lambda message: None if isinstance(message, Append) else message  # still on its way
    bob.go_online()
    bob.move()
    assert [each.fault for each in ann.shown(CutOff) if each.fault] == []
    assert_finished(evening, ann, bob, cat)


def test_a_guest_keeps_an_empty_log_while_the_host_does_as_another_may_have_signed():
    evening = Evening(terms(seats=3), wait=20)
    (ann := evening.host).do(SetSeated(False))
    bob = evening.join("Bob")
    bob.alter = lambda message: None if isinstance(message, Append) else message
    cat, dan = evening.join("Cat"), evening.join("Dan")
    assert [len(each.disk.last.records) for each in (ann, bob, cat)] == [0, 1, 0]
    bob.kill()
    dan.kill()
    evening.wait(60)
    assert cat.status.host_stopped and cat.disk.last.seed
    ann.kill()
    host = ann.resume(as_host=True)
    evening.wait(5)
    assert_finished(evening, host, bob.resume(), cat, dan.resume())


def test_a_removed_player_who_hosts_takes_the_log_of_those_who_join():
    evening, ann, bob, cat = at_move_of(2, dice=False)
    bob.link.go_silent()
    bob.move()
    bob.kill()
    vote(ann, cat)
    ann.kill()
    cat.kill()
    players = bob.resume(as_host=True), cat.resume(), ann.resume()
    evening.wait(5)
    assert_finished(evening, *players)


@pytest.mark.parametrize("link", ["cut", "silent"])
@pytest.mark.parametrize("is_removed", [False, True])
def test_a_last_move_that_nobody_heard_is_settled_once_the_link_is_back(link, is_removed):
    evening, ann, bob, cat = at_move_of(2, moves=5, dice=False, clock=5)
    bob.link.go_silent()
    if link == "silent":
        ann.link_to(bob).go_silent()
    bob.move()
    bob.is_online = False
    if link == "cut":
        bob.go_offline()
    evening.wait(PATIENCE_SECONDS)
    assert bob.shown(ShowEnd)[-1].referee.table.winners == (2,)
    if is_removed:
        vote(ann, cat)
        evening.play()
    bob.go_online()
    evening.wait(5)
    assert_finished(evening, ann, bob, cat)
    assert ann.removed == [2] * is_removed


def test_a_seat_that_has_discarded_a_match_saves_nothing_of_it_on_coming_back():
    evening, ann, bob, _ = at_move_of(2)
    bob.kill()
    evening.wait(1)
    bob = evening.join("Bob")
    assert (bob.disk.matches, bob.is_running, ann.status.left) == ({}, True, (2,))
