"""A host's own card set: what makes no difference, and what each mistake is told."""

import re
import unicodedata
from random import Random

import pytest

from engine.options import SetupError
from tests.engine.cardhack.playing import ONE, TWO, Adventure, both_versions, set_up, tiny_cards

SPELLINGS = {
    "capitals": lambda text: text.upper().replace("TRUE", "true"),
    "lower case": str.lower,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "spaces": lambda text: re.sub(r'"(.*?)"', r'" \1\t"', text).replace(" ", " \t "),
    "empty rows": lambda text: text.replace("\n", "\n \n\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


def refusal(game, text, seats=1, **options):
    with pytest.raises(SetupError) as caught:
        game.set_up(seats, options, cards=text)
    return str(caught.value)


def tiny(game, text=None, **fields):
    options = {"challenges": 3} if game is ONE else {}
    return set_up(game, cards=text or tiny_cards(game), **options, **fields)


def story(game, setup):
    return "\n".join(Adventure(game, setup, seed=1).until().told).casefold()


@both_versions
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_case_spaces_and_line_ends_change_neither_the_match_nor_whose_heroes_fit(game, spelling):
    plain, respelled = tiny(game), tiny(game, SPELLINGS[spelling](tiny_cards(game)))
    assert respelled.cards != plain.cards
    assert story(game, respelled) == story(game, plain)
    assert game.heroes.kind(respelled, 1) == game.heroes.kind(plain, 1)
    sheet = Adventure(game, plain, seed=1).until().sheet(1)
    assert game.heroes.objection(respelled, 1, sheet) is None
    assert Adventure(game, tiny(game, respelled.cards, sheets={1: sheet})).until().over


@both_versions
def test_moves_round_trip_though_names_hold_the_words_that_moves_use(game):
    for prompt in Adventure(game, tiny(game)).prompts():
        assert [game.read(game.spell(move), prompt) for move in prompt.moves] == prompt.moves


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        (
            ONE,
            '"poison", "bash"]',
            '"posion"]',
            'Item "Fork", field attacks: "posion" is not known',
        ),
        (ONE, '"any weapon"', '"any wepon"', "Did you mean any weapon?"),
        (ONE, '["stab", "slash"]', '"stab"', 'Item "Fork", field blocks: it must be a list'),
        (
            ONE,
            '["stab", "slash"]',
            '["stab", "Stab"]',
            '"Fork", field blocks: stab is listed twice',
        ),
        (ONE, 'type = "offensive"', "", 'Item "Fork", field type: it is missing'),
        (ONE, "starter = true", 'starter = "yes"', '"Fork", field starter: it must be true or'),
        (ONE, "starter = true", "", "needs at least 2 offensive items with starter = true"),
        (ONE, "starter = true", 'effect = "stun"', "field effect: offensive items do not have"),
        (ONE, '"blast"', '"teleport"', 'Item "Crème Brûlée", field effect: "teleport" is not'),
        (
            ONE,
            "toughness = 2",
            "toughness = 9",
            '"Rat", field toughness: it must be a whole number',
        ),
        (ONE, "toughness = 2", "toughness = 2.0", '"Rat", field toughness: it must be a whole'),
        (ONE, "toughness = 2", "tuffness = 2", '"Rat" has an unknown field, "tuffness". Did you'),
        (ONE, "toughness = 2", "toughness = 2\nToughness = 3", "toughness: it is given twice"),
        (ONE, '["stab"]', '["heal"]', 'Challenge "Rat", field attacks: "heal" is not known'),
        (ONE, '["stab"]', "[]", 'Challenge "Rat", field attacks: it must list 1 to 2, not 0'),
        (ONE, '["stab", "bash"]', '["ice"]', '"Rat", field weaknesses: no item has any of them'),
        (TWO, '"lever"]', "7]", 'Item "Fork", field keywords: it must be text'),
        (TWO, "price = 80", "price = -80", '"Lamp for Hire", field price: it must be a whole'),
        (TWO, "price = 80", "price = 900", 'Kit "Scullion", field items: they cost 1300 gold'),
        (TWO, '["Fork", ', '["Spoon", ', 'Kit "Scullion", field items: "Spoon" is not known'),
        (TWO, '["lever", "blunt"]', '["rope", "blunt"]', '"Stuck Jar", field keywords: no item'),
        (TWO, "challenges = 4", "challenges = 5", "at least 5 challenges to fill its largest"),
        (TWO, "challenges = 4", 'challenges = 4\nfails = "fancy"', '"Kitchen", field fails: fancy'),
        (TWO, 'name = "Mould"', "", "Challenge number 2, field name: it is missing"),
        (TWO, '"Mould"', '"FORK "', 'Challenge "FORK", field name: another card has this name'),
        (TWO, '"Mould"', '"Mould, Old"', "field name: moves use commas and brackets"),
        (TWO, '"Mould"', f'"{"M" * 31}"', "number 2, field name: it has 31 characters"),
        (TWO, "Stand well", r"\u001b[2J", "field flavour: it holds a control character, U+001B"),
        (TWO, '"Mould"', r'"\u202eMould"', "field name: it holds a control character, U+202E"),
        (TWO, "[[location]]", "[location]", "Each location must start with [[location]]"),
        (TWO, "[[location]]", "[[place]]", '[[location]] and [[kit]], not "place"'),
        (
            TWO,
            '"Mould"',
            "Mould",
            "at line 21. Put text in quotes",
        ),
    ],
)
def test_a_mistake_is_told_with_its_card_and_field(game, old, new, message):
    assert old in tiny_cards(game)
    assert message in refusal(game, tiny_cards(game).replace(old, new, 1))


@both_versions
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 100_001, "at most 100 kB"),
        ("[[item]]\n" * 201, "at most 200 of [[item]]"),
        ("item = " + "[" * 40_000, "nested too deeply"),
        ("item = " + "9" * 9000, "over 1,000 characters"),
        ("item = [1]", "Item number 1 must start with a line that says [[item]]"),
        ("", "needs at least"),
    ],
    ids=range(6),
)
def test_limits(game, text, message):
    assert message in refusal(game, text)


def test_a_set_must_be_large_enough_for_the_table():
    assert "at least 4 challenges for this table, and has 3" in refusal(ONE, tiny_cards(ONE))
    assert "at least 5" in refusal(ONE, tiny_cards(ONE), 2, challenges=3, dealer="player")
    assert "at least 2 of [[location]]" in refusal(TWO, tiny_cards(TWO), 2)
    assert list(ONE.sequels(tiny(ONE))) == ["next adventure"]


@both_versions
def test_a_mangled_set_is_refused_or_else_plays_to_its_end(game):
    chance, played = Random(0), 0
    lines = tiny_cards(game).splitlines()
    values = [line.partition(" = ")[2] for line in lines] + ["[]", "{}", "0", "1979-05-27", '""']
    for _ in range(300):
        mangled, at = list(lines), chance.randrange(len(lines))
        swapped = f"{lines[at].partition(' = ')[0]} = {chance.choice(values)}"
        mangled[at] = chance.choice(["", chance.choice(lines), swapped, swapped])
        try:
            setup = tiny(game, "\n".join(mangled))
        except SetupError:
            continue
        played += Adventure(game, setup).until().over
    assert 20 < played < 200
