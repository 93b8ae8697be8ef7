"""Cheats at a free table that break no rule, so that they must be made to gain nothing."""

from unittest.mock import patch

import pytest

from engine.moves import Move
from p2p.fair.group import G, secret_times
from p2p.match.forks import Branch
from p2p.match.intents import ROLL_CALL
from replays.audit import audit
from tests.p2p.free.playing import FreePeers


def test_a_key_switch_that_cancels_a_cards_randomness_does_not_make_it_unplayable():
    peers = FreePeers("2 turn", "2 take #1", seats=2)
    # Seat 2 hides a card that was public, so it knows all the randomness in it: 1, and then 6.
    with patch("p2p.fair.rerandomise.random_scalars", lambda size: [6]):
        peers.do("2 shuffle hand", "2 put #2 on top")
    (card,) = peers.referee.dealer.cards.ciphertexts([peers.table.at("pile")[0].card])
    assert card.c1 == secret_times(7, G)
    with patch("p2p.fair.key_switch.random_scalars", lambda size: [7, 8]):
        peers.do("1 draw 2")
    name = peers.hand(1)[0]
    assert peers.do("1 discard #2").story[-1] == f"Ann discards {name} (#2)."


@pytest.mark.parametrize("has_restarted", [False, True])
def test_old_votes_cannot_wipe_a_search_from_the_log(has_restarted):
    """Seat 2 is the host, and holds votes to remove seat 1, its friend, who then searches."""
    peers = FreePeers("1 deal 2")
    shared, removal = peers.entries(), peers.removal(1, entered_by=2)
    wiped = Branch(peers.agreement, shared)
    wiped.hear(peers.forge(2, removal))
    if has_restarted:
        peers.replicas[3] = peers.restarted(3)
    assert "searches" in peers.do("1 search").story[-1]
    victims_own = [each for each in peers.referee.chain[len(shared) :] if each.seat == 3]
    assert victims_own
    assert not wiped.supersedes(peers.replicas[3])


def test_a_seat_that_has_voted_signs_only_its_next_key_switch():
    peers = FreePeers()
    peers.removal(1, entered_by=2)
    start = peers.do("1 draw").referee.position
    assert {each.seat for each in peers.do("1 draw").referee.chain[start:]} == {1}


def test_roll_calls_cannot_fill_the_log_past_its_limit(monkeypatch):
    monkeypatch.setattr("p2p.match.free_dealer.MAX_CHAIN", 30_000)
    peers = FreePeers(seats=2)
    while not peers.table.over and len(peers.log()) < 30_000:
        peers.replicas[2].choose(0, Move(ROLL_CALL, ("1",)))
        peers.settle()
    assert audit(peers.log()).verdict == "complete"
    assert len(peers.log()) < 30_000
