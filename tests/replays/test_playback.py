from functools import cache

import pytest

from replays.audit import audit
from replays.playback import Playback
from tests.p2p.tables import Peers

NAMES = {1: "Ann", 2: "Bob"}


@cache
def match():
    return Peers(frags=2).finish()


def playback(seat=None, peers=None):
    return Playback(audit((peers or match()).log()).referee, NAMES, seat)


def test_seeking_equals_stepping_in_any_order():
    replay, agreement = playback(), match().agreement
    table = agreement.game.new_table(agreement.setup)
    referee, stepped, is_next_move = audit(match().log()).referee, [], True
    for index, event in enumerate(referee.news):
        event.apply(table)
        is_next_move |= index in referee.move_starts
        if agreement.game.narrate(event, NAMES, replay.known):
            stepped.append(table.copy())
            is_next_move = False
        elif not is_next_move:
            stepped[-1] = table.copy()
    stepped[-1] = table
    moments = range(len(replay.moments))
    for moment in (*reversed(moments), *moments):
        assert replay.table_at(moment) == stepped[moment]


def test_each_turn_starts_at_its_heading():
    replay = playback()
    assert len(replay.turn_starts) == match().replicas[1].referee.table.turns
    for turn, moment in enumerate(replay.turn_starts, 1):
        assert replay.moments[moment][1].startswith(f"Turn {turn}:")


@pytest.mark.parametrize("seat", [1, 2])
def test_a_seats_replay_is_what_that_seat_was_told(seat):
    game = match().agreement.game
    updates = match().updates[seat]
    live = [game.narrate(event, NAMES, each.known) for each in updates for event in each.events]
    assert [text for _, text in playback(seat).moments] == [text for text in live if text]


def test_the_whole_replay_knows_every_card_dealt():
    known = [match().updates[seat][-1].known.faces for seat in (1, 2)]
    assert playback().known.faces == known[0] | known[1]


def test_a_kept_hand_stays_hidden():
    peers = Peers(keep_hand=[2]).play_until(lambda p: p.prompt())
    peers.replicas[peers.due.seat].resign()
    replay = playback(peers=peers.finish())
    table = replay.table_at(len(replay.moments) - 1)
    assert set(replay.known.faces) == set(table.hand(1))
