"""The standard cards, their manuals, and their balance."""

import re
from collections import Counter

import pytest

from dealerless.reports import rules_text
from engine.cardhack.one import cards as one
from engine.cardhack.one.notation import FORMS as ONE_FORMS
from engine.cardhack.two import cards as two
from engine.cardhack.two.notation import FORMS as TWO_FORMS
from scripts.cardhack_figures import ROWS, SIZES, win_rate
from tests.engine.cardhack.playing import ONE, TWO, both_versions

FIRST, SECOND = one.load(None), two.load(None)


def manual(game):
    return rules_text(game)


def entries(game):
    """Each card that a manual lists, with its text and whether it is given as the designer's."""
    found = {}
    for section in manual(game).replace("\n  ", " ").split("\n## "):
        for name, text in re.findall(r"^- (.*?)(?: \(technique\))?: (.*)", section, re.MULTILINE):
            found[name] = (text, section.startswith("His"))
    return found


def test_the_designers_cards_are_as_he_wrote_them():
    weapon, magic, stealth = map(set, one.TYPES.values())
    assert {
        card: (item.type, set(item.attacks), set(item.blocks))
        for card, item in FIRST.items.items()
        if item.by == "Cramulus" and item.starter
    } == {
        "Sword": ("offensive", {"slash", "stab", "hack"}, {"slash", "stab"}),
        "Shield": ("defensive", {"bash"}, weapon | {"fire"}),
        "Red Wand": ("offensive", {"ice", "lightning", "fire"}, {"fire", "ice"}),
        "Blue Amulet": ("defensive", {"ice"}, magic | {"slash"}),
        "Dagger": ("offensive", {"backstab", "assassinate"}, {"slash", "stab"}),
        "Cloak": ("defensive", {"backstab"}, stealth | {"slash", "hack"}),
    }
    assert {card: (it.keywords, it.price) for card, it in SECOND.items.items() if it.by} == {
        "Long Sword": (("sharp", "flat", "lever"), 150),
        "Short Sword": (("quick", "sharp", "concealable"), 150),
    }
    assert SECOND.challenges["Orcish War Band"].keywords == ("sharp", "fancy", "sneak")


def test_version_1_has_enough_new_cards_and_they_follow_his_pattern():
    ours = [item for item in FIRST.items.values() if not item.by]
    types = Counter(item.type for item in ours)
    assert len(FIRST.challenges) >= 15
    assert min(types["offensive"] + types["defensive"], types["utility"]) >= 6
    assert {"poison", "heal"} <= {keyword for item in ours for keyword in item.attacks}
    for item in ours:
        if item.type == "offensive":
            assert (3 <= len(item.attacks) <= 5, len(item.blocks)) == (True, 2)
        elif item.type == "defensive":
            whole, *others = one.briefly(item.blocks)
            assert (len(item.attacks), whole[:4], 1 <= len(others) <= 2) == (1, "any ", True)
            assert any(set(others) <= set(each) for each in one.TYPES.values())


def test_keyword_types_appear_on_challenges_about_five_to_three_to_two():
    printed = [
        word for each in FIRST.challenges.values() for word in each.weaknesses + each.attacks
    ]
    tenths = [
        10 * sum(word in each for word in printed) / len(printed) for each in one.TYPES.values()
    ]
    assert tenths == pytest.approx([5, 3, 2], abs=0.3)


def test_version_2_has_enough_cards_and_uses_every_keyword():
    assert len(SECOND.equipment) >= 36
    assert len(SECOND.items) - len(SECOND.equipment) >= 3
    assert (len(SECOND.challenges) >= 30, len(SECOND.locations) >= 12) == (True, True)
    assert all(item.price == 50 * len(item.keywords) for item in SECOND.items.values())
    for keyword in two.KEYWORDS:
        assert sum(keyword in item.keywords for item in SECOND.items.values()) >= 4
        assert sum(keyword in each.keywords for each in SECOND.challenges.values()) >= 3


def test_every_card_has_flavour_of_its_own():
    decks = (FIRST.items, FIRST.challenges, SECOND.items, SECOND.challenges, SECOND.locations)
    lines = [card.flavour for deck in decks for card in deck.values()]
    assert len(set(filter(None, lines))) == len(lines)


def test_the_first_manual_lists_every_card_and_says_whose_it_is():
    listed, join = entries(ONE), ", ".join
    for card, item in FIRST.items.items():
        text = f"{join(item.attacks)}; blocks {join(one.briefly(item.blocks))}"
        assert listed[card] == (one.EFFECTS.get(item.effect, text), bool(item.by))
    for card, foe in FIRST.challenges.items():
        text = f"{foe.toughness}; {join(foe.weaknesses)}; attacks {join(foe.attacks)}"
        assert listed[card] == (text, False)


def test_the_second_manual_lists_every_card_and_says_whose_it_is():
    listed = entries(TWO)
    for card, face in (SECOND.items | SECOND.challenges).items():
        assert listed[card] == (", ".join(face.keywords), bool(face.by))
    for card, place in SECOND.locations.items():
        twist = f"; {place.helps} beats all" if place.helps else f"; {place.fails} fails"
        assert listed[card][0] == f"{place.challenges} challenges{twist}".removesuffix(";  fails")


@both_versions
def test_a_manual_gives_every_option_and_move_within_80_columns(game):
    text = manual(game)
    assert all(f"- `{option.name}`: {option.allowed}, normally " in text for option in game.options)
    moves = text.partition("## In a terminal")[2].partition("##")[0]
    verbs = {*(ONE_FORMS if game is ONE else TWO_FORMS), "resign"}
    assert set(re.findall(r"^    (\w+)", moves, re.MULTILINE)) == verbs
    assert [line for line in text.splitlines() if len(line) > 79] == []


@pytest.mark.parametrize(("name", "size"), [(name, n) for name in SIZES for n in SIZES[name]])
def test_a_sensible_new_party_usually_wins_and_a_random_one_does_not(name, size):
    """A sample this small catches only a gross change. scripts/cardhack_figures.py is exact."""
    greedy, random = ROWS[name][:2]
    assert 0.65 <= win_rate(name, size, greedy, 30) <= 0.97
    assert win_rate(name, size, random, 4) == 0
