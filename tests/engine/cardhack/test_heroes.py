"""What is saved between adventures, and which sheets are refused."""

import pytest

from engine.cardhack.cardfile import packaged
from p2p.match.header import hero_kind
from tests.engine.cardhack.playing import (
    ONE,
    TWO,
    Adventure,
    both_versions,
    set_up,
    sheet,
    tiny_cards,
)

SOUND = {ONE: sheet("Sword", "Dagger", "Cloak", "Shield"), TWO: sheet(*["Rope"] * 4)}


@both_versions
def test_a_hero_grows_through_a_career_and_every_sheet_is_accepted(game):
    sheets, wins = {}, 0
    for seed in range(1, 7):
        setup = set_up(game, 2, sheets)
        start = Adventure(game, setup, seed=seed)
        assert all(start.seats[seat].owns == sheets[seat]["backpack"] for seat in sheets)
        end = start.until()
        sheets, wins = {seat: end.sheet(seat) for seat in (1, 2)}, wins + bool(end.winners)
        assert (sheets[2]["adventures"], sheets[2]["wins"]) == (seed, wins)
        assert [game.heroes.objection(setup, seat, sheets[seat]) for seat in sheets] == [None] * 2
    assert 10 <= len(sheets[1]["backpack"]) <= 20
    assert (sheets[1]["gold"] > 0) == (game is TWO)


@both_versions
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"backpack": []}, "A backpack holds"),
        ({"backpack": ["Sword", "Rope"] * 11}, "A backpack holds"),
        ({"backpack": ["Death\x1bRay"] * 4}, 'no item called "Death?Ray"'),
        ({"backpack": ["The Goose", "Quicksand"] * 2}, "no item called"),
        ({"backpack": [1, 2, 3, 4]}, "and nothing else"),
        ({"backpack": "Sword"}, "and nothing else"),
        ({"gold": -1}, "gold"),
        ({"gold": 10**30}, "gold"),
        ({"gold": True}, "and nothing else"),
        ({"gold": 0.5}, "and nothing else"),
        ({"wins": 2}, "impossible"),
        ({"adventures": -1, "wins": -1}, "impossible"),
        ({"hits": -9}, "and nothing else"),
    ],
)
def test_a_sheet_from_a_cheat_is_refused(game, change, reason):
    assert game.heroes.objection(set_up(game), 1, SOUND[game]) is None
    assert reason in game.heroes.objection(set_up(game), 1, SOUND[game] | change)


def test_a_hero_belongs_to_one_version():
    assert ONE.heroes.kind(set_up(ONE), 1) != TWO.heroes.kind(set_up(TWO), 1)
    assert "no item called" in ONE.heroes.objection(set_up(ONE), 1, SOUND[TWO])
    assert "gold" in ONE.heroes.objection(set_up(ONE), 1, SOUND[ONE] | {"gold": 1})


def test_a_hero_belongs_to_one_card_set_whatever_its_flavour():
    def kind(cards):
        return hero_kind(TWO, set_up(TWO, cards=cards), 1)

    tiny = tiny_cards(TWO)
    assert len({kind(None), kind(tiny), kind(tiny.replace("price = 80", "price = 10"))}) == 3
    assert kind(tiny.replace("Stand well back", "Duck")) == kind(tiny)
    # Saved heroes hold these, so they can never change.
    assert (kind(None), kind(tiny)) == ("cardhack2", "cardhack2-402141d779ebc8a7499f1c5744830b26")
    assert kind(packaged("engine.cardhack.two")) == kind(None)


def test_a_player_who_deals_brings_no_hero():
    setup = set_up(ONE, 2, dealer="player")
    assert [ONE.heroes.kind(setup, seat) for seat in (1, 2)] == ["cardhack1", None]
    assert ONE.heroes.objection(setup, 2, SOUND[ONE]) == "The player who deals brings no hero."


def test_a_sheet_in_words():
    assert TWO.heroes.describe(sheet("Rope", "Rope", "Torch", gold=25, adventures=3, wins=2)) == [
        "3 items, 25 gold, won 2 of 3 adventures",
        "Backpack: Rope ×2, Torch",
    ]
