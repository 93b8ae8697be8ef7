"""Who can learn which card, given the whole log and the deck keys of any seats but one."""

from collections import defaultdict
from itertools import combinations, product

import pytest

from engine.free.events import Changed
from p2p.fair.elgamal import decrypt
from p2p.fair.group import IDENTITY, secret_times, total
from p2p.fair.secret import MatchSecret
from p2p.match.hidden_cards import Exposure, HiddenCards
from replays.audit import audit
from tests.p2p.free.playing import FreePeers

SEATS = (1, 2, 3)
ALL = "0123"
"""With 0 for someone who has no key at all."""


class Eavesdropper:
    """It keeps every ciphertext and key switch in a log, and tries all ways of adding them up."""

    def __init__(self, peers, monkeypatch):
        self.keys = {
            seat: MatchSecret(seed, peers.agreement.match).deck_key
            for seat, seed in peers.seeds.items()
        }
        self.ciphertexts, self.given = defaultdict(set), defaultdict(set)
        add, take = HiddenCards.add, Exposure.take

        def keep_cards(cards, ciphertexts, keeping):
            handles = add(cards, ciphertexts, keeping)
            for handle, ciphertext in cards.joint.items():
                self.ciphertexts[handle].add(ciphertext)
            return handles

        def keep_switches(exposure, seat, blobs):
            for viewer, switches in exposure.check(seat, blobs).items():
                for handle, each in zip(exposure._views[viewer], switches, strict=True):
                    self.given[handle, seat].add(each)
            take(exposure, seat, blobs)

        monkeypatch.setattr(HiddenCards, "add", keep_cards)
        monkeypatch.setattr(Exposure, "take", keep_switches)
        referee = audit(peers.log(min(peers.replicas.keys() - peers.away))).referee
        self.cards = referee.dealer.cards
        for readable in self.cards.readable.values():
            for handle, ciphertext in readable.items():
                self.ciphertexts[handle].add(ciphertext)
        layouts = [event.layout for event in referee.news if isinstance(event, Changed)]
        pieces = [piece for layout in layouts for _, piece in layout.pieces()]
        self.ids = {piece.card: piece.id for piece in pieces if piece.id}

    def opened(self, seats):
        """The ids of the cards that these seats can read. One that was never named is 0."""
        return {self.ids.get(each, 0) for each in self.ciphertexts if self._opens(each, seats)}

    def _opens(self, handle, seats):
        keys = [0, *(self.keys[seat] for seat in seats)]
        for c1, c2 in self.ciphertexts[handle]:
            guesses = [
                {IDENTITY, secret_times(self.keys[seat] * (seat in seats), c1)}
                | {decrypt(key, each) for each in self.given[handle, seat] for key in keys}
                for seat in SEATS
            ]
            if any(c2 - total(shares) in self.cards.names for shares in product(*guesses)):
                return True
        return False


# The lines, and for each id the seats that may know its card. None of the rest may be known.
CASES = {
    "draw": (["1 draw", "2 draw 2"], {1: "1", 2: "2", 3: "2"}),
    "deal": (["3 deal 1"], {1: "1", 2: "2", 3: "3"}),
    "play face down, and move": (["2 draw", "2 play #1 down", "2 play #1 to 3"], {1: "2"}),
    "give": (["1 draw", "1 give #1 to 2"], {1: "12"}),
    "give, and give back": (["3 draw", "3 give #1 to 2", "2 give #1 to 3"], {1: "23"}),
    "show to one": (["2 draw 2", "2 show #1 to 3"], {1: "23", 2: "2"}),
    "show a hand to one": (["3 draw 2", "3 show hand to 1"], {1: "13", 2: "13"}),
    "peek, and another draws": (["1 peek 2", "2 draw 3"], {1: "12", 2: "12", 3: "2"}),
    "peek at a card": (["1 draw", "1 play #1 down", "3 peek #1", "1 yes"], {1: "13"}),
    "a refused request": (["1 draw", "1 play #1 down", "3 peek #1", "1 no"], {1: "1"}),
    "take": (["2 draw", "2 play #1 down", "3 take #1", "2 yes"], {1: "23"}),
    "put, and another draws": (["1 draw", "1 put #1 on top", "3 draw 2"], {1: "13", 2: "3"}),
    "put, shuffle and draw": (
        ["1 draw", "1 put #1 on top", "1 shuffle", "2 draw"],
        {1: "1", 2: "2"},
    ),
    "shuffle a hand": (["1 draw", "1 show hand to 2", "1 shuffle hand"], {1: "12", 2: "1"}),
    "steal": (["1 draw", "1 show hand to 3", "2 steal 1", "1 yes"], {1: "13", 2: "12"}),
    "search": (["2 search", "2 take #3", "1 draw"], dict.fromkeys(range(1, 17), "2") | {17: "1"}),
    "shuffle all": (["1 deal 1", "1 shuffle all", "2 yes", "3 yes"], {1: "2", 2: "3", 3: "1"}),
    "undo": (["1 draw", "1 shuffle", "1 undo", "2 yes", "3 yes", "2 draw"], {1: "1", 2: "2"}),
    "create": (["2 draw", "1 create A", "2 yes", "3 yes", "3 draw"], {1: "2", 2: "3"}),
    "tap, count, roll, seal and end": (
        ["1 draw", "1 play #1 down", "1 tap #1", "1 count #1 x +1", "2 roll", "3 seal x", "1 end"],
        {1: "1"},
    ),
    "win": (["1 deal 1", "1 win", "2 yes", "3 yes"], {1: "2", 2: "3", 3: "1"}),
}


