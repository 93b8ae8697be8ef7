"""The Balanced presets, and the options that they brought."""

import pytest
from msgspec.structs import replace

from dealerless.web.game_form import FormValues, GameForm
from engine.fps.legality import is_shot
from engine.moves import IllegalMove
from engine.registry import find_game
from tests.engine.cases import Case, Run

FPS, HACK = find_game("fps"), find_game("cardhack2")


def test_a_later_option_is_named_only_when_it_is_used():
    assert FPS.set_up(2, {"warm-up": "no"}).options == {"frags": 5, "cold-start": False}
    assert FPS.set_up(2, {"warm-up": "yes"}).options["warm-up"] is True


@pytest.mark.parametrize("seats", [2, 4])
def test_nobody_shoots_in_the_warm_up(seats):
    for prompt in Run(Case("fps", seats, {"warm-up": True}, None), "random", 0):
        if prompt.table.turns == seats:
            assert any(map(is_shot, prompt.moves))
            return
        assert not any(map(is_shot, prompt.moves))
        if prompt.need.about == "act":
            with pytest.raises(IllegalMove, match=f"before turn {seats}"):
                FPS.read(f"attack at {prompt.need.seat % seats + 1}", prompt)
    pytest.fail("The warm-up never ended.")


def party(difficulty, *backpacks):
    setup = HACK.set_up(len(backpacks), {"difficulty": difficulty})
    items = list(HACK.new_table(setup).cards.items)
    sheets = {
        seat: {"backpack": items[:size], "gold": 0, "adventures": 1, "wins": 1}
        for seat, size in enumerate(backpacks, 1)
        if size
    }
    return replace(setup, sheets=sheets)


def test_matched_follows_the_backpacks_that_came():
    tables = [HACK.new_table(party("matched", *each)) for each in [(0, 0), (20, 0), (20, 20)]]
    assert [(it.extra_taps(1), it.extra_taps(2)) for it in tables] == [(0, 0), (5, 6), (11, 11)]
    assert [it.bounty for it in tables] == [0, 165, 330]


def test_a_party_is_told_when_the_difficulty_does_not_suit_it():
    assert HACK.advice(party("hard", 0, 0)).endswith(
        "likely lose. The difficulty for it is normal."
    )
    assert HACK.advice(party("normal", 20, 20)).endswith("The difficulty for it is matched.")
    assert HACK.advice(party("normal", 0, 0)) is HACK.advice(party("matched", 20, 20)) is None


def test_the_form_offers_presets_that_undo_each_other():
    def presets(game, **values):
        return GameForm(FormValues(game, **values)).as_data()["presets"]

    offered = presets("fps", options={"frags": 2, "cold-start": True, "warm-up": True})
    assert offered == {
        "As designed": {"cold-start": False, "warm-up": False},
        "Balanced": {"cold-start": True, "warm-up": True},
    }
    assert presets("cardrpg") == {}
    assert presets("cardrpg", options={"mode": "pvp"})["Balanced"] == {"level": 10}
