"""Fixed inputs for the proof tests, and two ways to watch a verifier at work."""

from contextlib import suppress
from unittest.mock import patch

import pytest

from p2p.fair.elgamal import open_deck, reencrypt
from p2p.fair.group import ORDER, BadProof, G, hash_to_point, scalar_from, secret_times
from p2p.fair.hashing import digest
from p2p.fair.transcript import ProofReader, Transcript


def fixed_scalar(*label):
    return scalar_from(digest("test", *label))


CONTEXT = digest("test", b"context")
OTHER_CONTEXT = digest("test", b"other context")
SECRET = fixed_scalar(b"secret")
KEY = secret_times(SECRET, G)
STRAY = hash_to_point("test", b"stray")


def hidden_deck(size):
    """Cards 0 to size - 1 in order under KEY, each with randomness of its own."""
    deck = open_deck(KEY, size)
    return [reencrypt(KEY, card, fixed_scalar(index)) for index, card in enumerate(deck)]


def decrypt(deck):
    return [card.c2 - secret_times(SECRET, card.c1) for card in deck]


def inverse(scalar):
    return pow(scalar, -1, ORDER)


def splice(blob, offset, data):
    return blob[:offset] + data + blob[offset + len(data) :]


def assert_fails_only(failure, verify, *arguments):
    """The proof is refused, and would pass if it were not for this one equation."""
    with pytest.raises(BadProof, match=failure):
        verify(*arguments)
    with patch.object(ProofReader, "require") as require:
        verify(*arguments)
    assert sum(not call.args[0] for call in require.call_args_list) == 1


def challenges_of(verify, *arguments):
    """The challenges that the real verifier derives, which any forger can work out too."""
    challenges = []
    derive = Transcript.challenge

    def record(transcript):
        challenges.append(derive(transcript))
        return challenges[-1]

    with (
        patch.object(Transcript, "challenge", record),
        patch.object(ProofReader, "require"),
        suppress(BadProof),
    ):
        verify(*arguments)
    return challenges
