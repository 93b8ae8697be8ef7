"""Cheats in the games with heroes, and at larger tables."""

from p2p.fair.shuffle import prove_shuffle
from p2p.match.entries import (
    MoveStep,
    Removal,
    ShuffleStep,
)
from tests.p2p.cheats.tools import cheat, dealer_of, hand_of
from tests.p2p.tables import owes

THREE = {"game": "cardhack1", "seats": 3}


def deciding(about):
    return lambda peers: (prompt := peers.prompt()) and prompt.need.about == about


def move(verb, *words):
    return MoveStep(verb, words, (), b"", None)


def second_is_due(peers):
    return peers.due[:2] == (2, MoveStep)


@cheat(deciding("rest"), "made an illegal move", game="cardrpg")
def buys_a_card_with_no_gold(peers, seat):
    return peers.forge(seat, move("buy", "10"))


@cheat(owes(MoveStep), "made an illegal move", game="cardrpg", mode="pvp")
def attacks_with_an_open_card_that_it_lacks(peers, seat):
    hand = peers.referee.table.players[seat].hand
    return peers.forge(seat, move("attack", str(max(set(range(2, 11)) - set(hand)))))


@cheat(owes(MoveStep), "made an illegal move", game="cardhack2", seats=6)
def outfits_itself_from_outside_the_catalogue(peers, seat):
    return peers.forge(seat, move("pick", "Vorpal Everything"))


@cheat(owes(ShuffleStep), "a shuffle that did not check out", **THREE)
def packs_a_second_copy_of_its_best_item(peers, seat):
    dealer, pile = dealer_of(peers), peers.due.pile
    best, _, *rest = dealer.piles.deck(pile)
    blob = prove_shuffle(dealer.context, dealer.piles.key(pile), [best, best, *rest])
    return peers.forge(seat, ShuffleStep(blob))


@cheat(deciding("act"), "played a card that it does not hold", **THREE)
def uses_an_item_that_is_still_in_its_backpack(peers, seat):
    unborn = 1 + max(handle for each in (1, 2, 3) for handle in hand_of(peers, each))
    return peers.forge(seat, MoveStep("discard", (), (unborn,), b"", None))


@cheat(second_is_due, "without the vote of seat 3", **THREE)
def votes_for_another_seat(peers, seat):
    own = peers.replicas[1].vote((2,), 1)
    return peers.forge(1, Removal((2,), (own, own)))


@cheat(second_is_due, "a removal that is not allowed", **THREE)
def removes_a_seat_on_its_own_vote(peers, seat):
    return peers.forge(1, Removal((2,), (peers.replicas[1].vote((2,), 1),)))


@cheat(second_is_due, "a removal that is not allowed", **THREE)
def removes_the_majority(peers, seat):
    return peers.forge(1, peers.removal(2, 3))


@cheat(second_is_due, "a removal that is not allowed", **THREE)
def removes_a_seat_that_nobody_waits_for(peers, seat):
    return peers.forge(1, peers.removal(3))


@cheat(second_is_due, "without the vote of seat 1", game="cardhack2", seats=5)
def removes_more_seats_than_were_voted_on(peers, seat):
    votes = tuple(peers.replicas[voter].vote((2,), 1) for voter in (1, 3, 4))
    return peers.forge(1, Removal((2, 5), votes))


@cheat(second_is_due, "without the vote", **THREE)
def uses_votes_that_have_lapsed(peers, seat):
    stale = peers.removal(2)
    peers.step()
    peers.play_until(second_is_due)
    return peers.forge(1, stale)


@cheat(second_is_due, "without the vote", **THREE)
def says_afterwards_that_a_seat_was_removed(peers, seat):
    own = peers.replicas[1].vote((2,), 1)
    backdated = peers.forge(1, Removal((2,), (own, own)))
    peers.step()
    return backdated


@cheat(lambda p: p.due[:2] == (1, MoveStep), "a removal after another step", **THREE)
def slips_a_removal_in_behind_its_move(peers, seat):
    step = peers.holder(seat).move_step(peers.prompt().moves[0])
    return peers.forge(seat, step, peers.removal(2))
