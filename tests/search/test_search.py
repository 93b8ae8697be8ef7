"""The exhaustive search, at bounds that are quick. `scripts.search_orders` goes further."""

import pytest

from tests.search.bugs import hunt
from tests.search.scenarios import search


@pytest.mark.parametrize("scenario", ["starting", "resigning", "intents"])
def test_every_order_ends_in_agreement_and_the_shortcut_loses_no_ending(scenario):
    reduced, whole = search(scenario, 0), search(scenario, 0, reduces=False)
    assert reduced.endings == whole.endings
    assert 1 < reduced.states < whole.states


@pytest.mark.parametrize("scenario", ["removal", "new-host"])
def test_every_order_of_a_crash_a_removal_and_a_return_ends_in_agreement(scenario):
    assert len(search(scenario, 0).endings) > 1


def test_the_search_finds_a_planted_bug_and_a_stuck_table():
    assert "is stuck" in hunt("an intent that crossed another is dropped")
    assert "has not kept a match" in hunt("the host begins before its guests have saved the match")
