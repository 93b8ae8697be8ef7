"""Programs that try to close a match without being named, through the real state machines.

`tests/p2p/cheats/test_hosts.py` tries the same entries on a replica alone.
"""

import pytest

from p2p.errors import Paused
from p2p.match.entries import MoveStep, Removal
from p2p.room.commands import ResignMatch, VoteRemoval
from p2p.room.messages import Append, CallOff, Goodbye, MatchOver, Refusal, Vote, Why
from p2p.room.outputs import ShowEnd
from tests.p2p.room.wiring import assert_finished, at_move_of

WIN = MoveStep("win", (), (), b"", None)


def removal_of_bob(ann, cat):
    """With Cat's real vote, which the host keeps to itself."""
    cat.link.alter = lambda message: None if isinstance(message, Vote) else message
    cat.do(VoteRemoval())
    own = ann.me.sign(ann.audit.referee.vote_message((2,), 1))
    return Removal((2,), (own, cat.link.sent_of(Vote)[-1].signature))


def test_a_guest_that_is_sent_stale_votes_drops_the_link_signs_nothing_and_can_resume():
    evening, ann, bob, cat = at_move_of(2, dice=False)
    bob.go_offline()
    stale = ann.forge(removal_of_bob(ann, cat))
    bob.go_online()
    bob.move()
    before = cat.log
    ann.link_to(cat).inject(Append(ann.match, (stale,)))
    assert (type(cat.problem), cat.link.is_open, cat.log) == (Paused, False, before)
    assert_finished(evening, ann, bob, cat.resume())


def test_a_host_that_has_signed_on_since_is_named_by_its_stale_votes():
    _, ann, bob, cat = at_move_of(2)
    bob.go_offline()
    stale = ann.forge(removal_of_bob(ann, cat))
    bob.go_online()
    bob.move()
    ann.link_to(cat).inject(Append(ann.match, (stale,)))
    assert (cat.audit.verdict, cat.audit.culprit) == ("cheating", 1)


def test_a_guest_that_is_sent_a_removal_signed_again_by_its_victim_drops_the_link_and_goes_on():
    evening, ann, bob, cat = at_move_of(2)
    bob.kill()
    removal = removal_of_bob(ann, cat)
    cat.link.inject(cat.link.sent_of(Vote)[-1])
    ann.do(VoteRemoval())
    assert cat.removed == [2]
    before = cat.log
    ann.link_to(cat).inject(Append(ann.match, (bob.forge(removal),)))
    assert (cat.link.is_open, cat.log) == (False, before)
    evening.wait(2)
    assert_finished(evening, ann, cat)


@pytest.mark.parametrize("way_out", ["removed", "resigned"])
def test_a_seat_that_is_out_cannot_void_the_match(way_out):
    evening, ann, bob, cat = at_move_of(2)
    rival = bob.forge(WIN)
    if way_out == "removed":
        bob.go_offline()
        ann.do(VoteRemoval())
        cat.do(VoteRemoval())
        bob.go_online()
    else:
        bob.do(ResignMatch())
    for entry in (rival, bob.forge(WIN)):
        bob.link.inject(Append(bob.match, (entry,)))
        evening.wait(2)
    assert_finished(evening, ann, cat)


def test_the_guests_of_a_host_that_is_out_and_cheats_finish_under_another():
    evening, ann, bob, cat = at_move_of(1)
    rival = ann.forge(WIN)
    ann.do(ResignMatch())
    for guest, entry in ((bob, rival), (cat, ann.forge(WIN))):
        ann.link_to(guest).inject(Append(ann.match, (entry,)))
        assert (guest.link.is_open, guest.shown(ShowEnd)) == (False, [])
    ann.kill()
    bob.kill()
    bob = bob.resume(as_host=True)
    evening.wait(2)
    assert_finished(evening, bob, cat)


@pytest.mark.parametrize("stays", [False, True])
@pytest.mark.parametrize(
    "word",
    [
        lambda guest: MatchOver(guest.match),
        lambda guest: CallOff(1, "It is off.", guest.key),
        lambda guest: Goodbye(closes_room=True),
        lambda guest: Refusal(Why.OTHER_MATCH),
        lambda guest: Refusal(Why.TURNED_OUT),
    ],
    ids=["over", "off", "goodbye", "another match", "turned out"],
)
def test_nothing_that_a_host_says_signs_a_match_away(word, stays):
    evening, ann, bob = at_move_of(1, seats=2, stays=stays)
    before = bob.log
    ann.link_to(bob).inject(word(bob))
    ann.kill()
    evening.wait(60)
    bob.kill()
    assert bob.log == before
    assert_finished(evening, ann.resume(as_host=True), bob.resume())
