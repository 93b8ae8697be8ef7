"""Adventures, pinned: their moves (>), what was told, and their state now and then (=).

A change to a line of state changes what saved matches replay to, and so needs a new version of
the rules. After rewording the narration, run: python -m tests.engine.cardhack.test_golden
"""

import json
from pathlib import Path
from zlib import crc32

import pytest

from engine.cardhack.one.cards import load as load_one
from engine.cardhack.two.cards import load as load_two
from tests.engine.cardhack.one import adapter as one
from tests.engine.cardhack.playing import ONE, TWO, Adventure, set_up
from tests.engine.cardhack.two import adapter as two

SEED = 3
GOLDEN = {
    "one/golden_solo": (ONE, set_up(ONE, challenges=3)),
    "one/golden_dealer": (ONE, set_up(ONE, 3, {2: one.VETERAN}, challenges=3, dealer="player")),
    "two/golden_party": (TWO, set_up(TWO, 4)),
    "two/golden_hard": (TWO, set_up(TWO, 2, {1: two.VETERAN}, difficulty="hard")),
}


def path(name):
    return Path(__file__).parent / f"{name}.txt"


def pinned(name):
    return path(name).read_text(encoding="utf-8").splitlines()


def transcript(name):
    """Play the pinned moves, and write everything out afresh."""
    adventure = Adventure(*GOLDEN[name], seed=SEED)
    lines = adventure.told
    for number, move in enumerate(line[2:] for line in pinned(name) if line.startswith("> ")):
        adventure.table.take_news()
        lines += [f"> {move}", *adventure.say(move).told]
        if number % 20 == 19 or adventure.table.over:
            lines.append(f"= {json.dumps(adventure.game.summary(adventure.table))}")
    assert adventure.table.over
    return lines


@pytest.mark.parametrize("name", GOLDEN)
def test_the_golden_adventure_plays_as_it_always_has(name):
    assert transcript(name) == pinned(name)


def test_the_standard_cards_change_only_with_a_new_version_of_the_rules():
    first, second = load_one(None), load_two(None)
    kits = {name: kit.items for name, kit in second.kits.items()}
    orders = [*first.items, *first.challenges, *second.items, *second.challenges, *second.locations]
    assert crc32(json.dumps([first.essence, second.essence, kits, orders]).encode()) == 1090288629


if __name__ == "__main__":
    for name in GOLDEN:
        path(name).write_text("\n".join(transcript(name)) + "\n", encoding="utf-8")
