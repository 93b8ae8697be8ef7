"""Cheats by a host, or by a seat that is out, which try to close a match without being named."""

import pytest

from p2p.match.entries import LogRecord, MoveStep, RecordKind
from p2p.match.referee import Forked, Foul, Overtaken, Unsound
from replays.audit import audit, compare
from replays.logfile import pack_record
from tests.p2p.cheats.parties import THREE, move, second_is_due
from tests.p2p.tables import reach

FORMATS = pytest.mark.parametrize("log_format", [1, 2])


def assert_only_refused(peers, victim, signed):
    """The entry leaves no trace, and the match is played to its end."""
    with pytest.raises(Unsound) as refusal:
        victim.hear(signed)
    assert not victim.take_records()
    assert audit(peers.finish().log(victim.seat)).verdict == "complete"
    return refusal.value


@FORMATS
def test_stale_votes_close_nothing(log_format):
    peers = reach(second_is_due, **THREE, log_format=log_format)
    stale = peers.forge(1, peers.removal(2))
    peers.step()
    refusal = assert_only_refused(peers, peers.replicas[3], stale)
    assert (type(refusal), refusal.seats) == (Overtaken, (2,))


@FORMATS
def test_a_removed_seat_that_signs_its_removal_again_overtakes_nobody(log_format):
    peers = reach(second_is_due, **THREE, log_format=log_format)
    again = peers.forge(2, peers.removal(2))
    peers.remove(2)
    assert type(assert_only_refused(peers, peers.replicas[3], again)) in (Forked, Unsound)


@pytest.mark.parametrize(("log_format", "verdict"), [(1, "unfinished"), (2, "cheating")])
def test_only_the_seat_that_the_votes_name_can_enter_them(log_format, verdict):
    peers = reach(second_is_due, **THREE, log_format=log_format)
    borrowed = peers.forge(3, peers.removal(2, entered_by=1))
    assert (
        audit(peers.log() + pack_record(LogRecord(RecordKind.ENTRY, borrowed))).verdict == verdict
    )


@pytest.mark.parametrize(("log_format", "verdict"), [(1, "cheating"), (2, "corrupt")])
@pytest.mark.parametrize("trick", ["a move", "nonsense", "a second history", "a removal and more"])
def test_a_host_that_is_out_cannot_void_the_match(log_format, verdict, trick):
    peers = reach(
        lambda p: p.due[:2] == (1, MoveStep), **THREE | {"seats": 4}, log_format=log_format
    )
    host, second_history = peers.replicas[1], peers.forge(1, move("pass"))
    host.resign()
    peers.step()
    peers.play_until(second_is_due)
    signed = {
        "a move": peers.forge(1, move("pass")),
        "nonsense": host.sign(b"nonsense"),
        "a second history": second_history,
        "a removal and more": peers.forge(1, peers.removal(2), move("pass")),
    }[trick]
    # The first release took this as evidence, and its logs audit as they did.
    evidence = pack_record(LogRecord(RecordKind.EVIDENCE, signed))
    assert audit(peers.log() + evidence).verdict == verdict
    assert_only_refused(peers, peers.replicas[3], signed)


def test_a_host_with_no_seat_can_sign_nothing_but_a_removal():
    peers = reach(second_is_due, **THREE, host="Hal")
    peers.replicas[0] = peers.bystander("Hal")
    step = peers.holder(2).move_step(peers.prompt().moves[0])
    tricks = [[step], [peers.removal(2, entered_by=1)], [peers.removal(2, entered_by=0), step]]
    *first, last = [peers.forge(0, *steps) for steps in tricks]
    del peers.replicas[0]
    for signed in first:
        with pytest.raises(Unsound):
            peers.replicas[3].hear(signed)
    assert_only_refused(peers, peers.replicas[3], last)


def test_a_seated_host_cannot_sign_as_seat_0_to_escape_blame():
    peers = reach(second_is_due, **THREE)
    with pytest.raises(Foul, match="in the name of seat 0"):
        peers.replicas[3].hear(peers.forge(1, peers.removal(2, entered_by=0), seat=0))


def test_a_host_with_no_seat_that_signs_two_removals_gets_no_seat_blamed():
    peers = reach(second_is_due, game="cardhack2", seats=5, host="Hal")
    faces = [peers.bystander("Hal"), peers.bystander("Hal")]
    for face, seats in zip(faces, [(2,), (2, 3)], strict=True):
        face.enter_removal(peers.removal(*seats, entered_by=0))
    fork = compare([face.referee.chain for face in faces])
    assert (fork.culprit, "the host signed two histories" in fork.reason) == (None, True)


def test_a_host_and_its_bots_cannot_remove_a_lone_guest():
    peers = reach(second_is_due, **THREE | {"seats": 4}, held_by={3: "Ann", 4: "Ann"})
    assert not peers.referee.can_remove([2])
    with pytest.raises(Foul, match="not allowed"):
        peers.replicas[2].hear(peers.forge(1, peers.removal(2)))
