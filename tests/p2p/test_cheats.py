"""Cheating peers, built on the real protocol code. Each is refused live, and by the audit."""

from importlib import import_module

import pytest

from engine.moves import Move
from p2p.identity import is_signed
from p2p.match.entries import (
    Entry,
    LogRecord,
    MoveStep,
    RecordKind,
    ResignationNote,
    Signed,
    entry_message,
)
from p2p.match.referee import Foul, Unsound
from p2p.wire import decode
from replays.audit import audit
from replays.logfile import pack_front, pack_record
from tests.p2p.cheats.free_table import FREE_CHEATS
from tests.p2p.cheats.tools import CHEATS, acting, end_turn
from tests.p2p.free.playing import FreePeers
from tests.p2p.tables import Peers, reach

for gallery in ("duels", "parties", "rebuilds"):
    import_module(f"tests.p2p.cheats.{gallery}")


def signer(peers, signed):
    message = entry_message(
        peers.agreement.match, peers.referee.parent(position_of(peers, signed)), signed.body
    )
    keys = {seat: each.key for seat, each in peers.identities.items()}
    return next(seat for seat, key in keys.items() if is_signed(key, message, signed.signature))


def position_of(peers, signed):
    try:
        return decode(signed.body, Entry).position
    except ValueError:
        return peers.referee.position


def assert_caught(peers, culprit, signed, deed):
    victim = peers.replicas[max(peers.replicas.keys() - {culprit} - peers.away)]
    before, honest_log = victim.referee.state_hash, peers.log(victim.seat)
    with pytest.raises(Foul, match=deed) as caught:
        victim.hear(signed)
    assert (caught.value.seat, victim.referee.state_hash) == (culprit, before)
    found = audit(peers.log(victim.seat))
    assert (found.verdict, found.culprit, found.winners) == ("cheating", culprit, ())
    assert deed in found.reason
    # The same offence under a signature that its victim made for something else frames nobody.
    borrowed = peers.replicas[victim.seat].sign(b"anything").signature
    doctored = audit(
        honest_log + pack_record(LogRecord(RecordKind.EVIDENCE, Signed(signed.body, borrowed)))
    )
    assert (doctored.verdict, doctored.culprit) == ("corrupt", None)


@pytest.mark.parametrize(("when", "table", "forge", "deed"), CHEATS)
def test_a_cheat_is_refused_and_the_log_proves_it(when, table, forge, deed):
    peers = reach(when, **table)
    signed = forge(peers, peers.due.seat)
    assert_caught(peers, signer(peers, signed), signed, deed)


@pytest.mark.parametrize(("lines", "forge", "deed"), FREE_CHEATS)
def test_a_cheat_at_a_free_table_is_refused_and_the_log_proves_it(lines, forge, deed):
    peers = FreePeers(*lines)
    signed = forge(peers)
    assert_caught(peers, signer(peers, signed), signed, deed)


def test_a_move_out_of_turn():
    peers = reach(acting)
    rude = 3 - peers.due.seat
    assert_caught(peers, rude, peers.forge(rude, end_turn(peers)), "out of turn")


def test_a_move_out_of_turn_that_arrives_after_the_rightful_one():
    peers = reach(acting)
    rude = 3 - peers.due.seat
    early = peers.forge(rude, end_turn(peers))
    peers.step()
    assert_caught(peers, rude, early, "out of turn")


def test_a_legal_step_followed_by_one_that_is_not_its_own():
    peers = reach(acting)
    seat = peers.due.seat
    attack, defend = (MoveStep(verb, (), (), b"", None) for verb in ("attack", "defend"))
    assert_caught(peers, seat, peers.forge(seat, attack, defend), "out of turn")


def test_taking_a_move_back():
    peers = reach(acting)
    seat = peers.due.seat
    second_thoughts = peers.forge(seat, end_turn(peers))
    peers.step(Move("attack"))
    assert_caught(peers, seat, second_thoughts, "two different entries")


def test_an_entry_from_another_match_blames_nobody():
    peers, elsewhere = reach(acting), Peers(seed=99).play_until(acting)
    for signed in elsewhere.entries():
        with pytest.raises(Unsound):
            peers.replicas[1].hear(signed)
    assert audit(peers.log()).verdict == "unfinished"


@pytest.mark.parametrize("kind", [RecordKind.ENTRY, RecordKind.EVIDENCE])
def test_no_honest_entry_frames_its_signer_wherever_it_is_put(kind):
    peers = reach(lambda p: len(p.entries()) > 9, game="cardhack2", seats=3)
    entries = peers.entries()
    front = peers.log()[: -sum(len(pack_record(each)) for each in peers.records[1])]
    for length in (0, 3, 8):
        prefix = front + b"".join(map(pack_record, peers.records[1][:length]))
        for position, signed in enumerate(entries):
            found = audit(prefix + pack_record(LogRecord(kind, signed)))
            belongs = kind is RecordKind.ENTRY and position == length
            assert (found.verdict, found.culprit) == ("unfinished" if belongs else "corrupt", None)


def test_a_forged_resignation_is_ignored():
    peers = reach(acting)
    victim, own = peers.replicas[1], peers.replicas[2].resign()
    assert not victim.hear_resignation(ResignationNote(1, own.signature))
    assert not victim.hear_resignation(ResignationNote(6, own.signature))
    assert not victim.hear_resignation(Peers(seed=99).replicas[2].resign())


def test_honest_entries_under_a_header_that_was_swapped_frame_nobody():
    peers, shorter = reach(acting, frags=2), Peers(frags=1)
    found = audit(
        pack_front(shorter.agreement.signed) + b"".join(map(pack_record, peers.records[1]))
    )
    assert (found.verdict, found.culprit) == ("corrupt", None)


def test_an_honest_entry_from_a_history_that_the_cheat_forked_frames_nobody():
    peers = reach(acting)
    cheat, victim = peers.due.seat, 3 - peers.due.seat
    other_history = peers.log() + pack_record(
        LogRecord(RecordKind.ENTRY, peers.forge(cheat, end_turn(peers)))
    )
    peers.step(Move("attack"))
    peers.step(Move("defend"))
    assert peers.referee.chain[-1].seat == victim
    for kind in (RecordKind.ENTRY, RecordKind.EVIDENCE):
        found = audit(other_history + pack_record(LogRecord(kind, peers.entries()[-1])))
        assert (found.verdict, found.culprit) == ("corrupt", None)
