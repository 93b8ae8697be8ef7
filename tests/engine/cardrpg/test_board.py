"""The terminal's board and menus."""

import pytest

from dealerless.games.display import display_for
from dealerless.games.lines import wrap
from dealerless.terminal.frame import Frame, lay_out
from dealerless.terminal.menu import MoveMenu
from engine.moves import MoveError
from engine.table import Knowledge
from tests.engine.cardrpg.playing import NAMES, RPG, Sitting, every_need, seat, set_up, sheet

DISPLAY = display_for(RPG)
GIANT = sheet(30, kills=52 * 21, quests_spent=20, gold=500, exp=9000, deaths=40)


def drawn(table):
    return DISPLAY.board(table, NAMES | {1: "Ann (you)"}, Knowledge(), [1])


def test_the_board_in_plain_lines():
    hero = seat(hand=[10, 7, 7, 4, 4, 4, 3], hp=9, gold=6, exp=4, kills=12, deaths=1)
    position = {"attack": [9, 6, 6, 2, 8, 5, 5, 2], "monsters": ["K"], "dice": [5, 5, 5]}
    table = Sitting(set_up(), hero, **position).say("fight", "attack 3").table
    assert [each.plain() for each in drawn(table)] == [
        "CardRPG; solo; battle 1; round 2; monster deck 35",
        "King  HP 12/15  holds 8 5 5",
        "Ann (you)  HP 7/9  level 1; STR 4; gold 6",
        "  Sheet  EXP 4/10; 12 kills; quest in 40; 1 death; 0 PKs",
        "  Hand   10  7×2  4×3; combos 14, 8",
        "  Deck   can buy 6×2  2; too dear 9",
    ]
    assert "# Played cards (2)\n  3 2" in DISPLAY.details(table)


@pytest.mark.parametrize(
    "setup",
    [
        set_up(),
        set_up(1, {1: GIANT}),
        set_up(2, {1: GIANT, 2: GIANT}, mode="quest"),
        set_up(2, {1: GIANT}),
        set_up(2, mode="pvp", level=10),
    ],
)
def test_it_fits_80_by_24_with_room_for_the_story_and_every_move_has_its_path(setup):
    for match in every_need(setup, seed=0, most=150):
        lines = drawn(match.table)
        if getattr(match.need, "about", None):
            prompt = match.prompt(Knowledge())
            assert len(DISPLAY.choices(prompt, NAMES).paths()) == len(prompt.moves)
            question = MoveMenu(RPG, prompt, NAMES).question()
            rows = lay_out(Frame(lines, (("story", "plain"),) * 30, 30, question), 80, 23)
            assert rows[0] == wrap(lines, 80)[0]
            assert rows.count([("dim", "story")]) >= 5


def test_the_menu_asks_for_a_quests_target_and_marks_a_kill():
    dice = [5] * 3 + [1] * 3 + [4] * 3
    hero, position = seat(hand=[4, 4], gold=4), {"attack": [4, *[9, 8, 7] * 3], "dice": dice}
    sitting = Sitting(set_up(mode="quest"), hero, monsters=["J", 2, "A"], **position)
    menu = MoveMenu(RPG, sitting.prompt, NAMES)
    assert menu.question().choices == ["attack 4 4…", "attack 4…", "buy…"]
    assert menu.answer("attack 4", by_hand=True) is None
    assert menu.question().choices == ["at 1: Jack", "at 2: 2-monster (kills)", "at 3: Ace"]
    assert RPG.spell(menu.answer("2", by_hand=True)) == "attack 4 at 2"


@pytest.mark.parametrize(("hp", "warning"), [(3, "will"), (8, "could"), (9, None)])
def test_the_menu_warns_of_a_deadly_blow_and_marks_a_purchase_that_can_kill(hp, warning):
    position = {"attack": [9, 5, 2, 8, 8, 3, 3], "monsters": ["K"], "dice": [3, 3, 3]}
    sitting = Sitting(set_up(), seat(hand=[5], hp=hp, gold=9), **position).say("fight")
    menu = MoveMenu(RPG, sitting.prompt, NAMES)
    assert menu.question().text.endswith(f"{warning} kill you." if warning else "9 HP left.")
    menu.answer("buy", by_hand=True)
    assert set(menu.question().choices) == {
        "buy 9 (can kill)",
        "buy 5 (makes a pair, can kill)",
        "buy 2",
    }


def test_typing_a_cards_number_never_plays_another_card():
    position = {"attack": [9, 5, 2, 8, 8, 3, 3], "monsters": ["K"], "dice": [6, 6, 6]}
    sitting = Sitting(set_up(), seat(hand=[7, 7, 3, 10], gold=9), **position).say("fight")
    menu = MoveMenu(RPG, sitting.prompt, NAMES)
    assert menu.question().numbered == {
        "1": "attack 7 7 (kills)",
        "10": "attack 10 (kills)",
        "7": "attack 7",
        "3": "attack 3",
        "11": "buy…",
    }
    assert RPG.spell(menu.answer("3", by_hand=True)) == "attack 3"
    with pytest.raises(MoveError, match="no choice 2"):
        menu.answer("2", by_hand=True)
