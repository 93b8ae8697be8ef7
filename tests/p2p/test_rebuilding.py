"""Going on without a seat's key, in Deathmatch: nobody's hand changes, or is seen."""

from collections import Counter
from itertools import combinations, pairwise
from types import SimpleNamespace

import pytest

from engine.fps.events import Lapsed, Shuffled
from engine.fps.table import PILE
from engine.moves import Move
from p2p.fair.elgamal import Ciphertext, decrypt
from p2p.fair.group import ORDER, BadProof, decode_point
from p2p.fair.secret import MatchSecret
from p2p.match.entries import (
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    RebuildStep,
    SharesStep,
    ShuffleStep,
)
from replays.audit import audit
from tests.engine.fps.adapter import all_cards, census
from tests.p2p.tables import Peers, owes, reach, steps_of


def deck_key(peers, *seats):
    secrets = (MatchSecret(peers.seeds[seat], peers.agreement.match) for seat in seats)
    return sum(secret.deck_key for secret in secrets) % ORDER


def hands(peers):
    """What each remaining seat can read of its own hand."""
    table = peers.referee.table
    return {
        seat: {
            handle: face
            for handle, face in peers.replicas[seat]._secrets.known.faces.items()
            if handle in table.hand(seat)
        }
        for seat in peers.replicas.keys() - peers.away
    }


def assert_every_card_is_there_once(peers):
    dealer = peers.referee.dealer
    pile, key = dealer.piles._piles[PILE], deck_key(peers, *dealer.seats)
    hidden = {PILE: [pile.names[decrypt(key, card)] for card in pile.deck]}
    known = {seat: replica._secrets.known for seat, replica in peers.replicas.items()}
    found = census(dealer.match.table, SimpleNamespace(_hidden=hidden, known=known))
    assert Counter(found) == Counter(all_cards(peers.agreement.setup))


def vanish(peers):
    """The seat that is due is removed, and the rest go on to their next decision."""
    absent = peers.due.seat
    before = hands(peers)
    peers.remove(absent)
    peers.play_until(owes(MoveStep))
    assert absent in peers.referee.table.gone
    for seat, hand in hands(peers).items():
        assert before[seat].items() <= hand.items()
        assert len(hand) == len(peers.referee.table.hand(seat))
    assert_every_card_is_there_once(peers)


def resign(peers, seat):
    note = peers.replicas[seat].resign()
    peers.away.add(seat)
    for each in peers.replicas.keys() - peers.away:
        assert peers.replicas[each].hear_resignation(note)


def assert_finishes(peers):
    one, *rest = peers.finish().referee.dealer.seats
    found = audit(peers.log(one))
    assert found.verdict == "complete" and found.winners[0] in (one, *rest)
    assert {peers.log(seat) for seat in rest} == {peers.log(one)}
    assert peers.restarted(one).referee.state_hash == found.referee.state_hash


def told(peers, kind):
    updates = peers.updates[min(peers.referee.dealer.seats)]
    return [event for update in updates for event in update.events if isinstance(event, kind)]


def late(step):
    return lambda peers: peers.due.step is step and peers.referee.table.turns > 1


@pytest.mark.parametrize(
    "moment",
    [
        *(
            pytest.param(owes(step), id=f"first {step.__name__}")
            for step in (KeysStep, ShuffleStep, LinkStep, SharesStep, MoveStep)
        ),
        pytest.param(late(LinkStep), id="a later roll"),
    ],
)
def test_the_rest_finish_without_a_seat_whatever_it_owed(moment):
    peers = reach(moment, seats=3, frags=1)
    vanish(peers)
    assert_finishes(peers)


def test_a_draw_that_was_cut_off_is_dealt_again_and_reported():
    peers = reach(late(SharesStep), seats=3, frags=1)
    handles = peers.due.handles
    vanish(peers)
    assert any(hand.keys() >= {*handles} for hand in hands(peers).values())
    found = audit(peers.finish().log(min(peers.referee.dealer.seats)))
    assert f"and dealt {len(handles)} card" in found.reason


