"""Shufflers who cheat. Each gets past every equation but one, so each equation is needed."""

from dataclasses import dataclass, field
from math import prod
from operator import mul

import pytest

from p2p.fair.elgamal import Ciphertext, card_point, points_of, reencrypt
from p2p.fair.group import IDENTITY, BadProof, G, Point, decode_scalar, encode_scalar, public_times
from p2p.fair.multiexp import prove_multiexp
from p2p.fair.parallel import Job
from p2p.fair.pedersen import commit
from p2p.fair.product import running_products
from p2p.fair.shuffle import shuffle_statement, verify_shuffle
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    STRAY,
    assert_fails_only,
    challenges_of,
    decrypt,
    fixed_scalar,
    hidden_deck,
    inverse,
    splice,
)

N = 4
DECK = hidden_deck(N)
ORDERING = [3, 1, 4, 2]
RHO = [fixed_scalar(b"rho", i) for i in range(N)]


@dataclass
class Shuffler:
    """An honest prover with a method for each step, so that a cheat overrides only its lie."""

    key: Point = KEY
    deck: list = field(default_factory=lambda: DECK)
    a: list = field(default_factory=lambda: ORDERING)

    def moved_cards(self):
        return [self.deck[a_i - 1] for a_i in self.a]

    def true_weights(self, x):
        """Weights under which the moved cards add up to the deck under the powers of x."""
        return [x**a_i for a_i in self.a]

    def committed_weights(self, x):
        return self.true_weights(x)

    def factors(self, committed, expected):
        return committed

    def products(self, factors, expected):
        return running_products(factors)

    def blindings(self, r_t, s_t):
        return r_t, s_t

    def shuffled(self):
        return [reencrypt(self.key, card, RHO[i]) for i, card in enumerate(self.moved_cards())]

    def blob(self):
        r, s = 11, 13
        proof = ProofWriter(shuffle_statement(CONTEXT, self.key, self.deck))
        proof.write_points(*points_of(self.shuffled()), commit(Job(), self.a, r))
        x = proof.challenge()
        b = self.committed_weights(x)
        proof.write_points(commit(Job(), b, s))
        y, z = proof.challenge(), proof.challenge()

        expected = [y * i + x**i - z for i in range(1, N + 1)]
        factors = self.factors([y * self.a[i] + b[i] - z for i in range(N)], expected)
        self.argue_product(proof, factors, self.products(factors, expected), y * r + s)
        weights = self.true_weights(x)
        prove_multiexp(
            Job(), proof, self.key, self.shuffled(), weights, s, -sum(map(mul, RHO, weights))
        )
        return proof.blob()

    def argue_product(self, proof, a, b, r):
        d = [fixed_scalar(b"d", i) for i in range(N)]
        delta = [d[0], *(fixed_scalar(b"delta", i) for i in range(N - 2)), 0]
        r_d, s_1, s_x = 17, 19, 23
        links = range(1, N)
        proof.write_points(
            commit(Job(), d, r_d),
            commit(Job(), [-delta[i - 1] * d[i] for i in links], s_1),
            commit(Job(), [delta[i] - a[i] * delta[i - 1] - b[i - 1] * d[i] for i in links], s_x),
        )
        x = proof.challenge()
        proof.write_scalars(*(x * a[i] + d[i] for i in range(N)))
        proof.write_scalars(*(x * b[i] + delta[i] for i in range(1, N - 1)))
        proof.write_scalars(*self.blindings(x * r + r_d, x * s_x + s_1))


class Blender(Shuffler):
    """Replaces a card by the sum of two. Weights still exist, but they are no permutation."""

    def moved_cards(self):
        first, second, *rest = super().moved_cards()
        return [Ciphertext(first.c1 + second.c1, first.c2 + second.c2), second, *rest]

    def true_weights(self, x):
        first, second, *rest = super().true_weights(x)
        return [first, second - first, *rest]


def assert_caught(cheat, failure):
    assert set(decrypt(cheat.shuffled())) != set(decrypt(DECK))
    assert_fails_only(failure, verify_shuffle, CONTEXT, KEY, DECK, cheat.blob())


def test_the_shuffler_passes_when_it_does_not_cheat():
    assert verify_shuffle(CONTEXT, KEY, DECK, Shuffler().blob()) == Shuffler().shuffled()


@pytest.mark.parametrize("place", range(N))
@pytest.mark.parametrize("card", ["duplicated", "replaced"])
def test_a_card_changed_through_its_second_half_is_refused(card, place):
    class Cheat(Shuffler):
        def moved_cards(self):
            cards = super().moved_cards()
            faces = decrypt(cards)
            wanted = faces[place - 1] if card == "duplicated" else card_point(51)
            cards[place] = cards[place]._replace(c2=cards[place].c2 - faces[place] + wanted)
            return cards

    assert_caught(Cheat(), "second halves")


