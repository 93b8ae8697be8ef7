"""What cheats are built from: the real protocol code, with a seat's true secrets."""

import pytest

from engine.moves import Move
from p2p.fair.secret import MatchSecret
from p2p.fair.shares import prove_shares

CHEATS = []


def cheat(when, deed, **table):
    """Registers a function that gives a cheat's signed entry, and the words that refuse it."""

    def register(function):
        CHEATS.append(
            pytest.param(when, table or {"frags": 2}, function, deed, id=function.__name__)
        )
        return function

    return register


def acting(peers):
    prompt = peers.prompt()
    return prompt and prompt.need.about == "act" and len(set(prompt.hand)) > 1


def acting_late(peers):
    return acting(peers) and peers.replicas[1].referee.dealer.shown[peers.due.seat].faces


def honest(peers):
    return peers.holder(peers.due.seat).owed_step(peers.due)


def dealer_of(peers):
    return peers.replicas[peers.due.seat].referee.dealer


def secret_of(peers):
    return MatchSecret(peers.seeds[peers.due.seat], peers.agreement.match)


def hand_of(peers, seat):
    return peers.replicas[seat].referee.table.hand(seat)


def shares_for(peers, handles, key=None):
    dealer = dealer_of(peers)
    key = key or secret_of(peers).deck_key
    return prove_shares(dealer.context, key, dealer.piles.ciphertexts(handles))


def links_given(peers):
    return dealer_of(peers).dice.released[peers.due.seat]


def end_turn(peers):
    return peers.holder(peers.due.seat).move_step(Move("end"))
