from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from p2p.fair.group import BadProof
from p2p.fair.parallel import LONG_SHUFFLE, reporting, spreading
from p2p.fair.shuffle import prove_shuffle, verify_shuffle
from tests.p2p.fair.proving import CONTEXT, KEY, STRAY, decrypt, hidden_deck, splice

DECK = hidden_deck(LONG_SHUFFLE + 31)


@pytest.fixture
def pool_map():
    with ThreadPoolExecutor(2) as pool:
        yield Mock(wraps=pool.map)


def test_a_proof_is_the_same_with_or_without_threads(pool_map):
    with spreading(pool_map):
        blob = prove_shuffle(CONTEXT, KEY, DECK)
        to_prove = pool_map.call_count
        shuffled = verify_shuffle(CONTEXT, KEY, DECK, blob)
    in_all = pool_map.call_count
    assert 0 < to_prove < in_all
    assert verify_shuffle(CONTEXT, KEY, DECK, blob) == shuffled
    assert pool_map.call_count == in_all
    assert set(decrypt(shuffled)) == set(decrypt(DECK))


@pytest.mark.parametrize("point", [bytes(STRAY), bytes(33)], ids=["false", "malformed"])
def test_a_false_card_in_the_last_piece_is_refused(pool_map, point):
    blob = splice(prove_shuffle(CONTEXT, KEY, DECK), 66 * len(DECK) - 33, point)
    with spreading(pool_map), pytest.raises(BadProof):
        verify_shuffle(CONTEXT, KEY, DECK, blob)


def test_progress_rises_steadily_to_one():
    proving, verifying = [], []
    with reporting(proving.append):
        blob = prove_shuffle(CONTEXT, KEY, DECK)
    with reporting(verifying.append):
        verify_shuffle(CONTEXT, KEY, DECK, blob)
    for fractions in (proving, verifying):
        rises = [b - a for a, b in zip([0, *fractions], fractions, strict=False)]
        assert fractions[-1] == 1
        assert all(0 < rise < 0.1 for rise in rises)


def test_a_short_shuffle_uses_no_threads_and_reports_nothing(pool_map):
    with spreading(pool_map), reporting(progress := Mock()):
        prove_shuffle(CONTEXT, KEY, DECK[:52])
    assert not pool_map.called
    assert not progress.called
