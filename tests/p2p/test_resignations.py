import pytest

from p2p.match.endings import abandonment, ending_record, note_in
from p2p.match.entries import MoveStep, ResignationNote
from p2p.wire import decode, encode
from tests.p2p.cheats.parties import THREE, second_is_due
from tests.p2p.tables import identity, owes, reach


@pytest.mark.parametrize("log_format", [1, 2])
def test_one_type_of_note_serves_the_wire_and_the_log(log_format):
    peers = reach(owes(MoveStep), log_format=log_format)
    note = peers.replicas[1].resign()
    assert decode(encode(note), ResignationNote) == note_in(ending_record(note)) == note
    assert note_in(abandonment(peers.referee, identity("Ann"))) is None
    assert note_in(peers.records[1][0]) is None


def test_a_resignation_holds_whether_it_comes_before_its_entries_or_long_after():
    peers = reach(second_is_due, **THREE)
    early = peers.restarted(1, peers.entries()[:2])
    note = peers.replicas[3].resign()
    assert (early.hear_resignation(note), early.hear_resignation(note)) == (True, False)
    assert not early.resignations
    for signed in peers.entries()[2:]:
        early.hear(signed)
    assert early.resignations == [note]
    peers.replicas[3] = peers.restarted(3)  # which has not heard its own note, and plays on
    peers.play_until(lambda p: p.referee.position > note.position + 6)
    assert peers.replicas[1].hear_resignation(note)
    assert peers.play_until(lambda p: p.referee.table.gone).referee.table.gone == (3,)


def test_a_resignation_from_another_branch_is_dropped_and_never_signed_again_unasked():
    peers = reach(second_is_due, **THREE)
    elsewhere = peers.restarted(3)
    elsewhere.hear(peers.forge(2, peers.holder(2).move_step(peers.prompt().moves[0])))
    note = elsewhere.resign()
    assert all(peers.replicas[seat].hear_resignation(note) for seat in (1, 3))
    peers.remove(2)
    assert not peers.replicas[1].resignations
    assert not peers.replicas[3].has_resigned
    assert not peers.replicas[1].hear_resignation(note)
    assert peers.replicas[1].hear_resignation(peers.replicas[3].resign())
