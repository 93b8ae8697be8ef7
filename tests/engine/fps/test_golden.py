"""One whole match, pinned: its moves (>), what was told, and its state now and then (=).

A change to a line of state changes what saved matches replay to, and so needs a new version of
the rules. After rewording the narration, run: python -m tests.engine.fps.test_golden
"""

import json
from pathlib import Path

from engine.table import Knowledge
from tests.engine.fps.playing import FPS, Sitting, tell

GOLDEN = Path(__file__).with_name("golden.txt")
SEED = 328


def transcript(script):
    """Play the moves among these lines, and write everything out afresh."""
    sitting, lines = Sitting(seed=SEED, options={"frags": 3}), []

    def catch_up():
        lines.extend(
            tell(sitting.table.take_news(), Knowledge.pooled(sitting.dealer.known.values()))
        )

    def state():
        lines.append(f"= {json.dumps(FPS.summary(sitting.table))}")

    catch_up()
    for text in (line.split(" ", 2)[2] for line in script if line.startswith(">")):
        lines.append(f"> {sitting.prompt.need.seat} {text}")
        sitting.say(text)
        catch_up()
        if text == "end" or text.startswith("play Lag") or sitting.table.over:
            state()
    assert sitting.table.over
    return lines


def pinned():
    return GOLDEN.read_text(encoding="utf-8").splitlines()


def test_the_golden_match_plays_as_it_always_has():
    assert transcript(pinned()) == pinned()


if __name__ == "__main__":
    GOLDEN.write_text("\n".join(transcript(pinned())) + "\n", encoding="utf-8")
