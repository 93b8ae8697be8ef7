"""Two adventures that differ only in hidden cards look the same to everyone else."""

from itertools import combinations

import pytest

from dealerless.games.cardhack1 import terminal
from engine.table import Knowledge
from tests.engine.cardhack.playing import NAMES, ONE, position

ME = {"hand": ["Sword", "Red Wand", "Dagger"], "backpack": ["Sword", "Red Wand"]}
THEIRS = ["Slow-Motion Dive", "Cloak", "Red Wand", "Dagger"]


def experience(adventure, seat):
    """All that reaches a seat. Seat 0 is a spectator."""
    known, seats = adventure.dealer.known[seat], [seat] if seat else []
    table, prompt = adventure.table, adventure.prompt
    mine = prompt.need.seat == seat
    return (
        ONE.view(table, known, seats),
        [ONE.narrate(event, NAMES, known) for event in table.news],
        [line.plain() for line in terminal.board(table, NAMES, known, seats)],
        terminal.details(table),
        table.news,
        prompt.need,
        mine and (prompt.hand, prompt.moves, ONE.greedy(prompt)),
    )


def friend(held):
    """The dive may be in the hand or the backpack. A sword is always held."""
    return {"hand": ["Sword", *held], "backpack": [card for card in THEIRS if card not in held]}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_friends_hand_changes_nothing_that_others_see_nor_who_is_asked(seat):
    moves = ["1 use Dagger", "2 pass", "2 discard Sword", "2 pass", "1 use Red Wand"]
    lives = []
    for held in combinations(THEIRS, 2):
        adventure = position(ONE, ME, friend(held), challenge="The Goose", dice=[1] * 3)
        lives.append([repr(experience(adventure.say(move), seat)) for move in moves])
    assert all(life == lives[0] for life in lives)


def test_nobody_knows_the_order_of_their_own_backpack():
    twins = [
        position(ONE, ME | {"backpack": order}, challenge="The Goose")
        for order in (["Cloak", "Shield"], ["Shield", "Cloak"])
    ]
    assert experience(twins[0], 1) == experience(twins[1], 1)


def test_the_dealers_hand_is_hidden_from_the_party():
    twins = [
        position(ONE, ME, {"hand": ["The Goose", other]}, options={"dealer": "player"}, seed=seed)
        for seed, other in enumerate(["Bandit Queen", "Hedge Wizard"])
    ]
    assert experience(twins[0], 2) != experience(twins[1], 2)
    first, second = (experience(twin.say("2 send The Goose"), 1) for twin in twins)
    assert first == second


def test_the_partys_hands_are_hidden_from_the_dealer():
    options, dealer = {"dealer": "player"}, {"hand": ["Bandit Queen"]}
    twins = [
        position(ONE, friend(held), dealer, options=options, challenge="The Goose")
        for held in (THEIRS[:2], THEIRS[2:])
    ]
    first, second = (experience(twin.say("1 discard Sword"), 2) for twin in twins)
    assert first == second


def test_a_view_shows_only_the_hands_asked_for_whatever_is_known():
    adventure = position(ONE, ME, friend(THEIRS[:2]), challenge="The Goose")
    everything = Knowledge.pooled(adventure.dealer.known.values())
    mine, theirs = ONE.view(adventure.table, everything, [1])["seats"]
    assert mine["hand"] == ME["hand"]
    assert (theirs["hand"], theirs["hand_size"], theirs["seen_in_hand"]) == (None, 3, [])
