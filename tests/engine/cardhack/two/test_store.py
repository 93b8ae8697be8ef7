"""New heroes, and the store."""

import pytest

from engine.cardhack.two.cards import load
from tests.engine.cardhack.playing import TWO, Adventure, position, set_up, sheet

CARDS = load(None)
STORE = ["Rope", "Torch", "Long Sword", "Phoenix Feather"]
SHOPPER = {"backpack": ["Crowbar", "Chalk"], "gold": 250}


def test_a_new_hero_picks_from_the_whole_catalogue_and_keeps_the_change():
    start = Adventure(TWO, set_up(TWO))
    assert {f"pick {card}" for card in CARDS.items} <= set(start.moves)
    assert start.refusal("ready") == "Pick at least one item, or take a kit."
    start.say("1 pick Long Sword", "1 pick Rope", "1 pick Rope")
    assert start.refusal("kit Knight") == "You have started to pick items one by one."
    end = start.say("1 ready")
    assert (end.me.owns, end.me.gold, end.phase) == (
        ["Long Sword", "Rope", "Rope"],
        650,
        "shopping",
    )


def test_a_new_hero_cannot_spend_more_than_a_thousand_gold():
    start = Adventure(TWO, set_up(TWO)).say(*["1 pick Long Sword"] * 6)
    assert start.refusal("pick Crowbar") == "Crowbar costs 150 gold, and you have 100."
    assert start.say("1 pick Rope").phase == "shopping"


@pytest.mark.parametrize("kit", CARDS.kits)
def test_a_kit_costs_what_its_items_do(kit):
    end = Adventure(TWO, set_up(TWO)).say(f"1 kit {kit}")
    assert end.me.owns == sorted(CARDS.kits[kit].items)
    assert end.me.gold == 1000 - sum(CARDS.items[card].price for card in end.me.owns)


def test_a_saved_hero_goes_straight_to_the_store_with_no_new_gold():
    end = Adventure(TWO, set_up(TWO, sheets={1: sheet("Rope", gold=70)}))
    assert (end.due, end.me.gold) == ((1, "shop"), 70)


@pytest.mark.parametrize("party", range(1, 7))
def test_the_store_shows_six_cards_and_one_for_each_player(party):
    assert len(set(Adventure(TWO, set_up(TWO, party)).until("shop").store)) == 6 + party


def test_players_buy_in_turn_and_the_store_is_not_refilled():
    end = position(TWO, SHOPPER, SHOPPER, store=STORE).say("1 buy Rope")
    assert end.refusal("buy Rope") == "The store has no Rope."
    end.say("2 buy Torch")
    assert end.refusal("buy Phoenix") == "Phoenix Feather costs 200 gold, and you have 150."
    assert (end.store, end.me.owns) == (STORE[2:], ["Chalk", "Crowbar", "Rope"])


def test_selling_pays_half_keeps_the_turn_and_leaves_at_least_one_item():
    end = position(TWO, SHOPPER, SHOPPER, store=STORE).say("1 sell Crowbar")
    assert (end.me.gold, end.me.owns, end.store, end.due) == (325, ["Chalk"], STORE, (1, "shop"))
    assert end.refusal("sell Chalk") == "You cannot sell your last item."
    assert end.refusal("sell Rope") == "You do not own Rope."


def test_a_full_backpack_has_no_room():
    start = position(TWO, {"backpack": ["Chalk"] * 20, "gold": 500}, store=STORE)
    assert start.refusal("buy Rope") == "Your backpack is full, with 20 items."


def test_the_store_closes_when_all_have_passed():
    end = position(TWO, SHOPPER, SHOPPER, store=STORE).say("1 pass", "2 buy Rope", "2 buy Torch")
    assert end.phase == "shopping"
    assert (end.say("2 pass").phase, end.store) == ("adventuring", [])


def test_backpacks_are_then_shuffled_and_nobody_knows_their_order():
    hands = set()
    for seed in range(10):
        end = Adventure(TWO, set_up(TWO), seed=seed).say("1 kit Knight", "1 pass")
        assert (len(end.me.hand), end.me.backpack) == (5, [None] * 3)
        assert not any(end.dealer._hidden.values())
        hands.add(tuple(end.me.hand))
    assert len(hands) == 10