def test_hands_from_before_a_reshuffle_survive_a_seat_that_vanishes_during_it_and_after():
    peers = reach(late(ShuffleStep), seats=3, frags=50)
    vanish(peers)
    peers = reach(lambda p: len(told(p, Shuffled)) > 1 and owes(MoveStep)(p), seats=3, frags=50)
    vanish(peers)


def test_seats_vanish_one_after_another_in_the_middle_of_rebuilding():
    peers = reach(owes(MoveStep), seats=5, frags=1)
    for steps_taken in (1, 4):  # among the shuffles, and then among the tags
        peers.remove(peers.due.seat)
        peers.play_until(owes(RebuildStep))
        for _ in range(steps_taken - 1):
            peers.step()
        assert peers.due.step is RebuildStep
    vanish(peers)
    assert len(peers.referee.table.gone) == 3
    assert not peers.referee.can_remove([peers.due.seat])
    assert_finishes(peers)


def test_a_card_that_was_opened_for_a_lapsed_attack_is_neither_lost_nor_doubled():
    peers = reach(owes(MoveStep), seats=4, frags=1)
    attacker, prompt = peers.due.seat, peers.prompt()
    defender = attacker % 4 + 1
    peers.step(Move("attack", (str(defender),), lays=prompt.hand[0]))
    peers.step(Move("defend", lays=peers.prompt().hand[0]))
    assert peers.due[:2] == (attacker, OpeningStep) and peers.referee.dealer.face_up
    vanish(peers)
    assert told(peers, Lapsed) and peers.due.seat == defender
    vanish(peers)
    assert_finishes(peers)


def test_a_seat_that_resigns_owes_nothing_and_the_last_one_left_wins():
    peers = reach(owes(MoveStep), seats=3)
    stays = peers.due.seat
    one, two = {1, 2, 3} - {stays}
    before = hands(peers)
    resign(peers, one)
    peers.step()
    peers.play_until(owes(MoveStep))
    assert hands(peers) == {seat: before[seat] for seat in (stays, two)}
    assert_every_card_is_there_once(peers)
    resign(peers, two)
    peers.step()
    assert audit(peers.log(stays)).winners == (stays,)


def test_a_resignation_that_nobody_entered_ends_the_game_though_a_removal_is_still_untold():
    peers = Peers(seats=3)
    peers.remove(1)
    quitter = peers.due.seat
    (stays,) = {2, 3} - {quitter}
    resign(peers, quitter)
    peers.replicas[stays].give_up_waiting()
    found = audit(peers.log(stays))
    assert (found.verdict, found.winners) == ("decided", (stays,))


def test_all_the_others_together_with_the_leaver_read_nothing_of_an_honest_hand_or_the_pile():
    """They try their keys, in every combination, on every pair of points that the steps hold."""
    peers = reach(owes(MoveStep), seats=3)
    start = len(peers.entries(peers.due.seat % 3 + 1))
    vanish(peers)
    honest = min(peers.referee.dealer.seats)
    piles = peers.referee.dealer.piles
    steps = [step for signed in peers.entries(honest)[start:] for step in steps_of(signed)]
    pairs = [*piles.deck(PILE)]
    for blob in (step.blob for step in steps if isinstance(step, RebuildStep)):
        points = leading_points(blob)
        pairs += pairwise(points)
    pairs += [(each.ciphertext.c1, each.residue) for each in piles._dealt.values()]

    def readable(keys):
        cards = piles._piles[PILE].names
        return {card for key in keys for c1, c2 in pairs if (card := read(key, c1, c2)) in cards}

    def read(key, c1, c2):
        return decrypt(key, Ciphertext(c1, c2)) if key else c2

    others = {1, 2, 3} - {honest}
    theirs = [deck_key(peers, *some) for size in range(3) for some in combinations(others, size)]
    (rival,) = others - peers.away
    names = piles._piles[PILE].names
    assert sorted(map(names.get, readable(theirs))) == sorted(hands(peers)[rival].values())
    assert readable([deck_key(peers, honest, rival)]) == set(names)


def leading_points(blob):
    points = []
    for at in range(0, len(blob), 33):
        try:
            points.append(decode_point(blob[at : at + 33]))
        except BadProof:
            break
    return points
