from functools import cache
from io import BytesIO

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.moves import Move
from p2p.match.entries import MoveStep
from p2p.match.referee import Referee
from replays.audit import audit, compare
from replays.logfile import MAX_LOG, pack_record
from tests.p2p.tables import Peers, reach


def deciding(peers):
    return peers.due.step is MoveStep


@cache
def finished():
    return Peers(frags=1).finish()


@cache
def short_log(ending):
    """A whole match, short enough to try each byte of."""
    peers = reach(deciding, game="cardrpg", mode="pvp", level=1)
    seat = peers.due.seat
    if ending == "unfinished":
        peers.replicas[seat].abandon()
        return peers.log(seat)
    peers.replicas[3 - seat].resign()
    if ending == "decided":
        peers.replicas[3 - seat].give_up_waiting()
        return peers.log(3 - seat)
    peers.replicas[seat].hear_resignation(peers.replicas[3 - seat].resign())
    return peers.finish().log()


def without_last(peers, count):
    log = peers.log()
    return log[: len(log) - sum(len(pack_record(each)) for each in peers.records[1][-count:])]


def test_a_log_is_a_plain_stream_of_msgpack():
    log = finished().log()
    objects = list(msgpack.Unpacker(BytesIO(log)))
    assert objects[0]["dealerless"] == 2
    assert msgpack.unpackb(objects[0]["header"])["game"] == "fps"
    assert b"".join(map(msgpack.packb, objects)) == log


@pytest.mark.parametrize(
    ("missing", "verdict"), [(1, "decided"), (2, "decided"), (3, "unfinished")]
)
def test_a_result_stands_without_its_countersignatures_but_not_without_its_moves(missing, verdict):
    found = audit(without_last(Peers("cardrpg", mode="pvp", level=1).finish(), missing))
    assert found.verdict == verdict
    assert bool(found.winners) == (verdict == "decided")


def test_an_unfinished_log_says_who_was_due():
    peers = reach(deciding)
    assert f"Seat {peers.due.seat} was due to give a move" in audit(peers.log()).reason


@pytest.mark.parametrize("ending", ["complete", "decided", "unfinished"])
def test_changing_any_byte_fails_the_audit_and_blames_nobody(ending):
    log = short_log(ending)
    assert audit(log).verdict == ending
    start = 0 if ending == "complete" else len(log) - 100  # the three differ only at the end
    for offset, byte in enumerate(log[start:], start):
        found = audit(log[:offset] + bytes([byte ^ (1 << offset % 8)]) + log[offset + 1 :])
        wiped_the_last = offset == len(log) - 1 and byte == 1 << offset % 8
        if offset == len(b"\x83\xaadealerless"):  # the format's number, which may now be higher
            assert found.verdict == "unsupported"
        else:
            assert found.verdict == ("unfinished" if wiped_the_last else "corrupt"), offset
        assert (found.culprit, found.winners) == (None, ())


@pytest.mark.parametrize("ending", ["complete", "decided"])
def test_no_value_in_the_last_envelope_passes_for_a_cut(ending):
    log = short_log(ending)
    *_, last = msgpack.Unpacker(BytesIO(log))
    start = len(log) - len(msgpack.packb(last))
    for offset in (*range(start, start + 10), *range(len(log) - 67, len(log) - 64), len(log) - 1):
        for byte in {0, 1, 2, 3, 4, 0x7F, 0x94, 0xC4, 0xC5, 0xC6, 0xCC, 0xFF} - {log[offset]}:
            found = audit(log[:offset] + bytes([byte]) + log[offset + 1 :])
            assert found.verdict in ("corrupt", "unfinished")
            assert found.verdict == "corrupt" or (offset, byte) == (len(log) - 1, 0)


@pytest.mark.parametrize("filler", [b"", bytes(1), bytes(5000)])
def test_a_torn_or_zero_filled_tail_leaves_a_sound_unfinished_log(filler):
    peers = reach(deciding, game="cardrpg")
    whole, shorter = peers.log(), without_last(peers, 1)
    for cut in (*range(len(shorter) + 1, len(shorter) + 14), len(whole) - 40, len(whole) - 1):
        found = audit(whole[:cut] + filler)
        assert found.verdict == "unfinished"
        assert "torn" in found.reason
        assert found.referee.position == len(peers.entries()) - 1


@pytest.mark.parametrize("extra", [b"\0", b"\x94", b"\xc0", b"hello"])
@pytest.mark.parametrize("ending", ["complete", "decided", "unfinished"])
def test_nothing_may_follow_the_end(ending, extra):
    assert audit(short_log(ending) + extra).verdict == "corrupt"


def test_dropped_repeated_and_swapped_entries_are_corrupt():
    front, *records = map(msgpack.packb, msgpack.Unpacker(BytesIO(finished().log())))
    a, b = records[5:7]
    for middle in ([b], [a, a, b], [b, a]):
        found = audit(b"".join([front, *records[:5], *middle, *records[7:]]))
        assert (found.verdict, found.culprit) == ("corrupt", None)


def test_a_resignation_after_the_game_is_over_changes_no_winner():
    peers = Peers(frags=1).play_until(lambda p: p.replicas[1].referee.table.over)
    (winner,) = peers.replicas[1].referee.table.winners
    note = peers.replicas[winner].resign()
    record = msgpack.packb([(1).to_bytes(4), bytes([winner]), note.signature, 3])
    assert audit(peers.log() + record).verdict == "corrupt"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not a Dealerless log"),
        (b"game = 'fps'\n", "not a Dealerless log"),
        (b"\x91" * 100_000, "not a Dealerless log"),
        (b"\xdb\xff\xff\xff\xff", "not a Dealerless log"),
        (msgpack.packb({"dealerless": True}), "not a Dealerless log"),
    ],
    ids=range(5),
)
def test_what_is_not_a_log_is_corrupt_with_a_reason(data, why):
    found = audit(data)
    assert found.verdict == "corrupt"
    assert why in found.reason


def test_a_file_over_the_limit_is_refused():
    assert "limit" in audit(short_log("complete") + bytes(MAX_LOG)).reason


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, 700), st.binary(min_size=1, max_size=30))
def test_noise_spliced_into_a_log_never_raises_or_passes(offset, noise):
    log = short_log("complete")
    assert audit(log[:offset] + noise + log[offset:]).verdict == "corrupt"


def test_copies_are_identical_cut_short_or_forked():
    peers = reach(lambda p: deciding(p) and p.prompt().need.about == "act")
    seat, before = peers.due.seat, peers.log()
    other_history = Referee(peers.agreement)
    for signed in (*peers.entries(), peers.forge(seat, MoveStep("attack", (), (), b"", None))):
        other_history.receive(signed)
    peers.step(Move("end"))
    short, one, two = (audit(log).referee.chain for log in (before, peers.log(1), peers.log(2)))
    assert compare([one, two]).relation == "identical"
    assert compare([one, short, two]).relation == "cut short"
    fork = compare([short, one, other_history.chain])
    assert (fork.relation, fork.culprit) == ("forked", seat)
