"""One match between two programs, each of which plays it and goes."""

import pytest

from engine.moves import Move
from p2p.errors import Cheated, Paused
from p2p.match.entries import MoveStep, Signed
from p2p.room.commands import AbandonMatch, Leave, PlayMove, ResignMatch
from p2p.room.messages import Append
from p2p.room.outputs import ShowEnd
from p2p.room.status import PATIENCE_SECONDS
from tests.p2p.room.wiring import assert_finished, at_move_of, table

EITHER = pytest.mark.parametrize("seat", [1, 2])


def test_a_match_runs_to_a_signed_result_with_no_time_passing():
    evening, ann, bob = table(game="fps", frags=1, stays=False)
    assert_finished(evening, ann, bob)
    assert (ann.problem, bob.problem) == (None, None)
    assert (ann.disk.last.seed, bob.disk.last.seed) == (None, None)


@EITHER
@pytest.mark.parametrize("mover", [1, 2])
def test_resigning_in_or_out_of_turn_completes_the_match(seat, mover):
    evening, *players = at_move_of(mover, seats=2, stays=False)
    players[seat - 1].do(ResignMatch())
    assert evening.mover is None
    assert_finished(evening, *players)
    assert players[0].audit.winners == (3 - seat,)


@EITHER
@pytest.mark.parametrize("mover", [1, 2])
def test_resigning_to_a_silent_peer_ends_after_a_short_wait(seat, mover):
    evening, *players = at_move_of(mover, seats=2, stays=False)
    quitter = players[seat - 1]
    players[2 - seat].link.go_silent()
    quitter.do(ResignMatch())
    evening.wait(PATIENCE_SECONDS - 1)
    assert not quitter.shown(ShowEnd)
    evening.wait(1)
    assert (quitter.problem, quitter.audit.verdict) == (None, "decided")
    assert quitter.audit.winners == (3 - seat,)


def test_resigning_shows_at_once_while_the_opponent_is_away():
    _, ann, bob = at_move_of(2, seats=2)
    bob.kill()
    ann.do(ResignMatch())
    assert ann.status.is_resigning


def test_a_player_may_think_for_as_long_as_they_like():
    evening, ann, bob = table()
    evening.wait(600)
    assert_finished(evening, ann, bob)


def test_a_dropped_link_is_waited_for_and_leaving_then_only_pauses():
    _, ann, bob = at_move_of(1, seats=2)
    bob.go_offline()
    for player in (ann, bob):
        assert player.status.can_abandon
        player.do(Leave())
        assert isinstance(player.problem, Paused)
        assert (player.audit.verdict, player.audit.ending) == ("unfinished", None)
        assert player.disk.last.seed


def test_a_link_may_be_cut_before_every_move():
    evening, ann, bob = table(moves=6)
    while evening.mover:
        bob.go_offline()
        bob.go_online()
        evening.mover.move()
    assert_finished(evening, ann, bob)


def test_a_match_cannot_be_abandoned_from_the_table_while_everyone_is_there():
    evening, ann, bob = table()
    bob.do(AbandonMatch())
    assert "Nobody is away" in bob.refusal
    assert_finished(evening, ann, bob)


@EITHER
def test_a_cheat_stops_the_match_and_is_named(seat):
    _, *players = at_move_of(seat, seats=2, stays=False)
    cheat, victim = players[seat - 1], players[2 - seat]
    cheat.link.inject(Append(cheat.match, (cheat.forge(MoveStep("win", (), (), b"", None)),)))
    assert isinstance(victim.problem, Cheated)
    assert f"(seat {seat}) cheated" in str(victim.problem)
    assert (victim.audit.verdict, victim.audit.culprit) == ("cheating", seat)


@EITHER
def test_unsigned_bytes_cut_the_link_and_stay_out_of_the_log(seat):
    evening, *players = table()
    sender, victim = players[seat - 1], players[2 - seat]
    sender.link.inject(Append(sender.match, (Signed(b"junk", bytes(64)),)))
    assert "was not signed" in str([victim.status.trouble, victim.notices])
    evening.wait(1)
    assert_finished(evening, *players)


def test_a_late_answer_is_not_taken_for_the_next_prompt():
    evening, *_ = table(game="fps", frags=1)
    mover = evening.mover
    late = PlayMove(mover.prompt.number, Move("end"))
    mover.move(Move("attack"))
    evening.mover.move(Move("defend"))
    before = mover.log
    mover.do(late)
    assert (mover.log, mover.prompt.need.about) == (before, "act")
