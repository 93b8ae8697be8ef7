import pytest

from p2p.fair.group import BadProof, G, encode_scalar, public_times
from p2p.fair.possession import key_statement, prove_key, verify_key
from p2p.fair.transcript import ProofWriter
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    OTHER_CONTEXT,
    SECRET,
    STRAY,
    assert_fails_only,
    challenges_of,
    inverse,
    splice,
)

# Added to the honest player's KEY, this makes a joint key whose secret is 7.
ROGUE_KEY = public_times(7, G) - KEY


def test_an_honest_proof_gives_the_public_key():
    blob = prove_key(CONTEXT, SECRET)
    assert len(blob) == 98
    assert verify_key(CONTEXT, blob) == KEY


def test_a_proof_cannot_be_copied_to_another_seat():
    with pytest.raises(BadProof):
        verify_key(OTHER_CONTEXT, prove_key(CONTEXT, SECRET))


def test_zero_is_not_a_secret():
    with pytest.raises(ValueError, match="identity"):
        prove_key(CONTEXT, 0)


def test_a_rogue_key_is_refused():
    proof = ProofWriter(key_statement(CONTEXT))
    proof.write_points(ROGUE_KEY, public_times(11, G))
    proof.write_scalars(11 + 7 * proof.challenge())
    assert_fails_only("secret", verify_key, CONTEXT, proof.blob())


def test_a_key_chosen_after_the_challenge_is_refused():
    draft = bytes(KEY) + bytes(STRAY) + encode_scalar(11)
    (e,) = challenges_of(verify_key, CONTEXT, draft)
    key = public_times(inverse(e), public_times(11, G) - STRAY)
    with pytest.raises(BadProof):
        verify_key(CONTEXT, splice(draft, 0, bytes(key)))


def test_a_commitment_chosen_after_the_challenge_is_refused():
    draft = bytes(ROGUE_KEY) + bytes(STRAY) + encode_scalar(11)
    (e,) = challenges_of(verify_key, CONTEXT, draft)
    x = public_times(11, G) - public_times(e, ROGUE_KEY)
    with pytest.raises(BadProof):
        verify_key(CONTEXT, splice(draft, 33, bytes(x)))
