"""Playing on without a seat, at tables of three and more."""

import pytest

from p2p.fair.piles import Piles
from p2p.match.due import BadStep
from p2p.match.entries import ClosingStep, KeysStep, LinkStep, MoveStep, ShuffleStep
from p2p.match.referee import Overtaken, Unsound
from replays.audit import audit
from tests.p2p.tables import Peers, owes, reach, steps_of

SHORT = {"game": "cardhack1", "seats": 3, "challenges": 3}


def links_of(peers, seat):
    mine = zip(peers.referee.chain, peers.entries(min(peers.referee.dealer.seats)), strict=True)
    steps = (step for each, signed in mine if each.seat == seat for step in steps_of(signed))
    return [step.link for step in steps if isinstance(step, LinkStep)]


def last_to_give_a_link(peers):
    released = peers.referee.dealer.dice.released
    others = [count for seat, count in released.items() if seat != peers.due.seat]
    return peers.due.step is LinkStep and min(others) > released[peers.due.seat]


@pytest.mark.parametrize("step", [KeysStep, MoveStep, ShuffleStep, LinkStep])
def test_the_rest_finish_without_a_seat_whatever_it_owed(step):
    peers = reach(owes(step), **SHORT)
    absent = peers.due.seat
    peers.remove(absent)
    one, two = peers.finish().referee.dealer.seats
    found = audit(peers.log(one))
    assert peers.log(one) == peers.log(two)
    assert (found.verdict, found.referee.table.gone) == ("complete", (absent,))
    assert absent not in found.winners
    assert f"removed seat {absent}" in found.reason


def test_a_table_of_six_goes_on_without_its_host_and_another_at_once():
    peers = reach(lambda p: p.due[:2] == (1, LinkStep), game="cardhack2", seats=6)
    peers.remove(1, 4)
    peers.play_until(lambda p: p.referee.table.turns > 3)
    found = audit(peers.log(2))
    assert (found.verdict, found.referee.table.gone) == ("unfinished", (1, 4))
    assert "removed seat 1 and seat 4" in found.reason


def test_removing_the_player_who_deals_awards_nothing():
    peers = reach(lambda p: p.due[:2] == (3, MoveStep), **SHORT, dealer="player")
    peers.remove(3)
    found = audit(peers.finish().log())
    assert (found.verdict, found.winners) == ("complete", ())


def test_a_roll_that_the_absent_seat_saw_is_made_again_with_fresh_links_and_reported():
    peers = reach(last_to_give_a_link, **SHORT)
    absent = peers.due.seat
    before = {seat: links_of(peers, seat) for seat in (1, 2, 3) if seat != absent}
    peers.remove(absent)
    while not peers.referee.dealer.dice.seeded and peers.due.step is LinkStep:
        peers.step()
    for seat, old in before.items():
        links = links_of(peers, seat)
        assert len(set(links)) == len(links) > len(old)
    assert "made 1 roll again" in audit(peers.log(min(before))).reason


def test_a_removal_at_a_decision_repeats_no_roll():
    peers = reach(owes(MoveStep), **SHORT)
    peers.remove(peers.due.seat)
    assert "No dice were being rolled" in audit(peers.log(min(peers.referee.dealer.seats))).reason


def test_a_removed_seats_hand_stays_secret_and_the_others_still_publish_theirs():
    peers = reach(lambda p: owes(MoveStep)(p) and p.referee.table.hand(p.due.seat), **SHORT)
    absent = peers.due.seat
    hand = peers.referee.table.hand(absent)
    peers.remove(absent)
    referee = audit(peers.finish().log(min(peers.referee.dealer.seats))).referee
    assert not set(hand) & {each for seat in (1, 2, 3) for each in referee.dealer.shown[seat].faces}
    for seat in referee.dealer.seats:
        assert set(referee.table.hand(seat)) <= set(referee.dealer.shown[seat].faces)


def test_nobody_can_be_removed_while_cards_are_under_the_joint_key(monkeypatch):
    stack = Piles.stack
    monkeypatch.setattr(Piles, "stack", lambda piles, name, cards, _: stack(piles, name, cards))
    peers = reach(owes(ShuffleStep), **SHORT)
    assert peers.referee.voters((peers.due.seat,)) == []


@pytest.mark.parametrize(
    ("seats", "absent", "voters"),
    [
        (2, (1,), []),
        (3, (1,), [2, 3]),
        (3, (2,), []),
        (3, (1, 2), []),
        (4, (1, 2), []),
        (5, (1, 4), [2, 3, 5]),
        (5, (4, 1), []),
        (5, (1, 1), []),
        (5, (1, 6), []),
    ],
)
def test_a_removal_needs_the_due_seat_among_the_absent_and_a_majority_left(seats, absent, voters):
    assert Peers("cardhack2", seats).referee.voters(absent) == voters


def test_a_seat_that_withholds_only_its_countersignature_is_not_removed():
    peers = reach(owes(ClosingStep), **SHORT)
    assert peers.referee.voters((peers.due.seat,)) == []
    assert audit(peers.log()).verdict == "decided"


def test_votes_lapse_once_the_seat_speaks_and_the_host_carries_on():
    peers = reach(lambda p: p.due[:2] == (2, MoveStep), **SHORT)
    stale = peers.removal(2)
    peers.step()
    peers.play_until(lambda p: p.due.seat == 2)
    with pytest.raises(BadStep, match="without the vote"):
        peers.replicas[1].enter_removal(stale)
    assert audit(peers.finish().log()).verdict == "complete"


def test_a_late_entry_that_crosses_its_removal_blames_nobody():
    peers = reach(lambda p: p.due[:2] == (2, LinkStep), **SHORT)
    at, late = peers.referee.position, peers.replicas[2]
    late.speak()
    peers.remove(2)
    with pytest.raises(Overtaken):
        late.hear(peers.entries()[at])
    with pytest.raises(Unsound, match="had been removed") as refusal:
        peers.replicas[3].hear(late.entries[at])
    assert not isinstance(refusal.value, Overtaken)
    assert {audit(peers.log(seat)).verdict for seat in (1, 2, 3)} == {"unfinished"}


def test_a_resignation_lets_the_rest_play_on_with_no_vote():
    peers = reach(lambda p: p.due[:2] == (1, MoveStep), **SHORT)
    peers.replicas[1].hear_resignation(peers.replicas[3].resign())
    peers.away.add(3)
    found = audit(peers.finish().log())
    assert (found.verdict, found.referee.table.gone) == ("complete", (3,))
