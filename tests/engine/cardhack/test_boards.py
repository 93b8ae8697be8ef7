"""The terminal's boards and menus."""

import pytest

from dealerless.games.display import display_for
from dealerless.games.lines import wrap
from dealerless.terminal.frame import Frame, lay_out
from dealerless.terminal.menu import MoveMenu
from tests.engine.cardhack.one import adapter as one
from tests.engine.cardhack.playing import NAMES, ONE, TWO, Adventure, position, set_up
from tests.engine.cardhack.two import adapter as two


def drawn(adventure, seat=1):
    known, seats = adventure.dealer.known[seat], [seat] if seat else []
    names = NAMES | ({seat: f"{NAMES[seat]} (you)"} if seat else {})
    return display_for(adventure.game).board(adventure.table, names, known, seats)


def choices(adventure):
    return MoveMenu(adventure.game, adventure.prompt, NAMES).question().choices


def test_version_1_shows_what_each_held_item_does_against_the_challenge():
    hero = {"hand": ["Red Wand", "Sword", "Cloak"], "backpack": ["Shield"], "hits": 1}
    adventure = position(ONE, hero, hero, challenge="Bandit Queen", wounds=2)
    assert [line.plain() for line in drawn(adventure)] == [
        "CardHack 1; challenge 1 of 4; 0 rewards",
        "Bandit Queen: 4 wounds to go",
        "  weak to stab, backstab; attacks with slash or backstab",
        "1 Ann (you): 1 hit; backpack: 1 unseen, then 0 discarded",
        "2 Bob: 1 hit; 3 unseen",
        "Hand  Red Wand: no use here",
        "      Sword: wounds with stab; blocks slash",
        "      Cloak: wounds with backstab; blocks slash and backstab",
    ]
    assert choices(adventure) == ["wound with Sword", "wound with Cloak", "discard…", "other uses…"]


def test_version_1_offers_a_heal_at_once_and_says_which_items_a_new_weakness_would_suit():
    hero = {"hand": ["Bishop's Crook", "Unauthorised Memoir", "Red Wand"], "hits": 1}
    menu = MoveMenu(ONE, position(ONE, hero, challenge="Bandit Queen").prompt, NAMES)
    assert menu.question().choices[:2] == [
        "heal yourself with Bishop's Crook",
        "Unauthorised Memoir…",
    ]
    menu.answer("2", by_hand=True)
    assert "fire (Bishop's Crook, Red Wand)" in menu.question().choices


def test_version_1_ends_by_saying_what_the_rewards_do():
    beaten, rewards = ["Hedge", "Lich", "Lost"], ["Jar of Bees"] * 4
    table = {"challenge": "Bandit Queen", "wounds": 2, "beaten": beaten, "rewards": rewards}
    end = position(ONE, {"hand": ["Sword"]}, **table).say("1 use Sword")
    assert [line.plain().strip() for line in drawn(end)] == [
        "The party has won",
        "Jar of Bees: once: deals a die's wounds, but a 1 hits you instead",
        "1 Ann (you) has Sword, Jar of Bees ×4",
    ]


def test_version_2_shows_who_can_answer_each_challenge():
    me = {"hand": ["Rope", "Torch"], "tapped": ["Chalk"], "backpack": ["Hatpin"]}
    table = {"location": "Flooded Crypt", "challenges": ["Sheer Cliff", "Giant Cobweb"]}
    adventure = position(TWO, me, {"hand": ["Long Sword"]}, **table)
    assert [line.plain() for line in drawn(adventure)] == [
        "Flooded Crypt (flaming fails); 1 of 2; cache 0",
        "Sheer Cliff: rope wedge; Rope",
        "Giant Cobweb: sharp; in your backpack [seat 2]",
        "Hand     Rope (rope long), Torch (flaming trail), 1 tapped",
        "Backpack from the top: Hatpin",
        "1 Ann (you): 0 hits",
        "2 Bob: 0 hits; holds Long Sword",
    ]
    assert choices(adventure) == ["Rope for Sheer Cliff", "swap…", "run away"]


def test_version_2_files_the_catalogue_by_keyword():
    menu = MoveMenu(TWO, Adventure(TWO, set_up(TWO)).say("1 pick Rope").prompt, NAMES)
    assert menu.question().choices[:3] == ["ready: keep the change", "sharp…", "blunt…"]
    menu.answer("blunt", by_hand=True)
    assert menu.question().choices[0] == "Crowbar (lever wedge blunt) 150"
    assert TWO.spell(menu.answer("1", by_hand=True)) == "pick Crowbar"


@pytest.mark.parametrize(
    ("game", "seats", "veteran", "options"),
    [
        (ONE, 1, None, {}),
        (ONE, 6, one.VETERAN, {"dealer": "player", "challenges": 5}),
        (TWO, 1, None, {}),
        (TWO, 3, None, {}),
        (TWO, 6, two.VETERAN, {"difficulty": "hard"}),
    ],
    ids=range(5),
)
def test_it_fits_80_by_24_and_every_move_has_its_path(game, seats, veteran, options):
    sheets = dict.fromkeys(range(1, 6), veteran) if veteran else {}
    adventure, board = Adventure(game, set_up(game, seats, sheets, **options)), display_for(game)
    for prompt in adventure.prompts():
        if prompt.need.about in ("act", "block") and prompt.number % 3:
            continue
        tree = board.choices(prompt, NAMES)
        paths = tree.paths()
        assert set(paths.values()) == set(prompt.moves)
        headings = {path[:depth] for path in paths for depth in range(len(path))}
        assert headings.isdisjoint(paths)
        assert all(tree.question(chosen) for chosen in headings)
        lines, question = (
            drawn(adventure, prompt.need.seat),
            MoveMenu(game, prompt, NAMES).question(),
        )
        rows = lay_out(Frame(lines, (("story", "plain"),) * 9, 9, question), 80, 23)
        assert rows[0] == wrap(lines, 80)[0]
        assert drawn(adventure, 0) and board.details(prompt.table)
    assert all(drawn(adventure, seat) for seat in range(seats + 1))
