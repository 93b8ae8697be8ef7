"""A free table on the fair dealer: intents, collecting, leaving, resuming and the audit."""

import pytest

from engine.free.table import PILE
from engine.moves import Move
from p2p.match.due import Due
from p2p.match.entries import CollectedStep, Intent, PresentStep, SwitchStep
from p2p.match.intents import MAX_WAITING
from replays.audit import Verdict, audit
from replays.playback import Playback
from tests.p2p.free.playing import DECK, FreePeers
from tests.p2p.tables import steps_of

EVERY_ACTION = (
    *("1 deal 2", "2 draw 2", "3 turn 2", "2 play #1", "2 play #4 down", "3 peek #4", "2 yes"),
    *("2 give #7 to 3", "3 show #7 to 1", "3 put #7 on top", "1 peek 3", "1 draw", "3 steal 1"),
    *("1 yes", "2 flip #4", "1 tap #1", "1 count #1 x +1", "1 discard #4", "2 take #9"),
    *("2 shuffle hand", "1 undo", "2 yes", "3 yes", "2 show hand", "3 search", "3 take none"),
    *("1 shuffle discards", "2 roll 3d6", "1 seal é", "3 seal no", "2 unseal", "1 end"),
    *("2 create A | B | C", "1 yes", "3 yes", "3 repeal #1", "1 yes", "2 yes", "1 draw"),
)


@pytest.fixture(scope="module")
def played():
    return FreePeers(*EVERY_ACTION)


def test_every_action_is_played_and_each_seat_reads_its_own_hand(played):
    assert "refused" not in " ".join(played.story)
    assert 'Ann chose "é" and Cat chose "no"' in " ".join(played.story)
    names = [name for seat in (1, 2, 3) for name in played.hand(seat)]
    assert None not in names
    assert len(set(names)) == len(names) == 8


def test_a_seat_that_restarts_knows_all_that_it_knew(played):
    for seat in (1, 2, 3):
        assert played.restarted(seat).take_update().known == played.latest(seat).known


def test_a_seal_is_opened_after_a_restart_and_its_size_says_nothing():
    table = FreePeers("2 seal a", "3 seal " + "🂡" * 200)
    steps = [step for signed in table.entries() for step in steps_of(signed)]
    assert len({len(step.seal) for step in steps if isinstance(step, Intent)}) == 1
    table.replicas[3] = table.restarted(3)
    assert table.view(3)["seats"][2]["seal"] == "🂡" * 200
    assert "🂡" * 200 in table.do("1 unseal").story[-1]


def test_a_finished_match_audits_and_its_log_shows_no_hand():
    table = FreePeers("1 deal 2", "2 win 2", "1 yes", "3 yes")
    found = audit(table.log())
    assert (found.verdict, found.winners) == (Verdict.COMPLETE, (2,))
    assert table.log(1) == table.log(2) == table.log(3)
    assert {steps_of(each)[-1].deck_secret for each in table.entries()[-3:]} == {None}
    playback = Playback(found.referee, {})
    end = playback.table_at(len(playback.moments) - 1)
    view = table.game.view(end, playback.known, [1, 2, 3])
    assert [card["name"] for seat in view["seats"] for card in seat["hand"]] == [None] * 6


def test_a_table_for_one_needs_nobody():
    table = FreePeers("1 draw 2", "1 play #1", "1 search", "1 take none", "1 roll", seats=1)
    assert None not in table.hand(1)
    assert audit(table.do("1 win 1").log()).verdict is Verdict.COMPLETE


def test_a_move_is_pending_until_it_is_done_or_refused():
    table = FreePeers("1 turn")
    for line in ("2 take #1", "3 take #1", "3 draw"):
        table.submit(line)
    assert [move.verb for move in table.latest(3).pending] == ["take", "draw"]
    table.settle()
    settled = [each.refusal for update in table.updates[3] for each in update.settled]
    assert settled[0].endswith("is in Bob's hand.")
    assert (settled[1:], table.latest(3).pending, len(table.hand(3))) == ([None], (), 1)


def test_a_move_that_no_honest_program_makes_is_only_refused():
    table = FreePeers()
    before = table.referee.state_hash
    for move in (
        Move("draw", ("-1",)),
        Move("draw", ("01",)),
        Move("x"),
        Move("end", ("1",), lays="a"),
    ):
        table.replicas[2].choose(0, move)
    assert (
        table.settle().story[-4:]
        == ["Bob's move is refused. That is not an action at this table."] * 4
    )
    assert table.referee.state_hash == before


