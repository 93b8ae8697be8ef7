"""Practice from a point in a log."""

from random import Random

import pytest

from dealerless.failures import BadUsage, Failure
from dealerless.practice import find_start
from engine.bots.imagining import World
from replays.playback import Playback
from tests.dealerless.programs import FIXTURES, Player

FPS = FIXTURES / "fps-1.dlog"


@pytest.mark.parametrize("name", ["fps-1", "cardrpg-1-coop", "cardhack1-1-removal", "cardhack2-1"])
def test_it_starts_with_the_seats_own_hand_and_can_be_played_out(name):
    referee, choice = find_start((FIXTURES / f"{name}.dlog").read_bytes(), 1, turn=1)
    game = referee.agreement.game
    match, dealer = World(game, choice.prompt, Random(0)).deal()
    first = dealer.next_prompt(match)
    assert first.table.turns >= 1
    assert (first.need, first.hand) == (choice.prompt.need, choice.prompt.hand)
    assert game.summary(first.table) == game.summary(choice.prompt.table)
    while prompt := dealer.next_prompt(match):
        dealer.play(match, prompt, game.greedy(prompt))
    assert match.table.over


def test_a_replays_moment_leads_to_the_decision_that_follows_it():
    log = FPS.read_bytes()
    referee, choice = find_start(log, 1, turn=3)
    moment = Playback(referee, {1: "Ann", 2: "Bob"}).moment_before(choice.event)
    assert choice.prompt.table.turns == 3
    assert find_start(log, 1, moment=moment).choice.event == choice.event
    assert find_start(log, 1, moment=moment + 1).choice.event > choice.event


def test_it_says_why_it_cannot_start():
    with pytest.raises(Failure, match=r"does not show the hand that Ann \(seat 1\)"):
        find_start((FIXTURES / "fps-1-unfinished.dlog").read_bytes(), 1, turn=1)
    with pytest.raises(BadUsage, match="has only"):
        find_start(FPS.read_bytes(), 1, turn=999)
    with pytest.raises(Failure, match="nothing more to decide"):
        find_start(FPS.read_bytes(), 1, moment=10**6)
    with pytest.raises(Failure, match="has no bots"):
        find_start((FIXTURES / "free-1.dlog").read_bytes(), 1)


def test_a_script_plays_it_and_nothing_is_saved(tmp_path):
    ann, log = Player(tmp_path), FIXTURES / "cardhack2-1.dlog"
    with ann.start("play", "cardhack2", "--from", log, "--turn", 2, "--seat", 2, "--json") as run:
        started, prompt = run.next("started"), run.next("prompt")
        assert (started["seat"], started["log"], prompt["view"]["turns"]) == (2, None, 2)
        run.type(prompt["moves"][0])
        assert run.play()["turns"] > 2
        run.finish()
    assert {path.name for path in tmp_path.iterdir()} <= {"identity.json", "locks"}
    assert "play cardhack2" in ann.run("play", "fps", "--from", log, "--seat", 1, code=2).err