@pytest.mark.parametrize("place", range(N))
def test_a_card_changed_through_its_first_half_is_refused(place):
    class Cheat(Shuffler):
        def moved_cards(self):
            cards = super().moved_cards()
            cards[place] = cards[place]._replace(c1=cards[place].c1 + G)
            return cards

    assert_caught(Cheat(), "first halves")


def test_weights_other_than_the_committed_ones_are_refused():
    class Cheat(Blender):
        def committed_weights(self, x):
            return Shuffler.true_weights(self, x)

    assert_caught(Cheat(), "not in the committed order")


def test_factors_other_than_the_committed_ones_are_refused():
    class Cheat(Blender):
        def factors(self, committed, expected):
            return expected

    assert_caught(Cheat(), "factors are not the committed ones")


@pytest.mark.parametrize("link", range(1, N))
def test_a_product_that_jumps_to_the_right_answer_is_refused(link):
    class Cheat(Blender):
        def products(self, factors, expected):
            honest = running_products(factors)
            jump = prod(expected) * inverse(honest[-1])
            return honest[:link] + [jump * product for product in honest[link:]]

    assert_caught(Cheat(), "not a permutation")


def test_a_wrong_product_honestly_argued_is_refused():
    assert_caught(Blender(), "not a permutation")


def test_an_order_that_takes_a_card_twice_is_refused():
    # Where two ciphertexts are equal, a cheat can leave one out and still find weights.
    deck = [DECK[0], DECK[0], *DECK[2:]]

    class Cheat(Shuffler):
        def true_weights(self, x):
            return [x + x**2, x**3, 0, x**4]

    blob = Cheat(deck=deck, a=[1, 3, 3, 4]).blob()
    assert_fails_only("not a permutation", verify_shuffle, CONTEXT, KEY, deck, blob)


def test_a_shuffle_under_keys_that_cancel_is_refused():
    blob = Shuffler(key=IDENTITY).blob()
    assert_fails_only("hides nothing", verify_shuffle, CONTEXT, IDENTITY, DECK, blob)


def test_two_false_openings_that_cancel_are_refused():
    class Cheat(Shuffler):
        def blindings(self, r_t, s_t):
            return r_t + 1, s_t - 1

    with pytest.raises(BadProof):
        verify_shuffle(CONTEXT, KEY, DECK, Cheat().blob())


def test_a_false_opening_cancelled_once_the_weights_are_known_is_refused():
    class Cheat(Shuffler):
        def blindings(self, r_t, s_t):
            return r_t + 1, s_t

    draft = Cheat().blob()
    *_, first, _, last = challenges_of(verify_shuffle, CONTEXT, KEY, DECK, draft)
    r = decode_scalar(draft[-64:-32]) - first * inverse(last)
    with pytest.raises(BadProof):
        verify_shuffle(CONTEXT, KEY, DECK, splice(draft, len(draft) - 64, encode_scalar(r)))


def offset_pair(cards, half, first_weight, second_weight):
    """Two cards spoilt in such a way that their sum under these weights does not change."""
    first, second, *rest = cards
    return [
        first._replace(**{half: getattr(first, half) + public_times(second_weight, STRAY)}),
        second._replace(**{half: getattr(second, half) - public_times(first_weight, STRAY)}),
        *rest,
    ]


@pytest.mark.parametrize("half", ["c1", "c2"])
def test_a_deck_chosen_after_the_challenge_is_refused(half):
    blob = Shuffler().blob()
    x, *_ = challenges_of(verify_shuffle, CONTEXT, KEY, DECK, blob)
    with pytest.raises(BadProof):
        verify_shuffle(CONTEXT, KEY, offset_pair(DECK, half, x, x**2), blob)


@pytest.mark.parametrize("half", ["c1", "c2"])
def test_a_shuffled_deck_chosen_after_the_challenge_is_refused(half):
    x, *_ = challenges_of(verify_shuffle, CONTEXT, KEY, DECK, Shuffler().blob())

    class Cheat(Shuffler):
        def moved_cards(self):
            return offset_pair(super().moved_cards(), half, *self.true_weights(x)[:2])

    with pytest.raises(BadProof):
        verify_shuffle(CONTEXT, KEY, DECK, Cheat().blob())


def test_a_joint_key_chosen_after_the_challenge_is_refused():
    class Cheat(Shuffler):
        def moved_cards(self):
            first, *rest = super().moved_cards()
            return [first._replace(c2=first.c2 + STRAY), *rest]

    blob = Cheat().blob()
    x, _, _, _, last_x, *_ = challenges_of(verify_shuffle, CONTEXT, KEY, DECK, blob)
    tau = decode_scalar(blob[-32:])
    key = KEY - public_times(last_x * x ** ORDERING[0] * inverse(tau), STRAY)
    with pytest.raises(BadProof):
        verify_shuffle(CONTEXT, key, DECK, blob)
