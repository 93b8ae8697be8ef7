"""Cheats at a free table of three, where seat 1 is the orderer."""

import pytest
from msgspec.structs import replace

from engine.free.table import PILE
from p2p.fair.key_switch import prove_switch
from p2p.fair.same_card import prove_same
from p2p.fair.secret import MatchSecret
from p2p.fair.shares import prove_shares
from p2p.fair.shuffle import prove_shuffle
from p2p.match.entries import (
    CollectedStep,
    MoveStep,
    RebuildStep,
    ShuffleStep,
    SwitchStep,
    UnsealStep,
)
from p2p.match.intents import intent_message
from tests.p2p.cheats.tools import dealer_of, secret_of
from tests.p2p.free.playing import FreePeers

FREE_CHEATS = []
FALSE_SWITCH = "a key switch that did not check out"


def cheat(deed, *lines):
    """Registers a function that gives a cheat's signed entry, once these lines are played."""

    def register(function):
        FREE_CHEATS.append(pytest.param(lines, function, deed, id=function.__name__))
        return function

    return register


def begin(peers, line):
    """Only the orderer has spoken since this move."""
    peers.replicas[1].hear_intent(peers.intent(line)) if line[0] != "1" else peers.submit(line)
    peers.replicas[1].speak()
    peers.spread(peers.replicas[1])
    return dealer_of(peers)


def signed_by(peers, seat, intent):
    message = intent_message(peers.agreement.match, intent)
    return replace(intent, signature=peers.identities[seat].sign(message))


def switch(peers, prove, viewer, cards, key=None, to=None):
    dealer, seat = dealer_of(peers), peers.due.seat
    context, key = dealer.exposure._context(seat, viewer), key or secret_of(peers).deck_key
    keys = [dealer.cards.keys[to or viewer]] if viewer else []
    return peers.forge(seat, SwitchStep((prove(context, key, *keys, cards),)))


def pile_cards(peers, *depths):
    return dealer_of(peers).cards.ciphertexts(peers.table.at(PILE)[n].card for n in depths)


@cheat(FALSE_SWITCH)
def gives_a_key_switch_under_another_key(peers):
    begin(peers, "2 draw")
    return switch(peers, prove_switch, 2, pile_cards(peers, 0), key=7)


@cheat(FALSE_SWITCH)
def switches_a_card_to_a_friend_in_place_of_its_viewer(peers):
    begin(peers, "2 draw")
    return switch(peers, prove_switch, 2, pile_cards(peers, 0), to=1)


@cheat(FALSE_SWITCH)
def deals_the_second_card(peers):
    begin(peers, "2 draw")
    return switch(peers, prove_switch, 2, pile_cards(peers, 1))


@cheat(FALSE_SWITCH, "2 draw 2")
def swaps_the_card_that_it_gives(peers):
    other = begin(peers, "2 give #1 to 3").cards.readable[2][peers.handles(2)[1]]
    return switch(peers, prove_same, 3, [other])


@cheat(FALSE_SWITCH, "2 draw 2", "2 play #1 down")
def swaps_the_card_that_it_turns_up(peers):
    other = begin(peers, "2 flip #1").cards.readable[2][peers.handles(2)[0]]
    return switch(peers, prove_shares, 0, [other])


@cheat("a shuffle that did not check out", "2 draw 2")
def swaps_a_card_of_its_hand_for_the_top_of_the_pile(peers):
    dealer = begin(peers, "2 shuffle hand")
    deck = [dealer.shuffling.deck[0], *pile_cards(peers, 0)]
    return peers.forge(2, ShuffleStep(prove_shuffle(dealer.context, dealer.cards.joint_key, deck)))


@cheat("key switches that did not check out")
def enters_one_seats_key_switch_as_anothers(peers):
    begin(peers, "1 draw")
    return peers.forge(1, CollectedStep(((3, peers.replicas[2]._secrets.switches()),)))


@cheat("does not owe those key switches")
def enters_a_key_switch_twice(peers):
    begin(peers, "1 draw")
    return peers.forge(1, CollectedStep(((2, peers.replicas[2]._secrets.switches()),) * 2))


@cheat("an intent that is forged")
def acts_in_another_seats_name(peers):
    return peers.forge(1, signed_by(peers, 1, peers.intent("2 draw")))


