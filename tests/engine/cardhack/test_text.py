"""Moves as people type them, and scenario files."""

import re
import tomllib
from random import Random

import pytest

from engine.cardhack.cardfile import packaged
from engine.moves import MoveError
from engine.options import SetupError
from engine.scenario import run_scenario
from tests.engine.cardhack.playing import ONE, TWO, Adventure, both_versions, position, set_up

AT_CLIFF = {"location": "Old King's Road", "challenges": ["Sheer Cliff", "Quicksand", "Orc"]}


def start(game):
    if game is ONE:
        hero = {"hand": ["Sword", "Shield", "Bishop's Crook"], "hits": 1}
        return position(ONE, hero, challenge="Bandit Queen")
    return position(TWO, {"hand": ["Rope", "Hatpin"], "tapped": ["Torch"]}, **AT_CLIFF)


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (ONE, "  USE   sw ", "use Sword for stab"),
        (ONE, "use sword for ha", "use Sword for hack"),
        (ONE, "use bish on seat 1", "use Bishop's Crook for heal on 1"),
        (ONE, "use bishop's crook for heal on 1", "use Bishop's Crook for heal on 1"),
        (ONE, "discard b", "discard Bishop's Crook"),
        (TWO, "tap hat", "tap Hatpin for Orcish War Band"),
        (TWO, "Tap rope on sheer", "tap Rope for Sheer Cliff"),
        (TWO, "stow torch", "stow Torch (tapped) on bottom"),
        (TWO, "stow rope on the top", "stow Rope on top"),
        (TWO, "run away", "run"),
    ],
)
def test_short_forms(game, typed, meant):
    assert game.spell(game.read(typed, start(game).prompt)) == meant


@pytest.mark.parametrize(
    ("game", "typed", "reason"),
    [
        (ONE, "use s", '"s" could be Sword or Shield.'),
        (ONE, "use shield", "Shield would do nothing here."),
        (ONE, "use swrod", "Did you mean Sword?"),
        (ONE, "use", "That move is written: use ITEM"),
        (ONE, "use bish on 7", "Name a seat: 1."),
        (TWO, "tap rope", "Rope beats Sheer Cliff or Quicksand: say which."),
        (TWO, "swap rope", "or choose each item: stow ITEM"),
        (TWO, "tpa rope", '"tpa" is not a move. Did you mean tap?'),
    ],
)
def test_unclear_moves_say_why(game, typed, reason):
    assert reason in start(game).refusal(typed)


@both_versions
def test_jumbled_text_is_a_legal_move_or_a_refusal(game):
    chance = Random(0)
    for prompt in Adventure(game, set_up(game, 2)).prompts():
        words = [word for move in prompt.moves for word in game.spell(move).split()]
        words += ["for", "on", "with", "to", "from", ",", "(tapped)", "²", "9" * 5000]
        for _ in range(20):
            text = " ".join([chance.choice(prompt.moves).verb, *chance.choices(words, k=3)])
            try:
                assert game.read(text, prompt) in prompt.moves
            except MoveError as refusal:
                assert str(refusal)


@pytest.mark.parametrize(
    ("game", "seat", "table", "reason"),
    [
        (ONE, {"hand": ["Sword"] * 4}, {}, "Seat 1 holds more than 3 items"),
        (ONE, {"hand": ["Rope"]}, {}, "Seat 1's hand: No card is called"),
        (ONE, {"hits": 3}, {}, "it cannot be seat 1's turn"),
        (ONE, {}, {"challenge": "The Goose", "wounds": 4}, "would have beaten The Goose"),
        (ONE, {}, {"next": ["The Goose"] * 2}, "only one of each"),
        (ONE, {}, {"dice": [7]}, "dice: each is a number from 1 to 6"),
        (TWO, {"backpack": ["Rope"] * 21}, {}, "more than the 20 items"),
        (TWO, {}, {"location": "Goblin Market"}, "both a location and its challenges"),
        (TWO, {"hand": ["Rope"]}, {"store": [], "cache": 1}, "either at a store or on the road"),
        (TWO, {"mana": 3}, {}, 'unknown field, "mana"'),
    ],
)
def test_impossible_positions(game, seat, table, reason):
    with pytest.raises(SetupError, match=reason):
        position(game, seat, **table)


def test_the_examples_in_the_docs_work(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "cardhack.md").read_text(encoding="utf-8")
    cards_1, cards_2, scenario_1, scenario_2 = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    for game, package, cards in ((ONE, "one", cards_1), (TWO, "two", cards_2)):
        ours = packaged(f"engine.cardhack.{package}")
        game.check_cards(ours.partition("\n[[kit]]")[0] + cards)
    first, second = (run_scenario(tomllib.loads(text)).view() for text in (scenario_1, scenario_2))
    assert (first["challenge"]["wounds"], first["seats"][0]["hits"]) == (2, 0)
    assert (second["cleared"], second["location"], second["cache"]) == (1, "Flooded Crypt", 5)
