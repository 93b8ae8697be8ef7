"""What a record counts."""

import pytest

from dealerless.store.folder import Store
from dealerless.store.record import Score, read_record
from p2p.identity import fingerprint
from p2p.match.referee import Foul
from tests.p2p.tables import Peers


def record_of(peers, seat, home, log_of=None):
    store = Store(home)
    store.write(store.log_path(peers.agreement.match.hex()), peers.log(log_of or seat))
    return read_record(store, peers.identities[seat].key)


def test_a_loser_cannot_erase_a_win_by_cheating_afterwards(tmp_path):
    peers = Peers(frags=1).play_until(lambda p: p.referee.table.over)
    (winner,) = peers.referee.table.winners
    with pytest.raises(Foul):
        peers.replicas[winner].hear(peers.replicas[3 - winner].sign(b"junk"))
    assert record_of(peers, winner, tmp_path).games == {"fps": Score(played=1, won=1)}
    assert record_of(peers, 3 - winner, tmp_path, log_of=winner).unsound == 1


def test_a_key_that_signed_nothing_neither_counts_nor_is_counted(tmp_path):
    peers = Peers("cardhack1", 3, challenges=3).play_until(lambda p: p.due.seat == 3)
    peers.remove(3)
    peers.finish()
    assert set(record_of(peers, 1, tmp_path).opponents) == {fingerprint(peers.identities[2].key)}
    assert record_of(peers, 3, tmp_path, log_of=1).games == {}


def test_a_defeat_by_the_program_is_a_loss_but_a_hunt_is_only_played(tmp_path):
    for game in ("cardhack2", "cardrpg"):
        peers = Peers(game, 1).play_until(lambda p: p.prompt())
        peers.replicas[1].hear_resignation(peers.replicas[1].resign())
        record = record_of(peers.finish(), 1, tmp_path)
    assert record.games == {"cardhack2": Score(played=1, lost=1), "cardrpg": Score(played=1)}
