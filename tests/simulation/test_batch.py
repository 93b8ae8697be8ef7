"""A quick batch. `scripts/simulate_faults.py` runs a long one."""

import pytest

from tests.simulation.bugs import BUGS, hunt
from tests.simulation.run import simulate


@pytest.mark.parametrize("seed", range(30))
def test_no_fault_loses_or_bends_a_match(seed):
    simulate(seed)  # raises a violation, which names the seed


def test_a_seed_repeats_exactly():
    first, second = [], []
    matches = simulate(4, first)
    assert (simulate(4, second), second) == (matches, first)
    assert any(match.faults for match in matches)


@pytest.mark.parametrize("name", BUGS)
def test_a_planted_bug_is_found_and_its_seed_passes_without_it(name):
    seed, report = hunt(name)
    assert f"--seed {seed}" in report
    simulate(seed, only=BUGS[name].needs)