@cheat("an intent that is forged")
def alters_an_intent(peers):
    return peers.forge(1, replace(peers.intent("2 draw"), words=("5",)))


@cheat("an intent that is forged")
def enters_an_intent_from_another_match(peers):
    return peers.forge(1, FreePeers(seed=1).intent("2 draw"))


@cheat("an intent for the second time")
def repeats_an_intent(peers):
    intent = peers.intent("2 count me chips -5")
    return peers.settle().forge(1, intent)


@cheat("out of its seat's order")
def reorders_a_seats_intents(peers):
    peers.intent("2 draw")
    return peers.forge(1, peers.intent("2 turn"))


@cheat("signed after another history")
def enters_an_intent_from_another_branch(peers):
    return peers.forge(1, signed_by(peers, 2, replace(peers.intent("2 draw"), head=bytes(32))))


@cheat("an intent of the wrong size")
def enters_a_huge_intent(peers):
    return peers.forge(1, signed_by(peers, 2, replace(peers.intent("2 draw"), words=("9" * 9000,))))


@cheat("an action out of turn")
def enters_its_own_intent_ahead_of_the_orderer(peers):
    return peers.forge(2, peers.intent("2 draw"))


@cheat("a move in place of an action")
def moves_without_signing_an_intent(peers):
    return peers.forge(1, MoveStep("draw", ("1",), (), b"", None))


@cheat("a key switch in place of an action")
def starts_a_peek_that_no_intent_logs(peers):
    key = dealer_of(peers).cards.keys[2]
    blob = prove_switch(b"", secret_of(peers).deck_key, key, pile_cards(peers, 0))
    return peers.forge(1, SwitchStep((blob,)))


@cheat("two different entries")
def wipes_a_peek_from_the_log_once_it_has_the_key_switches(peers):
    harmless = peers.forge(1, peers.intent("2 end"))
    begin(peers, "1 peek")
    return harmless


@cheat("an intent that is forged", "2 draw", "1 steal 2")
def says_yes_for_the_seat_that_it_steals_from(peers):
    no = peers.intent("2 no")
    return peers.forge(1, signed_by(peers, 1, replace(no, words=("1", "true"))))


@cheat("a key switch in place of an action", "2 draw", "2 play #1 down")
def takes_a_face_down_card_without_waiting_for_a_yes(peers):
    return peers.forge(1, peers.intent("3 take #1"), SwitchStep((b"",)))


@cheat("not the key that was sealed", "2 seal rock")
def opens_its_seal_to_another_choice(peers):
    begin(peers, "1 unseal")
    return peers.forge(2, UnsealStep(bytes(32)))


@cheat("not the key that was sealed")
def copies_a_seal(peers):
    original = peers.intent("2 seal rock")
    peers.settle().away = {3}
    peers.replicas[1].hear_intent(signed_by(peers, 3, replace(original, seat=3)))
    peers.settle().do("1 unseal")
    key = MatchSecret(peers.seeds[2], peers.agreement.match).seal_key(original.seal[:16])
    for signed in peers.entries()[peers.replicas[3].referee.position :]:
        peers.replicas[3].referee.receive(signed)
    return peers.forge(3, UnsealStep(key))


def rebuild_with(peers, change):
    """Seat 3 is removed, and seat 2 encrypts afresh what `change` makes of its own cards."""
    peers.away = {3}
    peers.do("1 draw 2").remove(3)
    dealer = dealer_of(peers)
    dropout = dealer.rebuilding._dropout
    cards = change([*dropout._to_encrypt[2].values()], dealer)
    blob = prove_same(dealer.context, secret_of(peers).deck_key, dropout.joint_key, cards)
    return peers.forge(2, RebuildStep(blob))


@cheat("a part of the new pile that did not check out", "1 deal 1", "2 peek")
def keeps_a_card_that_it_peeked_at_in_place_of_its_hand_when_a_seat_goes(peers):
    return rebuild_with(peers, lambda own, dealer: [*dealer.cards.readable[2].values()][-1:])


@cheat("a part of the new pile that did not check out", "1 deal 1", "2 draw", "2 play #1 down")
def swaps_its_face_down_card_for_one_in_its_hand_when_a_seat_goes(peers):
    return rebuild_with(peers, lambda own, dealer: own[::-1])
