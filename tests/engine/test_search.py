"""The search bot, and the worlds that it imagines."""

from collections import Counter
from functools import partial
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from engine.bots import BOTS, find_bot
from engine.bots.imagining import World
from engine.bots.search import search
from engine.options import SetupError
from engine.registry import find_game
from engine.simulation import play_out
from tests.engine.cases import CASES, Run
from tests.engine.fps.playing import FPS, Sitting, seat


@pytest.fixture(params=CASES, ids=str)
def case(request):
    return request.param


def test_a_guess_keeps_the_seats_own_hand_and_every_card(case):
    run, chance = Run(case, "random", 0), Random(0)
    for prompt in islice(run, 150):
        guess = run.game.heuristics.guess(prompt, chance)
        table = prompt.table
        assert tuple(guess.faces[each] for each in table.hand(prompt.need.seat)) == prompt.hand
        held = [handle for each in range(1, case.seats + 1) for handle in table.hand(each)]

        guessed, true = (
            Counter(map(guess.faces.get, held)),
            Counter(map(run.dealer.faces.get, held)),
        )
        for name, pile in run.dealer._hidden.items():
            assert len(guess.piles.get(name, ())) == len(pile)
            guessed.update(guess.piles.get(name, ()))
            true.update(pile)
        assert guessed == true


def test_any_decision_can_be_taken_up_and_played_on_without_touching_the_match(case):
    run, chance = Run(case, "random", 1), Random(0)
    for prompt in islice(run, 60):
        before = run.summary(), run.game.summary(prompt.action.table)
        world, move = World(run.game, prompt, chance), chance.choice(prompt.moves)
        assert world.try_move(move) == world.try_move(move)
        assert (run.summary(), run.game.summary(prompt.action.table)) == before


def test_the_same_view_and_seed_give_the_same_legal_move(case):
    run = Run(case, "greedy", 2)
    for prompt in islice(run, 4, 16, 4):
        first, second = (search(run.game, prompt, Random(7), playouts=24) for _ in range(2))
        assert first == second
        assert first in prompt.moves


def test_it_keeps_to_its_budget(monkeypatch):
    tries = []
    monkeypatch.setattr(World, "try_move", lambda _, move: tries.append(move) or len(tries) % 7)
    for prompt in islice(Run(CASES[0], "random", 0), 40):
        tries.clear()
        search(FPS, prompt, Random(0), playouts=200)
        assert len(tries) <= 200
        assert bool(tries) == (len(prompt.moves) > 1)


def test_it_finds_a_win_that_greedy_misses():
    # Greedy would first spend its only card on the armour, and have nothing left to fire.
    sitting = Sitting(
        seat(hand=["Good Show"], weapons=["Rocket Launcher"], frags=4),
        seat(),
        centre=["Battle Armour"],
    )
    assert FPS.spell(FPS.greedy(sitting.prompt)) == "take Battle Armour with Good Show"
    assert FPS.spell(search(FPS, sitting.prompt, Random(0))) == "attack Good Show"


def test_even_a_small_budget_beats_greedy():
    setup, bots = FPS.set_up(2, {"frags": 2}), [BOTS["greedy"], partial(search, playouts=48)]
    setup = replace(setup, first=1)  # greedy has the better seat
    assert sum(play_out(FPS, setup, bots, seed).table.winners == (2,) for seed in range(8)) >= 5


def test_it_stops_a_hunt_when_every_bot_would():
    game = find_game("cardrpg")
    assert play_out(game, game.set_up(1, {}), [partial(search, playouts=8)], 0).table.battles == 20


@pytest.mark.parametrize(
    ("typed", "name"), [("easy", "random"), (" Normal ", "greedy"), ("HARD", "search")]
)
def test_each_bot_has_a_level(typed, name):
    assert find_bot(typed) is BOTS[name]


def test_an_unknown_bot_is_met_with_the_list():
    with pytest.raises(SetupError, match=r"random \(easy\), greedy \(normal\) or search \(hard\)"):
        find_bot("clever")
