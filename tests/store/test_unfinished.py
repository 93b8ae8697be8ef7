"""Who may reopen a saved match."""

import pytest

from dealerless.failures import Failure
from dealerless.store.folder import Store
from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import abandon, reopen_own, resumable
from p2p.match.entries import MoveStep
from tests.p2p.tables import identity, owes, reach


def test_a_host_with_no_seat_can_resume_or_stop_hosting_and_a_spectator_cannot(tmp_path):
    store, peers = Store(tmp_path), reach(owes(MoveStep), host="Hal")
    log = peers.log()
    with store.new_match(peers.agreement, ResumeState("0" * 64)) as journal:
        journal.append(peers.records[1])
    (path,) = resumable(store)
    with reopen_own(store, identity("Hal"), path) as (_, _, records):
        assert records == peers.records[1]
    with pytest.raises(Failure, match="no seat"):
        abandon(store, identity("Ivy"), path)
    assert "stop hosting" in abandon(store, identity("Hal"), path)
    assert (resumable(store), path.read_bytes()) == ([], log)
