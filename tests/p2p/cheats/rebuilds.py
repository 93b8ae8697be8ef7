"""Cheats while the pile is rebuilt without a seat's key."""

from p2p.fair.elgamal import Ciphertext, decrypt
from p2p.fair.same_card import prove_same
from p2p.fair.shuffle import prove_shuffle
from p2p.fair.tags import prove_tags
from p2p.match.entries import MoveStep, RebuildStep
from tests.p2p.cheats.tools import cheat, dealer_of, hand_of, honest, secret_of, shares_for

DEATHMATCH = {"game": "fps", "seats": 3}
REFUSED = "a part of the new pile that did not check out"


def rebuilding(stage):
    """Removes whoever has the first move, and stops at a stage of the rebuilding that follows."""

    def is_there(peers):
        if peers.due.step is MoveStep and not peers.away:
            peers.remove(peers.due.seat)
        return peers.due.step is RebuildStep and dropout_of(peers)._steps[0][1].name == stage

    return is_there


def playing_on(peers):
    rebuilding("")(peers)
    return peers.away and peers.due.step is MoveStep


def dropout_of(peers):
    return dealer_of(peers).rebuilding._dropout


def own_cards(peers):
    return [*dropout_of(peers)._to_encrypt[peers.due.seat].values()]


def encrypted(peers, cards):
    context, secret = dealer_of(peers).context, secret_of(peers).deck_key
    return RebuildStep(prove_same(context, secret, dropout_of(peers).joint_key, cards))


@cheat(rebuilding("ENCRYPT"), REFUSED, **DEATHMATCH)
def swaps_a_card_of_its_hand_for_one_of_its_choosing(peers, seat):
    (c1, c2), *rest = cards = own_cards(peers)
    held = [decrypt(secret_of(peers).deck_key, card) for card in cards]
    wanted = next(each for each in dealer_of(peers).piles._piles["draw"].names if each not in held)
    return peers.forge(seat, encrypted(peers, [Ciphertext(c1, c2 - held[0] + wanted), *rest]))


@cheat(rebuilding("ENCRYPT"), REFUSED, **DEATHMATCH)
def leaves_a_card_of_its_hand_in_the_pile_as_well(peers, seat):
    return peers.forge(seat, encrypted(peers, own_cards(peers)[1:]))


@cheat(rebuilding("ENCRYPT"), REFUSED, **DEATHMATCH)
def passes_off_a_rivals_card_as_its_own_to_learn_its_tag(peers, seat):
    theirs = next(each for by, each in dropout_of(peers)._to_encrypt.items() if by != seat)
    return peers.forge(seat, encrypted(peers, [next(iter(theirs.values())), *own_cards(peers)[1:]]))


@cheat(rebuilding("ENCRYPT"), REFUSED, **DEATHMATCH)
def stacks_the_new_deck(peers, seat):
    dealer, step = dealer_of(peers), honest(peers)
    dealer.take(seat, step)
    dropout = dropout_of(peers)
    stacked = [dropout._deck[1], *dropout._deck[1:]]
    blob = prove_shuffle(dealer.context, dropout.joint_key, stacked)
    return peers.forge(seat, step, RebuildStep(blob))


@cheat(rebuilding("TAG"), REFUSED, **DEATHMATCH)
def swaps_two_tags_so_that_another_card_is_struck(peers, seat):
    one, two, *rest = dropout_of(peers)._to_tag()
    blob = prove_tags(dealer_of(peers).context, secret_of(peers).deck_key, [two, one, *rest])
    return peers.forge(seat, RebuildStep(blob))


@cheat(rebuilding("TAG"), "a move in place of a part of the new pile", **DEATHMATCH)
def plays_on_before_the_pile_is_rebuilt(peers, seat):
    return peers.forge(seat, MoveStep("end", (), (), b"", None))


@cheat(playing_on, "played a card that it does not hold", **DEATHMATCH)
def plays_a_card_from_the_hand_of_the_seat_that_left(peers, seat):
    held = {handle for each in (1, 2, 3) for handle in peers.referee.table.hand(each)}
    return peers.forge(seat, MoveStep("play", (), (min(set(range(1, 16)) - held),), b"", None))


@cheat(playing_on, "a move that did not check out", **DEATHMATCH)
def shows_one_card_of_its_hand_as_another(peers, seat):
    one, two, *_ = hand_of(peers, seat)
    return peers.forge(seat, MoveStep("play", (), (one,), shares_for(peers, [two]), None))


@cheat(playing_on, "has left the match", **DEATHMATCH)
def shoots_at_the_seat_that_left(peers, seat):
    return peers.forge(seat, MoveStep("attack", (*map(str, peers.away),), (), b"", None))
