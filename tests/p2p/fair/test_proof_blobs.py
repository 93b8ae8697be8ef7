"""What all kinds of proof have in common: strict blobs, full transcripts, fresh nonces."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest

from p2p.fair import group
from p2p.fair.elgamal import card_point, open_deck
from p2p.fair.group import ORDER, BadProof, G, secret_times
from p2p.fair.key_switch import prove_switch, verify_switch
from p2p.fair.possession import prove_key, verify_key
from p2p.fair.rerandomise import prove_rerandomise, verify_rerandomise
from p2p.fair.same_card import prove_same, verify_same
from p2p.fair.shares import prove_shares, verify_shares
from p2p.fair.shuffle import prove_shuffle, verify_shuffle
from p2p.fair.tags import prove_tags, verify_tags
from p2p.fair.transcript import Statement, Transcript
from tests.p2p.fair.proving import (
    CONTEXT,
    KEY,
    SECRET,
    STRAY,
    challenges_of,
    decrypt,
    hidden_deck,
    splice,
)

DECK = hidden_deck(3)
SIZES = {"P": 33, "s": 32}


class Kind(NamedTuple):
    prove: Callable
    verify: Callable
    # In order: P for a point, s for a scalar and ? where a challenge is derived.
    layout: str

    def fields(self):
        """Each field's letter, its offset, and the number of challenges before it."""
        offset = challenges = 0
        for letter in self.layout.replace(" ", ""):
            if letter == "?":
                challenges += 1
            else:
                yield letter, offset, challenges
                offset += SIZES[letter]


KINDS = {
    "key": Kind(partial(prove_key, CONTEXT, SECRET), partial(verify_key, CONTEXT), "PP ? s"),
    "one share": Kind(
        partial(prove_shares, CONTEXT, SECRET, DECK[:1]),
        partial(verify_shares, CONTEXT, KEY, DECK[:1]),
        "P PP ? s",
    ),
    "three shares": Kind(
        partial(prove_shares, CONTEXT, SECRET, DECK),
        partial(verify_shares, CONTEXT, KEY, DECK),
        "PPP ?? PP ? s",
    ),
    "one switch": Kind(
        partial(prove_switch, CONTEXT, SECRET, STRAY, DECK[:1]),
        partial(verify_switch, CONTEXT, KEY, STRAY, DECK[:1]),
        "PP PPP ? ss",
    ),
    "two switches": Kind(
        partial(prove_switch, CONTEXT, SECRET, STRAY, DECK[:2]),
        partial(verify_switch, CONTEXT, KEY, STRAY, DECK[:2]),
        "PPPP ? PPP ? ss",
    ),
    "rerandomise": Kind(
        partial(prove_rerandomise, CONTEXT, KEY, DECK[:2]),
        partial(verify_rerandomise, CONTEXT, KEY, DECK[:2]),
        "PPPP ? PP ? s",
    ),
    "same card": Kind(
        partial(prove_same, CONTEXT, SECRET, STRAY, DECK[:2]),
        partial(verify_same, CONTEXT, KEY, STRAY, DECK[:2]),
        "PPPP ? PPP ? ss",
    ),
    "tags": Kind(
        partial(prove_tags, CONTEXT, SECRET, DECK[:2]),
        partial(verify_tags, CONTEXT, KEY, DECK[:2]),
        "P PPPP ? PPPP ? ss",
    ),
    "shuffle": Kind(
        partial(prove_shuffle, CONTEXT, KEY, DECK),
        partial(verify_shuffle, CONTEXT, KEY, DECK),
        "PPPPPP P ? P ?? PPP ? ssssss PPP ? sssss ???",
    ),
}
every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@every_kind
def test_a_blob_of_the_wrong_length_is_refused(kind):
    blob = kind.prove()
    for wrong in (b"", blob[:-1], blob[:-32], blob[1:], blob + b"\0", blob + bytes(32), blob * 2):
        with pytest.raises(BadProof, match="the proof has the wrong length"):
            kind.verify(wrong)


