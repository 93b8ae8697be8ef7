"""On a clock that moves only as a bot works, its moves take the same time whatever it holds."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from twisted.internet.defer import Deferred, succeed
from twisted.internet.task import Clock

from dealerless.rooms.autopilot import QUICK_SECONDS, SEARCH_SECONDS, Autopilot
from engine.bots import BOTS
from engine.bots.imagining import World
from engine.registry import find_game
from engine.simulation import play_out

FPS = find_game("fps")


class Timed:
    def __init__(self, bot, hide_time=True):
        self.clock = Clock()
        runtime = SimpleNamespace(reactor=self.clock, offload=lambda work: succeed(work()))
        self._autopilot = Autopilot(runtime, bot, hide_time)

    def seconds_for(self, prompt, game=FPS, pause=0):
        start = self.clock.seconds()
        moved = []
        Deferred.fromCoroutine(self._autopilot.choose(game, prompt, pause)).addBoth(moved.append)
        for timer in self.clock.getDelayedCalls():
            assert not moved
            self.clock.advance(max(timer.getTime() - self.clock.seconds(), 0) + 1e-9)
        assert moved[0] in prompt.moves
        return round(self.clock.seconds() - start, 4)


def decisions(game):
    """One prompt of each kind, both with a choice to think about and without."""
    found = {}

    def note(game, prompt, chance):
        kind = prompt.need.about, bool(prompt.hand), len(prompt.moves) > 1
        found.setdefault(kind, replace(prompt, table=prompt.table.copy()))
        return game.greedy(prompt)

    for seed in range(3):
        play_out(game, game.set_up(2, {}), [note, note], seed)
    return list(found.values())


@pytest.mark.parametrize("game", [FPS, find_game("cardhack1")], ids=lambda game: game.name)
@pytest.mark.parametrize("playout_seconds", [0.0005, 0.001])
def test_the_search_bots_time_does_not_depend_on_its_hand(monkeypatch, game, playout_seconds):
    timed, thought = Timed(BOTS["search"]), set()

    def try_move(world, move):
        timed.clock.advance(playout_seconds)
        thought.add(prompt.number)
        return world._luck % 7 * len(repr(move))

    monkeypatch.setattr(World, "try_move", try_move)
    prompts = [prompt for prompt in decisions(game) if prompt.hand]
    for prompt in prompts:
        expected = SEARCH_SECONDS / 2 if prompt.need.response else SEARCH_SECONDS
        assert timed.seconds_for(prompt, game) == expected
    assert thought
    if game is FPS:
        assert {len(each.moves) > 1 for each in prompts if each.need.response} == {True, False}


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_quick_bot_is_held_only_while_it_has_something_to_hide(name):
    for prompt in decisions(FPS):
        assert Timed(BOTS[name]).seconds_for(prompt) == (QUICK_SECONDS if prompt.hand else 0)
        assert Timed(BOTS[name], hide_time=False).seconds_for(prompt) == 0
        paused = Timed(BOTS[name]).seconds_for(prompt, pause=1)
        assert paused == (0.5 if prompt.need.response else 1)


def test_someones_own_bot_is_held_to_twice_its_last_overrun_up_to_a_limit():
    thinking = iter([0, 0.04, 0, 0.07, 5, 0])

    def bot(game, prompt, chance):
        timed.clock.rightNow += next(thinking)
        return game.greedy(prompt)

    timed, prompt = Timed(bot), next(each for each in decisions(FPS) if each.hand)
    seconds = [timed.seconds_for(prompt) for _ in range(6)]
    assert seconds == [QUICK_SECONDS, 0.04, 0.08, 0.08, 5, SEARCH_SECONDS]