def test_a_seat_cannot_pile_up_intents_without_limit():
    table = FreePeers()
    for _ in range(MAX_WAITING + 1):
        table.replicas[2].choose(0, Move("draw", ("1",)))
    assert "Too many" in table.latest(2).settled[0].refusal


def test_an_intent_from_before_a_restart_is_entered_once_and_its_rival_is_told():
    table = FreePeers()
    table.replicas[1].hear_intent(table.intent("2 draw"))
    table.replicas[2] = table.restarted(2)
    table.intent("2 turn")
    table.settle()
    assert (len(table.hand(2)), table.view(2)["centre"]) == (1, [])
    assert "before the restart" in str([update.settled for update in table.updates[2]])


def test_eight_seats_give_their_key_switches_in_one_entry():
    table = FreePeers(seats=8)
    start = table.referee.position
    entries = table.do("5 draw").entries()[start:]
    assert [[*map(type, steps_of(each))] for each in entries] == [
        [Intent, SwitchStep],
        [CollectedStep],
    ]
    assert None not in table.hand(5)


def test_a_seat_whose_switch_is_late_or_false_must_sign_one_itself():
    table = FreePeers(seats=4)
    table.mute = {2, 3}
    table.submit("1 draw")
    table.replicas[1].speak()
    table.spread(table.replicas[1])
    table.replicas[4].speak()
    (genuine,) = table.replicas[4].for_orderer()
    table.replicas[1].hear_switches(type(genuine)(3, genuine.exposure, genuine.blobs))
    assert [each.seat for each in table.settle().referee.chain[-4:]] == [1, 1, 2, 3]
    assert None not in table.hand(1)


@pytest.mark.parametrize(
    "line", ["2 draw", "2 shuffle hand", "2 search", "2 shuffle", "2 roll", "2 unseal", "3 yes"]
)
def test_an_action_that_a_vanished_seat_holds_up_is_finished_without_it(line):
    table = FreePeers("1 deal 2", "4 play #3 down", "4 seal x", "1 seal y", "2 steal 3", seats=4)
    cards = {*table.hand(1), *table.hand(2), *table.hand(3)}
    table.away = {4}
    assert table.do(line).due.seat == 4
    table.remove(4)
    assert table.settle().due == Due(1, Intent)
    assert "refused" not in " ".join(table.story)
    assert cards <= {*table.hand(1), *table.hand(2), *table.hand(3)}
    table.do("1 shuffle", f"1 turn {len(table.table.at(PILE))}")
    seen = [*table.hand(1), *table.hand(2), *table.hand(3)]
    assert len({*seen, *(card["name"] for card in table.view(1)["centre"])}) == DECK.total


def test_a_roll_call_lets_a_quiet_table_remove_a_seat_and_of_two_neither_can():
    table = FreePeers("1 deal 1", "1 win 1", "2 yes")
    table.away = {3}
    table.replicas[2].call(3)
    assert table.settle().due == Due(3, PresentStep)
    table.remove(3)
    assert audit(table.settle().log()).winners == (1,)
    assert not FreePeers(seats=2).referee.can_remove([2])


def test_when_the_orderer_leaves_the_next_seat_orders_and_hands_stay():
    table = FreePeers("1 deal 2")
    hand = table.hand(3)
    assert table.resign(1).due == Due(2, Intent)
    table.away = {1}
    assert table.do("3 give #2 to 2", "2 draw").hand(2)[2] == hand[0]
    assert audit(table.resign(2).log(3)).winners == (3,)


def test_a_host_with_no_seat_leaves_the_order_to_the_first_seat():
    assert FreePeers("2 draw", host="Hal").due == Due(1, Intent)


def test_the_log_ends_before_its_size_limit(monkeypatch):
    monkeypatch.setattr("p2p.match.free_dealer.MAX_CHAIN", 60_000)
    table = FreePeers(seats=1)
    while not table.table.over:
        table.replicas[1].choose(0, Move("shuffle"))
        table.settle()
    assert "% full" in " ".join(table.story)
    assert 40_000 < len(table.log()) < 60_000


def test_a_long_shuffle_says_which_seat_it_has_reached():
    long, short = FreePeers(seats=2, cards=None, copies=2), FreePeers(seats=2)
    assert [each.shuffling for each in long.updates[1] if each.shuffling] == [(2, 2)]
    assert not any(each.shuffling for each in short.updates[1])
