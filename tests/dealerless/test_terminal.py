"""The menu, and the fitting of a table to a screen."""

import os
import select
import subprocess
import sys
from random import Random

import pytest
from prompt_toolkit.utils import get_cwidth

from dealerless.games.display import display_for
from dealerless.games.lines import glued, line, wrap
from dealerless.output import printable, seat_names
from dealerless.terminal.frame import Frame, lay_out
from dealerless.terminal.menu import MoveMenu
from engine.match import Match
from engine.moves import IllegalMove, MalformedMove, Move
from engine.plain import PlainDealer
from engine.registry import find_game
from tests.dealerless.programs import ROOT

FPS = find_game("fps")
NAMES = {1: "Ann", 2: "Bob"}


def menu_for(hand, **table):
    dealer = PlainDealer(Random(0))
    match = Match(
        FPS, FPS.lay_out(FPS.new_table(FPS.set_up(2, {})), table, [{"hand": hand}, {}], dealer)
    )
    return MoveMenu(FPS, dealer.next_prompt(match), NAMES)


def answers(menu, *typed, by_hand=True):
    return [menu.answer(each, by_hand) for each in typed][-1]


def random_prompts(matches):
    for seed in range(matches):
        chance = Random(seed)
        dealer, match = PlainDealer(chance), Match(FPS, FPS.new_table(FPS.set_up(2, {"frags": 2})))
        while prompt := dealer.next_prompt(match):
            yield prompt, dealer.known[prompt.need.seat]
            dealer.play(match, prompt, chance.choice(prompt.moves))


def moves_by_number(prompt, pressed=()):
    menu = MoveMenu(FPS, prompt, NAMES)
    if pressed and (move := answers(menu, *pressed)):
        return [move]
    numbers = range(1, len(menu.question().choices) + 1)
    return [move for number in numbers for move in moves_by_number(prompt, (*pressed, str(number)))]


def test_numbers_reach_every_legal_move_once():
    for prompt, _ in list(random_prompts(1))[:80]:
        found = moves_by_number(prompt)
        assert (len(found), set(found)) == (len(prompt.moves), set(prompt.moves))


def test_a_half_typed_move_opens_its_choices():
    menu = menu_for(["Good Show", "Lag"], centre=["Shotgun", "Rail Gun"])
    assert answers(menu, "take rail") is None
    assert menu.question().choices == ["Good Show (10)", "Lag (7)"]
    assert answers(menu, "la") == Move("take", ("Rail Gun",), ("Lag",))


def test_a_half_typed_move_that_cannot_be_finished_says_why():
    with pytest.raises(IllegalMove, match="not in the centre"):
        answers(menu_for(["Lag"]), "take rail")
    with pytest.raises(MalformedMove, match="no choice 9"):
        answers(menu_for(["Lag"]), "9")


def test_a_bare_attack_asks_a_person_for_the_card_but_not_a_script():
    assert answers(menu_for(["Lag"]), "attack") is None
    assert answers(menu_for(["Lag"]), "attack", "attack") == Move("attack")
    assert answers(menu_for(["Lag"]), "attack", by_hand=False) == Move("attack")


def test_enter_goes_back_and_never_picks_among_several_moves():
    menu = menu_for(["Lag"])
    top = menu.question()
    assert answers(menu, "1", "", "") is None
    assert menu.question() == top


def test_both_players_and_the_question_always_fit_80_by_24():
    story = (("Something happened, and it takes a fair few words to say so.", "plain"),) * 40
    for prompt, known in random_prompts(6):
        board = display_for(FPS).board(prompt.table, NAMES, known, [prompt.need.seat])
        question = MoveMenu(FPS, prompt, NAMES).question()
        rows = lay_out(Frame(board, story, 0, question), 80, 23)
        texts = ["".join(text for _, text in row) for row in rows]
        assert (len(texts), max(map(len, texts))) == (23, 80)
        for expected in ("Ann", "Bob", question.choices[-1], *prompt.hand):
            assert expected in "\n".join(texts)


def test_wrapping_counts_wide_characters_and_keeps_glued_words_together():
    rows = wrap([line("名前名前 ", ("strong", glued("a b c")), "! end", indent=1)], 10)
    assert ["".join(text for _, text in row).rstrip() for row in rows] == [
        "名前名前",
        " a b c!",
        " end",
    ]


def test_names_stay_text_and_stay_apart():
    assert printable("a\x1b\n\u202eé\u200c") == r"a\x1b\n\u202e" + "é\u200c"
    assert seat_names(["Ann", "Ann", "Bob"]) == {1: "Ann (seat 1)", 2: "Ann (seat 2)", 3: "Bob"}


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_real_terminal_gets_the_full_screen_unless_no_color_is_set(ann, no_color):
    ours, theirs = os.openpty()
    shown = b""

    def wait_for(text):
        nonlocal shown
        start = len(shown)
        while text not in shown[start:]:
            assert select.select([ours], [], [], 60)[0], shown[-2000:]
            shown += os.read(ours, 65536)

    def wait_for_deals(count):
        """The screen cannot tell, since it redraws the last match's story until the next."""
        nonlocal shown
        while sum(log.stat().st_size > 4000 for log in ann.home.glob("matches/*.dlog")) < count:
            assert game.poll() is None
            if select.select([ours], [], [], 0.05)[0]:
                shown += os.read(ours, 65536)

    environment = ann.environment | {"TERM": "xterm", "NO_COLOR": no_color}
    command = [sys.executable, "-m", "dealerless", "play", "fps"]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **streams) as game:
        try:
            for number, key in enumerate((b"\r" if no_color else b"r\r", b"q\r"), 1):
                wait_for_deals(number)
                os.write(ours, b"resign\ry\r")
                wait_for(b"next?")
                os.write(ours, key)
            if not no_color:
                wait_for(b"dealerless audit")
            assert game.wait(60) == 0
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
    assert (b"\x1b" in shown) != bool(no_color)
    assert len(ann.json("matches")) == 2


@pytest.mark.parametrize("word", ["dl1_" + "x" * 200, "名" * 100])
def test_a_word_wider_than_the_screen_is_wrapped_and_not_cut(word):
    rows = ["".join(text for _, text in row) for row in wrap([line(f"join {word}")], 80)]
    assert "".join(rows) == f"join {word}"
    assert max(map(get_cwidth, rows)) <= 80
