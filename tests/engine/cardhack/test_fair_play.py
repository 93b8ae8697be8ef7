"""Whole adventures between peers, with the fair dealer, and the audit of their logs."""

import pytest

from engine.cardhack.one.events import Spent
from p2p.match.header import BadHeader
from replays.audit import Verdict, audit
from tests.engine.cardhack.playing import ONE, TWO, both_versions, sheet
from tests.p2p.tables import Peers, Veteran, identity, seeded

BUTLERS = sheet(*["Pocket Butler"] * 4)


def table(game, seats, **settings):
    options = {"challenges": 3, "dealer": "player" if seats in (2, 6) else "program"}
    return Peers(game.name, seats, **(options if game is ONE else {}) | settings)


def veteran(sheet):
    return Veteran(identity("veteran"), sheet, seeded("an earlier match"))


def audited(peers):
    """The verdict on the one log that every seat that stayed must hold."""
    (log,) = {peers.log(seat) for seat in peers.replicas.keys() - peers.away}
    checked = audit(log)
    assert checked.verdict is Verdict.COMPLETE, checked.reason
    assert checked.referee.state_hash == peers.referee.state_hash
    return checked


def resign(peers, seat):
    note = peers.replicas[seat].resign()
    for replica in peers.replicas.values():
        replica.hear_resignation(note)
    peers.play_until(lambda peers: peers.referee.table.over or seat in peers.referee.table.gone)
    peers.away.add(seat)


def on_turn(number):
    return lambda peers: peers.referee.table.turns >= number


@both_versions
@pytest.mark.parametrize("seats", range(1, 7))
def test_an_adventure_ends_in_one_sound_log_at_every_table_size(game, seats):
    assert audited(table(game, seats).finish()).referee.table.turns >= seats


@both_versions
def test_the_rest_play_on_after_a_resignation_and_a_removal(game):
    peers = table(game, 4, bot="random").play_until(on_turn(1))
    resign(peers, 2)
    peers.play_until(lambda peers: peers.due.seat == 3).remove(3)
    checked = audited(peers.finish())
    assert checked.referee.table.gone == (2, 3)
    assert checked.referee.table.turns >= 2


def test_a_peer_holds_no_card_of_a_friend_or_the_dealer_that_has_not_been_shown():
    peers = table(ONE, 3, dealer="player").play_until(on_turn(1))
    for seat, updates in peers.updates.items():
        assert set(updates[-1].known.faces) >= set(peers.referee.table.hand(seat)) != set()
        for other in {1, 2, 3} - {seat}:
            assert set(updates[-1].known.faces).isdisjoint(peers.referee.table.hand(other))


def test_an_item_handed_over_can_be_played_by_the_friend():
    peers = table(ONE, 2, dealer="program", heroes={1: veteran(BUTLERS)})

    def lend_and_discard(game, prompt, chance):
        lends = [move for move in prompt.moves if len(move.shows) == 2]
        discards = [move for move in prompt.moves if move.shows == ("Pocket Butler",)]
        return (lends or discards or [game.greedy(prompt)])[0]

    peers.bot = lend_and_discard
    audited(peers.finish())
    events = [event for update in peers.updates[1] for event in update.events]
    assert (2, "Pocket Butler") in [(it.seat, it.card) for it in events if isinstance(it, Spent)]


def test_a_table_refuses_a_hero_with_an_impossible_sheet():
    with pytest.raises(BadHeader, match="A backpack holds 1 to 20 items"):
        table(TWO, 2, heroes={2: veteran(sheet(*["Phoenix Feather"] * 21))})
