"""Nothing that a seat sees or is asked depends on cards hidden from it."""

from functools import partial
from random import Random

import pytest

from engine.bots import BOTS
from engine.bots.search import search
from engine.fps.events import Attacked, Judged
from engine.moves import PASS, Move
from engine.needs import Played
from tests.engine.fps.playing import (
    EIGHT,
    FIVE,
    FPS,
    NINE,
    RIGHT_OUT,
    SEVEN,
    SIX,
    TEN,
    Sitting,
    seat,
)

MY_HAND = ["Good Show", "Careful Aim", "Lag", SEVEN]
HIDDEN = [
    ([FIVE, SIX], [SIX, NINE]),
    (["Lag", RIGHT_OUT], ["Sweet Move", "Insta-Gib"]),
    (["Sweet Move", "Rogue Sniper"], ["Lag", "Cable Modem"]),
]
"""Seat 2's hand and its next two draws, in games that are otherwise the same."""


def seen_by_seat_one(hand, draws, bot, seed):
    """Seat 2 shows nothing for two rounds, and then attacks with a face-down card."""
    sitting = Sitting(
        seat(hand=MY_HAND, weapons=["Shotgun"]),
        seat(hand=hand, health=99),
        centre=["Chain Gun"],
        draw=[draws[0], "Medi-Kit", TEN, draws[1]],
    )
    chance, seen = Random(seed), []
    while True:
        prompt = sitting.prompt
        seen.append((prompt.need, sitting.view(1), sitting.told(1), FPS.summary(sitting.table)))
        if prompt.need.seat == 1:
            move = bot(FPS, prompt, chance)
            seen.append((prompt, move))
            if prompt.need.about == "defend":
                return seen
            sitting.make(move)
        elif prompt.need.about == "act":
            sitting.say("end" if sitting.table.turns < 4 else f"attack {hand[0]}")
        else:
            sitting.say("pass" if prompt.need.response else "defend")


@pytest.mark.parametrize(
    "bot", [*map(BOTS.get, ("random", "greedy")), partial(search, playouts=24)]
)
@pytest.mark.parametrize("seed", range(3))
def test_games_that_differ_in_hidden_cards_give_the_same_views_prompts_and_bot_moves(bot, seed):
    first, *others = (seen_by_seat_one(hand, draws, bot, seed) for hand, draws in HIDDEN)
    assert others == [first, first]


def needs_after(strike, guard, spares):
    sitting = Sitting(seat(hand=[strike, spares[0]]), seat(hand=[guard, spares[1]]))
    needs = [sitting.say(f"attack {strike}", f"defend {guard}").prompt.need]
    while needs[-1].response:
        needs.append(sitting.say("pass").prompt.need)
    return needs


@pytest.mark.parametrize("strike", [SEVEN, EIGHT, NINE, TEN])
@pytest.mark.parametrize("spares", [("Lag", "Lag"), ("Lag", RIGHT_OUT), (RIGHT_OUT, SIX)])
def test_the_same_windows_open_with_and_without_a_response_in_hand(strike, spares):
    without = needs_after(strike, EIGHT, (FIVE, SIX))
    assert len(without) > 2
    assert needs_after(strike, EIGHT, spares) == without


def decisions(bot, matches):
    for seed in range(matches):
        sitting, chance = Sitting(seed=seed), Random(seed)
        while sitting.prompt:
            yield sitting
            idle = sitting.prompt.need.idle
            sitting.make(PASS if idle else BOTS[bot](FPS, sitting.prompt, chance))


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_under_one_pass_only_prompt_for_each_attack_and_seat(bot):
    attacks, empty = 0, {1: 0, 2: 0}
    for sitting in decisions(bot, 10):
        need = sitting.prompt.need
        attacks += sum(isinstance(event, Attacked) for event in sitting.table.take_news())
        empty[need.seat] += sitting.prompt.moves == [PASS] and not need.idle
    assert 0 < max(empty.values()) < attacks / 2


def hits_after(match, seat, lags):
    """The attack's outcome if this seat plays so many Lags, held or not, and the other passes."""
    twin = match.copy()
    while not (verdicts := [event for event in twin.table.news if isinstance(event, Judged)]):
        if twin.need.seat == seat and lags:
            lags -= 1
            twin.answer(Played(Move("play", shows=("Lag",)), twin.table.hand(seat)[:1], None))
        else:
            twin.answer(Played(PASS, (), None))
    return verdicts[0].hit


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_window_is_idle_exactly_when_no_response_could_change_the_outcome(bot):
    kinds = set()
    for sitting in decisions(bot, 10):
        need = sitting.prompt.need
        if need.about == "lag":
            outcomes = {hits_after(sitting.match, need.seat, lags) for lags in (0, 1, 2)}
            assert need.idle == (len(outcomes) == 1)
            kinds.add(need.idle)
        else:
            assert not need.idle
    assert kinds == {True, False}