@every_kind
def test_no_byte_of_a_blob_can_change(kind):
    blob, random = kind.prove(), Random(1)
    for offset, byte in enumerate(blob):
        with pytest.raises(BadProof):
            kind.verify(splice(blob, offset, bytes([byte ^ 1 << random.randrange(8)])))


@every_kind
def test_a_malformed_field_is_refused_as_such(kind):
    malformed = {
        "P": [bytes(33), b"\xff" * 33, b"\x02" + (5).to_bytes(32)],
        "s": [ORDER.to_bytes(32), b"\xff" * 32],
    }
    blob = kind.prove()
    for letter, offset, _ in kind.fields():
        for data in malformed[letter]:
            with pytest.raises(BadProof, match=r"not on the curve|out of range"):
                kind.verify(splice(blob, offset, data))


@every_kind
def test_zeros_and_points_that_cancel_raise_nothing_but_bad_proof(kind):
    awkward = {
        "P": [bytes(point) for each in (G, KEY, DECK[0].c1) for point in (each, -each)],
        "s": [scalar.to_bytes(32) for scalar in (0, 0, 1, ORDER - 1)],
    }
    random = Random(2)
    for _ in range(100):
        choices = {letter: random.sample(values, 2) for letter, values in awkward.items()}
        with pytest.raises(BadProof):
            kind.verify(b"".join(random.choice(choices[letter]) for letter, *_ in kind.fields()))


@every_kind
def test_each_challenge_depends_on_every_earlier_message(kind):
    blob = kind.prove()
    original = challenges_of(kind.verify, blob)
    assert len(set(original)) == kind.layout.count("?")
    for letter, offset, earlier in kind.fields():
        changed = splice(blob, offset, bytes(STRAY) if letter == "P" else bytes(32))
        challenges = challenges_of(kind.verify, changed)
        assert challenges[:earlier] == original[:earlier]
        assert not set(challenges[earlier:]) & set(original)


def test_each_kind_of_proof_has_its_own_challenges():
    first, second = (Transcript(Statement(purpose, CONTEXT, [KEY])) for purpose in "ab")
    assert first.challenge() != second.challenge()


@every_kind
def test_two_proofs_of_one_statement_share_only_what_they_prove(kind):
    first, second = kind.prove(), kind.prove()
    public = {bytes(secret_times(SECRET, base)) for base in (G, *(card.c1 for card in DECK))}
    for letter, offset, _ in kind.fields():
        data = first[offset : offset + SIZES[letter]]
        assert data in public or data not in second


@pytest.mark.parametrize("name", ["key", "one share", "one switch", "rerandomise", "shuffle"])
def test_provers_never_multiply_in_variable_time(name):
    # Larger batches of shares and switches do, but only by their public weights.
    with (
        patch.object(group.keys, "pubkey_tweak_mul", side_effect=AssertionError),
        patch.object(group.keys, "pubkey_tweak_mul_sum", side_effect=AssertionError),
    ):
        KINDS[name].prove()


def test_proofs_in_saved_logs_still_verify():
    # If this fails then old logs no longer audit. Change the protocol version, not the fixture.
    known = json.loads(Path(__file__).with_name("known_proofs.json").read_text(encoding="utf-8"))
    blobs = {name: bytes.fromhex(text) for name, text in known["blobs"].items()}

    assert verify_key(CONTEXT, blobs["key"]) == KEY
    deck = verify_shuffle(CONTEXT, KEY, open_deck(KEY, 3), blobs["shuffle"])
    cards = [card_point(index) for index in known["order"]]
    assert decrypt(deck) == cards
    for name, size in [("one share", 1), ("three shares", 3)]:
        shares = verify_shares(CONTEXT, KEY, deck[:size], blobs[name])
        assert [deck[i].c2 - shares[i] for i in range(size)] == cards[:size]
