"""Seats that vanish in the middle of anything, a rebuilding of the pile included."""

from random import Random

import pytest

from p2p.fair.elgamal import decrypt
from p2p.fair.secret import MatchSecret
from p2p.match.due import Due
from p2p.match.entries import Intent, RebuildStep
from replays.audit import Verdict, audit
from tests.p2p.free.playing import FreePeers
from tests.p2p.free.test_random_play import assert_whole, random_move


def check_every_card(peers):
    match, cards, seats = peers.agreement.match, peers.referee.dealer.cards, peers.table.seats
    joint = sum(MatchSecret(peers.seeds[seat], match).deck_key for seat in seats)
    known = {seat: peers.latest(seat).known for seat in seats}
    assert_whole(peers.table, lambda card: cards.names[decrypt(joint, cards.joint[card])], known)


@pytest.mark.parametrize("line", ["1 deal 1", "1 shuffle"])
def test_a_second_seat_vanishes_during_the_rebuilding_and_a_third_during_its_tags(line):
    peers = FreePeers("1 deal 2", "1 play #5 down", "5 give #4 to 2", "1 peek 2", seats=5)
    hands = {seat: peers.hand(seat) for seat in (1, 2)}
    peers.away = {4}
    peers.do(line)
    peers.remove(4)
    for seat, stage in ((5, "ENCRYPT"), (3, "TAG")):
        while not (peers.due == Due(seat, RebuildStep) and stage_of(peers) == stage):
            speaker = peers.replicas[peers.due.seat]
            speaker.speak()
            peers.spread(speaker)
        peers.remove(seat)
    assert peers.settle().due == Due(1, Intent)
    assert all(peers.hand(seat)[: len(hand)] == hand for seat, hand in hands.items())
    assert set(peers.hand(2, seen_by=1)) == {None}
    assert peers.view(1)["seats"][0]["area"][0]["name"]
    check_every_card(peers)


def stage_of(peers):
    return peers.referee.dealer.rebuilding._dropout._steps[0][1].name


def test_no_card_is_lost_when_seats_vanish_at_random():
    peers, chance = FreePeers("1 deal 2", seats=5), Random(9)
    for number in range(1, 11):
        if number % 3 == 0 and len(peers.table.seats) - len(peers.away - {*peers.table.gone}) > 3:
            peers.away.add(chance.choice(peers.table.seats))
        here = [seat for seat in peers.table.seats if seat not in peers.away]
        for seat in here:
            peers.replicas[seat].choose(
                0, random_move(peers.game, peers.latest(seat).prompt, chance)
            )
        while peers.settle().due.seat in peers.away:
            peers.remove(*sorted(peers.away - {*peers.table.gone}))
        if peers.away == {*peers.table.gone}:
            check_every_card(peers)
    assert peers.table.gone
    assert audit(peers.log(peers.table.seats[0])).verdict is Verdict.UNFINISHED