def assert_known_only(peers, monkeypatch, allowed):
    spy = Eavesdropper(peers, monkeypatch)
    for seats in [(), *combinations(SEATS, 1), *combinations(SEATS, 2)]:
        expected = {card for card, who in allowed.items() if set(who) & set(map(str, (0, *seats)))}
        assert spy.opened(seats) == expected, seats


@pytest.mark.parametrize(("lines", "allowed"), CASES.values(), ids=CASES)
def test_a_card_is_known_only_to_those_it_was_shown_to(lines, allowed, monkeypatch):
    assert_known_only(FreePeers(*lines), monkeypatch, allowed)


def test_turning_cards_up_opens_those_cards_alone(monkeypatch):
    lines = ["1 peek 7", "1 draw 6", "1 play #1", "1 discard #2", "1 aside #3", "1 show #4"]
    lines += ["1 play #5 down", "1 flip #5", "2 turn", "2 shuffle discards", "3 draw"]
    allowed = dict.fromkeys([1, 2, 3, 4, 5, 7], ALL) | {6: "1", 8: "3"}
    assert_known_only(FreePeers(*lines), monkeypatch, allowed)


@pytest.mark.parametrize("how", ["resigns", "is removed"])
def test_a_seat_that_goes_learns_no_more_even_with_another_seats_key(how, monkeypatch):
    peers = FreePeers("3 deal 1")
    if how == "resigns":
        peers.resign(3).do("1 draw")
    else:
        peers.away = {3}
        peers.do("1 draw").remove(3)
    spy = Eavesdropper(peers.settle(), monkeypatch)
    # The unfinished draw's card, which has no id, is open only to its viewer with the leaver.
    assert spy.opened((2, 3)) == {2, 3}
    assert spy.opened((1, 3)) - {0} == {1, 3, 4}
    assert spy.opened((1,)) == {1, 4}


def test_no_seat_gives_a_key_switch_for_a_card_that_the_log_does_not_show_it():
    peers = FreePeers("2 draw")
    peers.replicas[1].choose(0, peers.game.parse("take #1", peers.latest(1).prompt))
    peers.replicas[1].choose(0, peers.game.parse("show #1", peers.latest(1).prompt))
    start = peers.referee.position
    assert {each.seat for each in peers.settle().referee.chain[start:]} == {1}
    assert [peers.replicas[seat].for_orderer() for seat in (2, 3)] == [[], []]
    assert peers.hand(2, seen_by=1) == [None]


def test_two_deals_look_the_same_to_a_seat_that_sees_neither():
    lines = ["1 draw 2", "1 give #1 to 2", "2 play #1 down", "1 peek", "2 search", "2 take #9"]
    one, two = FreePeers(*lines, "1 seal a"), FreePeers(*lines, "1 seal bbbb", seed=1)
    assert (one.view(3), one.story) == (two.view(3), two.story)
    assert one.latest(3).prompt.moves == two.latest(3).prompt.moves
    assert len(one.log()) == len(two.log())
