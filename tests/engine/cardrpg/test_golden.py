"""A match of each mode, pinned: its moves (>), what was told, and its state now and then (=).

A change to a line of state changes what saved matches replay to, and so needs a new version of
the rules. After rewording the narration, run: python -m tests.engine.cardrpg.test_golden
"""

import json
from pathlib import Path

import pytest

from tests.engine.cardrpg.playing import RPG, Sitting, set_up, sheet, tell

SEED = 7
SETUPS = {
    "solo": set_up(),
    "coop": set_up(2, {2: sheet(4, gold=12)}),
    "quest": set_up(2, {1: sheet(10, kills=52, gold=20), 2: sheet(9)}, mode="quest"),
    "pvp": set_up(2, {1: sheet(5, exp=15, gold=9), 2: sheet(5, exp=12)}, mode="pvp"),
}


def path(mode):
    return Path(__file__).with_name(f"golden_{mode}.txt")


def pinned(mode):
    return path(mode).read_text(encoding="utf-8").splitlines()


def transcript(mode):
    """Play the pinned moves, and write everything out afresh."""
    sitting = Sitting(SETUPS[mode], seed=SEED)
    lines = tell(sitting.table.take_news())
    for text in (line.split(" ", 2)[2] for line in pinned(mode) if line.startswith(">")):
        lines.append(f"> {sitting.prompt.need.seat} {text}")
        lines += tell(sitting.say(text).table.take_news())
        if text == "fight" or sitting.table.over:
            lines.append(f"= {json.dumps(RPG.summary(sitting.table))}")
    assert sitting.table.over
    return lines


@pytest.mark.parametrize("mode", SETUPS)
def test_the_golden_match_plays_as_it_always_has(mode):
    assert transcript(mode) == pinned(mode)


if __name__ == "__main__":
    for mode in SETUPS:
        path(mode).write_text("\n".join(transcript(mode)) + "\n", encoding="utf-8")
