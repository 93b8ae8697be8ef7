"""A replica that starts again from its log, and one whose log has been closed."""

import pytest

from engine.moves import Move
from p2p.match.entries import LinkStep, MoveStep, OpeningStep, RecordKind, ShuffleStep
from p2p.match.referee import Foul, Unsound
from replays.audit import audit
from tests.p2p.tables import Peers, owes, reach, steps_of

TABLES = [
    {"game": "fps", "frags": 1},
    {"game": "cardrpg", "mode": "pvp", "level": 2},
    {"game": "cardhack1", "seats": 3, "dealer": "player", "challenges": 3},
    {"game": "cardhack2", "seats": 1},
]
each_game = pytest.mark.parametrize("table", TABLES, ids=lambda table: table["game"])


@each_game
def test_a_restored_seat_has_the_same_cards_and_prompt_and_signs_nothing_old(table):
    peers, prompts = Peers(**table), 0
    while peers.due and peers.referee.position < 60:
        seat = peers.due.seat
        if peers.referee.position % 7 < 2 or (not prompts and peers.due.step is MoveStep):
            live, twin = peers.replicas[seat].take_update(), peers.restarted(seat)
            again = twin.take_update()
            assert (live and (live.prompt, live.known)) == (again and (again.prompt, again.known))
            assert twin.take_records() == []
            prompts += bool(again and again.prompt)
            peers.replicas[seat] = twin
        peers.step()
    assert prompts
    found = audit(peers.finish().log())
    assert (found.verdict, found.referee.position) == ("complete", len(peers.entries()))


def test_a_restored_attacker_opens_the_card_that_it_laid():
    peers = reach(owes(OpeningStep), frags=1)
    peers.replicas[peers.due.seat] = peers.restarted(peers.due.seat)
    assert audit(peers.finish().log()).verdict == "complete"


def test_an_entry_that_was_never_saved_gives_the_same_roll_when_it_is_made_again():
    peers = reach(owes(LinkStep), game="cardrpg")
    seat = peers.due.seat
    twins = [peers.restarted(seat) for _ in range(2)]
    for twin in twins:
        twin.speak()
    assert twins[0].entries == twins[1].entries
    assert twins[0].referee.position > peers.referee.position


def test_an_old_backup_takes_its_own_entries_back_and_does_not_shuffle_again():
    peers = reach(owes(MoveStep), frags=1)
    hand = peers.replicas[2].take_update().known.faces
    old = peers.restarted(2, peers.entries()[:1])
    for signed in peers.entries(1):
        old.hear(signed)
    assert old.take_update().known.faces == hand
    peers.replicas[2], peers.records[2] = old, peers.records[2][:1] + old.take_records()
    assert audit(peers.finish().log(2)).verdict == "complete"
    assert peers.log(1) == peers.log(2)


def test_signing_from_an_old_backup_without_asking_is_what_would_fork_the_chain():
    peers = reach(owes(MoveStep))
    at = next(n for n, s in enumerate(peers.entries()) if type(steps_of(s)[0]) is ShuffleStep)
    seat = peers.referee.chain[at].seat
    hasty = peers.restarted(seat, peers.entries()[:at])
    hasty.speak()
    with pytest.raises(Foul, match="two different entries"):
        peers.replicas[3 - seat].hear(hasty.entries[at])


def test_a_choice_is_dropped_if_the_seats_own_entry_comes_back_first():
    peers = reach(owes(MoveStep), game="cardrpg", seats=1)
    twin, prompt = peers.restarted(1), peers.prompt()
    twin.choose(prompt.number, Move("fight"))
    peers.step(Move("fight"))
    twin.hear(peers.entries()[-1])
    twin.speak()
    assert twin.entries == peers.entries()


def test_a_log_with_another_secret_is_refused_before_anything_is_signed():
    peers = reach(owes(MoveStep))
    peers.seeds[2] = bytes(32)
    with pytest.raises(Unsound, match="secret other than the saved one"):
        peers.restarted(2)


@pytest.mark.parametrize("closed_by", ["abandoning", "resigning", "evidence"])
def test_nothing_is_signed_or_logged_after_a_log_is_closed(closed_by):
    peers = reach(owes(LinkStep), game="cardrpg")
    replica, twin = peers.replicas[peers.due.seat], peers.restarted(peers.due.seat)
    if closed_by == "evidence":
        with pytest.raises(Foul):
            replica.hear(peers.replicas[3 - replica.seat].sign(b"junk"))
    replica.resign()
    if closed_by == "abandoning":
        replica.abandon()
    for act in (replica.give_up_waiting, replica.abandon, replica.speak) * 2:
        act()
    twin.speak()
    with pytest.raises(Unsound):
        replica.hear(twin.entries[-1])
    (record,) = replica.take_records()
    assert record.kind is not RecordKind.ENTRY


def test_a_game_that_is_over_cannot_be_abandoned():
    peers = reach(lambda p: p.referee.table.over, game="cardrpg", mode="pvp", level=1)
    peers.replicas[1].abandon()
    assert audit(peers.log()).verdict == "decided"


@pytest.mark.parametrize(("game", "ends"), [("cardrpg", True), ("cardhack2", False)])
def test_a_partners_resignation_closes_our_log_only_if_it_ends_the_game(game, ends):
    peers = reach(owes(MoveStep), game=game)
    peers.replicas[1].hear_resignation(peers.replicas[2].resign())
    peers.replicas[1].give_up_waiting()
    assert bool(audit(peers.log()).ending) == ends
