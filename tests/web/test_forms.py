"""What the lobby's forms read, and what they keep."""

from playwright.sync_api import expect

from tests.dealerless.programs import FIXTURES
from tests.engine.cardhack.playing import ONE, tiny_cards
from tests.web.browsing import assert_accessible, press, visiting
from tests.web.test_lobby import choose_game


def choose_file(page, label, path):
    """A browser reports no change for the file that an input holds, so it must hold none."""
    picker = page.get_by_label(label)
    assert picker.input_value() == ""
    picker.set_input_files(path)


def test_a_file_is_read_each_time_that_it_is_chosen(player, page, tmp_path):
    ann, file = player("Ann"), tmp_path / "mine.toml"
    cards = tiny_cards(ONE).replace('"Rat"', '"Bête"')
    with visiting(page, ann):
        choose_file(page, "Open a log", FIXTURES / "cardrpg-1-page.html")
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()
        page.go_back()
        choose_game(page, "CardHack 1")
        dialog = page.get_by_role("dialog")
        for content, problem in [
            (f"{cards}\nby = Ann".encode(), "Put text in quotes"),
            (b"#" * 200_000, "at most 100 kB"),
            (cards.encode("cp1252"), "mine.toml is not UTF-8 text"),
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
