"""The fuzzers' targets, on their sound samples and on every input that once broke one."""

from pathlib import Path

import pytest

from scripts.fuzz.targets import TARGETS

FINDINGS = sorted((Path(__file__).parents[1] / "fixtures" / "fuzz").glob("*"))


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_samples_whole_and_cut_short(name):
    samples = list(TARGETS[name].samples())
    assert samples
    for sample in samples[:: 1 + len(samples) // 12]:
        TARGETS[name].run(sample)
        TARGETS[name].run(sample[:-1])


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.name)
def test_what_a_fuzzer_found_stays_fixed(path):
    TARGETS[path.name.split("-")[0]].run(path.read_bytes())
