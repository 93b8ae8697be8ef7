"""How a saved match is listed for each person who holds its log."""

import pytest

from dealerless.store.folder import Store
from dealerless.store.journal import ResumeState
from dealerless.store.match_list import list_matches
from dealerless.store.record import read_record
from p2p.match.entries import MoveStep
from tests.p2p.tables import NAMES, Peers, identity, owes, reach
from tests.replays.lives import flipped


@pytest.fixture
def listed(tmp_path):
    """Gives the outcome, its words, and the matches that the record counts as lost."""

    def listed(peers, name, secret=None, log=None):
        store, match, key = Store(tmp_path), peers.agreement.match.hex(), identity(name).key
        store.write(store.log_path(match), log or peers.log())
        store.disk.remove(store.secret_path(match))
        if secret:
            store.save(store.secret_path(match), secret)
        (row,) = list_matches(store, key)
        return row.outcome, row.text, sum(it.lost for it in read_record(store, key).games.values())

    return listed


def resign(peers, seat):
    note = peers.replicas[seat].resign()
    for replica in peers.replicas.values():
        replica.hear_resignation(note)


def test_a_result_is_told_from_each_side(listed):
    peers = Peers(frags=1, host="Hal").finish()
    (seat,) = peers.referee.table.winners
    winner, loser = NAMES[seat - 1], NAMES[2 - seat]
    assert listed(peers, winner) == ("won", "you won", 0)
    assert listed(peers, loser) == ("lost", f"you lost; {winner} won", 1)
    assert listed(peers, "Ivy") == ("watched", f"you watched; {winner} won", 0)
    assert listed(peers, "Hal") == ("hosted", f"you hosted; {winner} won", 0)
    assert listed(peers, winner, log=flipped(peers.log(), 3000)) == ("corrupt", "corrupt", 0)


def test_an_unfinished_match_says_whose_move_it_is(listed):
    peers, secret = reach(owes(MoveStep)), ResumeState("0" * 64)
    due, other = NAMES[peers.due.seat - 1], NAMES[2 - peers.due.seat]
    assert listed(peers, due, secret) == ("unfinished", "unfinished, your move", 0)
    assert listed(peers, other, secret)[1] == f"unfinished, {due}'s move"
    assert listed(peers, due)[1] == "unfinished, your move; its secret is not here"
    assert listed(peers, other, ResumeState("0" * 64, resigned=True))[1] == "you resigned"


def test_a_seat_that_left_a_match_that_went_on_is_not_told_that_it_is_unfinished(listed):
    peers = reach(owes(MoveStep), game="cardhack2", seats=4)
    peers.play_until(lambda p: p.due.seat == 2 and p.due.step is MoveStep)
    peers.remove(2)
    resign(peers, 3)
    peers.away.add(3)
    peers.play_until(lambda p: 3 in p.referee.table.gone)
    assert listed(peers, NAMES[1]) == ("removed", "you were removed", 1)
    assert listed(peers, NAMES[2]) == ("resigned", "you resigned", 1)
    assert listed(peers, NAMES[0])[0] == "unfinished"


def test_an_adventure_that_nobody_won_is_lost(listed):
    tables = (Peers("cardhack2", 1, seed, bot="random").finish() for seed in range(20))
    lost = next(peers for peers in tables if not peers.referee.table.winners)
    assert listed(lost, NAMES[0]) == ("lost", "you lost", 1)
