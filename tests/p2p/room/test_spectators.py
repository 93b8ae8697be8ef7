"""A host's spectators, some of whom are slow, greedy or gone."""

import pytest

from p2p.room import sync
from p2p.room.admission import watching_secret
from p2p.room.commands import CloseRoom, SetSeated, TurnOut
from p2p.room.host import CLOSING_SECONDS
from p2p.room.messages import Append, Have
from p2p.room.outputs import ShowEnd, ShowMatch
from p2p.room.state import MAX_SPECTATORS
from tests.p2p.room.wiring import (
    SECRET,
    Evening,
    assert_finished,
    at_move_of,
    names,
    table,
    terms,
)


def watch(evening, name="Hal", **player):
    return evening.join(name, watching_secret(SECRET), watch=True, **player)


def entries_sent(end):
    return [entry for batch in end.sent_of(Append) for entry in batch.entries]


@pytest.fixture
def small_frames(monkeypatch):
    monkeypatch.setattr(sync, "PIECE_BYTES", 500)


def test_a_spectator_follows_every_match_of_the_evening():
    evening, ann, bob = at_move_of(1, seats=2)
    hal = watch(evening)
    assert_finished(evening, ann, bob, hal)
    evening.start_next_match()
    assert_finished(evening, ann, bob, hal)
    assert [each.seat for each in hal.shown(ShowMatch)] == [None, None]
    assert (names(bob.state.spectators), names(bob.state.people)) == (["Hal"], ["Ann", "Bob"])


def test_a_match_ends_with_no_time_passing_while_a_spectator_never_answers():
    evening, ann, bob = table()
    slow, keen = watch(evening, "Slow"), watch(evening, "Keen")
    slow.link.go_silent()
    evening.play(lambda mover: mover.prompt.table.turns == 20)
    assert len(ann.link_to(slow).sent_of(Append)) == 2
    assert_finished(evening, ann, bob, keen, slow)


def test_a_slow_spectator_gets_one_frame_for_each_request_and_misses_nothing(small_frames):
    evening, ann, _ = table()
    slow = watch(evening)
    slow.link.go_silent()
    evening.play(lambda mover: mover.prompt.table.turns == 20)
    while slow.log != ann.log:
        before = len(ann.link_to(slow).sent)
        slow.link.inject(slow.link.sent_of(Have)[-1])
        assert len(ann.link_to(slow).sent) == before + 1


@pytest.mark.parametrize("is_over", [False, True])
def test_asking_again_from_the_start_sends_no_more(small_frames, is_over):
    evening, ann, _ = at_move_of(1, seats=2)
    greedy = watch(evening)
    again = Have(ann.match, 0, ann.match)
    if is_over:
        evening.play()
    greedy.link.inject(again)
    before = len(ann.link_to(greedy).sent)
    greedy.link.inject(*[again] * 100)
    assert len(ann.link_to(greedy).sent) == before


@pytest.mark.parametrize("is_over", [False, True])
def test_a_spectator_that_comes_back_goes_on_from_what_it_has(is_over):
    evening, ann, _ = at_move_of(1, seats=2)
    hal = watch(evening)
    had = len(hal.disk.last.records)
    hal.go_offline()
    evening.play(lambda mover: mover.prompt.table.turns == 20 and not is_over)
    hal.go_online()
    assert entries_sent(ann.link_to(hal)) == [it.signed for it in ann.disk.last.records[had:]]
    assert (hal.log, names(ann.state.spectators)) == (ann.log, ["Hal"])


def test_a_spectators_second_link_replaces_its_first():
    evening, ann, _ = table()
    first = watch(evening)
    watch(evening)
    assert (first.ends[0].is_open, names(ann.state.spectators)) == (False, ["Hal"])


@pytest.mark.parametrize("is_keen", [True, False])
def test_a_closing_table_waits_only_briefly_for_a_spectator(is_keen):
    evening, ann, _ = table(stays=False)
    watch(evening, stays=False).is_asleep = not is_keen
    evening.play()
    evening.wait(0 if is_keen else CLOSING_SECONDS - 1)
    assert ann.is_running != is_keen
    evening.wait(1)
    assert ann.problem is None


def test_a_spectator_is_shown_who_is_away():
    evening, _, bob = table()
    hal = watch(evening)
    bob.kill()
    assert (hal.status.away, hal.status.can_abandon) == ((2,), False)


def test_a_spectator_is_told_when_the_room_closes_on_an_unfinished_match():
    evening, ann, _ = table()
    hal = watch(evening)
    ann.do(CloseRoom())
    assert (hal.is_running, hal.shown(ShowEnd), hal.log) == (False, [], ann.log)


def test_the_65th_spectator_is_told_the_limit_and_one_who_is_turned_out_makes_room():
    evening = Evening(terms())
    first, *_ = [watch(evening, f"Fan {number}") for number in range(MAX_SPECTATORS)]
    assert "already has 64 spectators" in str(watch(evening).problem)
    evening.host.do(TurnOut(first.key))
    assert "no longer letting you" in str(first.problem)
    assert "not letting you" in str(watch(evening, "Fan 0").problem)
    assert watch(evening).is_running


def test_a_watch_only_invite_seats_nobody():
    evening = Evening(terms())
    assert "only for watching" in str(evening.join("Bob", watching_secret(SECRET)).problem)
    hal = watch(evening)
    hal.do(SetSeated(True))
    assert ("only to watch" in hal.refusal, names(hal.state.people)) == (True, ["Ann"])


def test_a_host_can_have_no_spectators():
    assert "not letting you watch" in str(watch(Evening(terms(), spectators=False)).problem)
