"""What the lobby's forms read, and what they keep."""

import socket

from playwright.sync_api import expect

from dealerless.web.game_form import chosen_options
from engine.cardhack.cardfile import packaged
from engine.registry import find_game
from tests.replays.test_saved_page import RELEASED
from tests.web.browsing import assert_accessible, press, visiting
from tests.web.test_lobby import choose_game


def choose_file(page, label, path):
    """A browser reports no change for the file that an input holds, so it must hold none."""
    picker = page.get_by_label(label)
    assert picker.input_value() == ""
    picker.set_input_files(path)


def test_only_what_the_host_chose_is_carried_into_the_next_form():
    for name, chosen in [("free", {"deck": "blank"}), ("fps", {}), ("fps", {"frags": 1})]:
        game = find_game(name)
        assert chosen_options(game, game.set_up(3, chosen)) == chosen


def test_a_file_is_read_each_time_that_it_is_chosen(player, page, tmp_path):
    ann, file = player("Ann"), tmp_path / "mine.toml"
    cards = "# Bête noire\n" + packaged("engine.cardhack.one")
    (tmp_path / "saved.html").write_bytes(RELEASED)
    with visiting(page, ann):
        choose_file(page, "Open a log", tmp_path / "saved.html")
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()
        page.go_back()
        choose_game(page, "CardHack 1")
        dialog = page.get_by_role("dialog")
        for content, problem in [
            (f"{cards}\nby = Ann".encode(), "Put text in quotes"),
            (b"#" * 200_000, "at most 100 kB"),
            (cards.encode("cp1252", "replace"), "mine.toml is not UTF-8 text"),
        ]:
            file.write_bytes(content)
            choose_file(page, "Your own card set", file)
            expect(dialog).to_contain_text(problem)
        press(page, "Play")
        expect(dialog).to_contain_text("Choose the card file again")
        assert_accessible(page)
        file.write_bytes(cards.encode("utf-8-sig"))
        choose_file(page, "Your own card set", file)
        expect(dialog).not_to_contain_text("UTF-8")
        press(page, "Play")
        press(page, "Play as a new hero")
        expect(page.locator(".t-table[data-prompt]")).to_be_visible()
    (log,) = (ann.home / "matches").glob("*.dlog")
    assert cards.encode() in log.read_bytes()


def test_a_form_keeps_what_was_typed_until_a_match_begins(player, page):
    def fill(values):
        for label, value in values.items():
            page.get_by_label(label, exact=True).fill(value)

    def expect_shown(values):
        for label, value in values.items():
            expect(page.get_by_label(label, exact=True)).to_be_visible()
            expect(page.get_by_label(label, exact=True)).to_have_value(value)

    def fail_by(button):
        press(page, button)
        expect(
            page.get_by_text('is in use, perhaps by another table. Try 0 as the "Port"')
        ).to_be_visible()
        press(page, "Back to the lobby")

    with socket.create_server(("127.0.0.1", 0)) as taken, visiting(page, player("Ann")):
        typed = {"Listen on": "127.0.0.1", "Port": str(taken.getsockname()[1])}
        choose_game(page, "First-Person Shooter")
        press(page, "Host for friends")
        page.get_by_label("Frags", exact=True).select_option("1")
        page.get_by_text("More about the table").click()
        page.get_by_label("Allow spectators").uncheck()
        fill(typed)
        fail_by("Open the table")
        choose_game(page, "First-Person Shooter")
        expect_shown(typed | {"Frags": "1"})
        expect(page.get_by_label("Allow spectators")).not_to_be_checked()
        page.keyboard.press("Escape")

        choose_game(page, "CardHack 1")
        press(page, "Play")
        fill({"A new hero's name": "M" * 99})
        press(page, "Play as a new hero")
        expect(page.get_by_role("alert").filter(has_text="64")).to_be_visible()
        expect_shown({"A new hero's name": "M" * 99})
        fill({"A new hero's name": "Mira"})
        press(page, "Play as a new hero")
        press(page, "Lobby")
        choose_game(page, "First-Person Shooter")
        expect(page.get_by_role("button", name="Play now")).to_have_attribute(
            "aria-pressed", "true"
        )
