import pytest

from p2p.fair.elgamal import Ciphertext, card_point, decrypt, open_deck, points_of, reencrypt
from p2p.fair.group import IDENTITY, BadProof, G, public_times, secret_times, total
from p2p.fair.key_switch import prove_switch, switch_statement, switched, verify_switch
from p2p.fair.linear import Batch, prove_linear
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    SECRET,
    STRAY,
    assert_fails_only,
    challenges_of,
    fixed_scalar,
    hidden_deck,
)

VIEWER = secret_times(fixed_scalar(b"viewer"), G)
R = [5, 6, 7]
CARDS = hidden_deck(3)


def switches_of(secret=SECRET, viewer=VIEWER):
    shares = [Ciphertext(IDENTITY, secret_times(secret, card.c1)) for card in CARDS]
    return [reencrypt(viewer, share, r) for share, r in zip(shares, R, strict=True)]


def claim(switches, secret=SECRET):
    """The honest prover's steps for KEY, with any switches and any secret."""
    proof = ProofWriter(switch_statement(CONTEXT, KEY, VIEWER, CARDS))
    proof.write_points(*points_of(switches))
    batch = Batch(proof, len(CARDS))
    bases = [[G, IDENTITY], [IDENTITY, G], [batch.points([card.c1 for card in CARDS]), VIEWER]]
    prove_linear(proof, [secret, batch.scalars(R)], bases)
    return CONTEXT, KEY, VIEWER, CARDS, proof.blob()


@pytest.mark.parametrize("size", [1, 2, 52])
def test_the_viewer_alone_reads_a_switched_card_even_after_it_has_moved_on(size):
    secrets = [fixed_scalar(b"seat", seat) for seat in range(3)]
    keys = [secret_times(secret, G) for secret in secrets]
    cards = [reencrypt(total(keys), card, 99) for card in open_deck(total(keys), size)]

    def switch(seat, viewer):
        blob = prove_switch(CONTEXT, secrets[seat], keys[viewer], cards)
        assert len(blob) == 66 * size + 163
        return verify_switch(CONTEXT, keys[seat], keys[viewer], cards, blob)

    first = list(zip(switch(1, 0), switch(2, 0), strict=True))
    second = list(zip(switch(0, 1), switch(2, 1), strict=True))
    for index, card in enumerate(cards):
        assert decrypt(secrets[0], switched(card, first[index])) == card_point(index)
        assert decrypt(secrets[1], switched(card, second[index])) == card_point(index)
        # Were these plain shares, the third seat would now hold all that it lacks.
        from_the_others = [first[index][0], second[index][0]]
        assert decrypt(secrets[2], switched(card, from_the_others)) != card_point(index)
        plain = [Ciphertext(IDENTITY, w) for _, w in from_the_others]
        assert decrypt(secrets[2], switched(card, plain)) != card_point(index)


def test_no_randomness_is_used_twice():
    blobs = [prove_switch(CONTEXT, SECRET, VIEWER, CARDS) for _ in range(2)]
    switches = [s for blob in blobs for s in verify_switch(CONTEXT, KEY, VIEWER, CARDS, blob)]
    assert len({switch.c1 for switch in switches}) == 6


def test_an_empty_batch_or_key_is_the_callers_mistake():
    with pytest.raises(ValueError, match="at least one"):
        prove_switch(CONTEXT, SECRET, VIEWER, [])
    with pytest.raises(ValueError, match="hides nothing"):
        prove_switch(CONTEXT, SECRET, IDENTITY, CARDS)


def test_a_switch_fits_only_its_own_statement():
    blob = prove_switch(CONTEXT, SECRET, VIEWER, CARDS)
    for statement in [
        (OTHER_CONTEXT, KEY, VIEWER, CARDS),
        (CONTEXT, STRAY, VIEWER, CARDS),
        (CONTEXT, KEY, STRAY, CARDS),
        (CONTEXT, KEY, VIEWER, CARDS[::-1]),
        (CONTEXT, KEY, VIEWER, CARDS[:2]),
        (CONTEXT, KEY, VIEWER, [*CARDS[:2], CARDS[2]._replace(c2=STRAY)]),
    ]:
        with pytest.raises(BadProof):
            verify_switch(*statement, blob)


def test_the_cheat_passes_when_it_tells_the_truth():
    assert verify_switch(*claim(switches_of())) == switches_of()


def test_a_switch_from_another_secret_is_refused():
    assert_fails_only("match the key", verify_switch, *claim(switches_of(secret=7), secret=7))


def test_a_switch_to_another_viewer_is_refused():
    assert_fails_only("match the cards", verify_switch, *claim(switches_of(viewer=STRAY)))


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(("half", "failure"), [("c1", "its viewer"), ("c2", "match the cards")])
def test_a_switch_that_shows_another_card_is_refused(place, half, failure):
    switches = switches_of()
    false = getattr(switches[place], half) + card_point(place) - card_point(51)
    switches[place] = switches[place]._replace(**{half: false})
    assert_fails_only(failure, verify_switch, *claim(switches))


def test_false_switches_chosen_to_cancel_are_refused():
    known, *_ = challenges_of(verify_switch, *claim(switches_of()))
    for weight in (1, known):
        first, second, third = switches_of()
        first = first._replace(c2=first.c2 - public_times(weight, STRAY))
        second = second._replace(c2=second.c2 + STRAY)
        assert_fails_only("match the cards", verify_switch, *claim([first, second, third]))
