"""What the format carries for rooms: a host in any seat or none, held seats, and bystanders."""

import pytest

from engine.registry import find_game
from engine.table import Knowledge
from p2p.match.endings import note_in
from p2p.match.entries import MoveStep
from p2p.match.header import BadHeader, HeaderHost
from replays.audit import audit
from replays.career import read_chapter
from tests.p2p.cheats.parties import THREE, second_is_due
from tests.p2p.tables import Peers, identity, owes, reach


@pytest.mark.parametrize("game", ["fps", "cardrpg", "cardhack1", "cardhack2"])
def test_someone_with_no_seat_follows_a_match_and_knows_no_card(game):
    peers = Peers(game, host="Hal", **({"frags": 1} if game == "fps" else {}))
    watcher, events = peers.bystander("Hal"), []
    for signed in peers.finish().entries():
        watcher.hear(signed)
        watcher.speak()
        update = watcher.take_update()
        assert (update.known, update.prompt) == (Knowledge(), None)
        events += update.events
    assert (watcher.seat, watcher.finished) == (0, True)
    assert watcher.take_records() == peers.records[1]
    assert events == audit(peers.log()).referee.news


def test_a_heard_resignation_closes_the_log_of_someone_with_no_seat():
    peers = reach(owes(MoveStep))
    watcher = peers.bystander()
    watcher.abandon()
    assert not watcher.take_records()
    assert watcher.hear_resignation(note := peers.replicas[2].resign())
    watcher.give_up_waiting()
    assert [note_in(each) for each in watcher.take_records()] == [note]
    assert watcher.take_update().table.winners == (1,)


def test_a_host_with_no_seat_enters_a_removal_as_seat_0():
    peers = reach(second_is_due, **THREE, host="Hal")
    host, peers.records[0] = peers.bystander("Hal"), []
    peers.away.add(2)
    host.enter_removal(peers.removal(2, entered_by=0))
    peers.spread(host)
    found = audit(peers.finish().log())
    assert (found.verdict, found.signers) == ("complete", {1, 2, 3})
    assert [each.seat for each in found.referee.chain].count(0) == 1
    assert read_chapter(found, identity("Ann's hero").key).witnesses == (2, 3)


def test_the_host_may_sit_in_any_seat():
    agreement = Peers(host="Bob").agreement
    assert (agreement.seat_of(agreement.host), list(agreement.signers)) == (2, [1, 2])
    assert Peers(log_format=1).agreement.header.host == HeaderHost("Ann", identity("Ann").key)


def test_the_format_seats_eight(monkeypatch):
    monkeypatch.setattr(type(find_game("cardhack2")), "seats", range(1, 9))
    peers = reach(lambda p: p.due[:2] == (8, MoveStep), game="cardhack2", seats=8)
    peers.remove(7, 8)
    assert audit(peers.log()).referee.dealer.seats == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("seats", "held_by", "absent", "allowed"),
    [
        (3, {}, [2], True),
        (3, {}, [], False),
        (3, {}, [4], False),
        (4, {}, [4, 2], False),
        (5, {}, [4, 2], True),
        (3, {3: "Ann"}, [2], False),
        (3, {1: "Hal", 3: "Hal"}, [2], False),
        (4, {4: "Ann"}, [2], True),
        (5, {4: "Bob", 5: "Bob"}, [2, 4, 5], True),
        (3, {2: "Ann", 3: "Ann"}, [2], True),
        (2, {2: "Ann"}, [2], False),
    ],
)
def test_the_seats_of_one_program_count_once_in_a_majority(seats, held_by, absent, allowed):
    peers = Peers("cardhack2", seats, held_by=held_by, host="Hal")
    assert peers.referee.can_remove(absent) == allowed


def test_a_held_seat_still_signs_a_removal():
    peers = reach(second_is_due, **THREE | {"seats": 4}, held_by={4: "Ann"})
    assert peers.referee.voters((2,)) == [1, 3, 4]


def test_seats_that_one_program_runs_are_no_witnesses_to_each_other():
    peers = reach(owes(MoveStep), **THREE | {"seats": 4}, held_by={2: "Ann", 3: "Ann"})
    found = audit(peers.log())
    heroes = (identity(f"{name}'s hero").key for name in ("Ann", "Bob", "Dan"))
    assert [read_chapter(found, key).witnesses for key in heroes] == [(4,), (4,), (1, 2, 3)]


@pytest.mark.parametrize("held_by", [{1: "Bob"}, {2: "Bob"}, {2: "Cat", 3: "Ann"}])
def test_a_held_seat_neither_hosts_nor_holds(held_by):
    with pytest.raises(BadHeader, match="cannot host, or hold"):
        Peers(**THREE, held_by=held_by)
