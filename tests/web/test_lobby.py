"""One player, from the lobby to the end of each game."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    HURRIED_BOTS,
    NARROW,
    assert_accessible,
    outcome,
    play_out,
    press,
    resign,
    visiting,
    with_patch,
)


def choose_game(page, title):
    page.get_by_role("region", name="Games").get_by_role("button", name=title).click()


def test_a_newcomer_reloads_leaves_resumes_and_plays_a_bot_to_the_end(player, page):
    ann, table = with_patch(player("Ann"), HURRIED_BOTS), page.locator(".t-table[data-prompt]")
    with visiting(page, ann):
        expect(page.get_by_text("is saved here")).to_be_visible()
        expect(page.get_by_label("Invite or address")).to_be_in_viewport()
        assert_accessible(page)
        choose_game(page, "First-Person Shooter")
        page.get_by_label("Frags", exact=True).select_option("1")
        press(page, "Normal")
        expect(page).to_have_title(re.compile("Your move"))
        expect(page.get_by_role("button", name="Verified: 2 shuffles")).to_be_visible()
        expect(page.locator(".t-hint")).to_be_visible()
        press(page, "Hint")
        expect(page.get_by_text("The hard bot would play")).to_be_visible()
        assert_accessible(page)

        story, number = page.get_by_role("log").inner_text(), table.get_attribute("data-prompt")
        page.reload()
        expect(table).to_have_attribute("data-prompt", number)
        assert page.get_by_role("log").inner_text() == story
        press(page, "Lobby")
        page.get_by_role("button", name="Resume").dblclick()
        expect(table).to_have_attribute("data-prompt", number)
        assert page.get_by_role("log").inner_text() == story
        expect(page.locator(".toast")).to_have_count(0)

        press(page, "Rules")
        expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Rules")).to_be_focused()
        play_out(page)
        expect(outcome(page).get_by_role("heading")).to_have_text(re.compile("(You|bot) won"))
        expect(outcome(page).get_by_role("heading")).to_be_focused()
        press(page, "Rematch")
        expect(table).to_be_visible()
        expect(page.locator(".t-hint")).to_have_count(0)
        resign(page)
        expect(outcome(page)).to_contain_text("Normal bot won")
        press(page, "Rematch")
        expect(table).to_be_visible()

        press(page, "Lobby")
        press(page, "More…")
        press(page, "Close the match")
        expect(page.get_by_text(re.compile("(You|bot) won"))).to_have_count(3)
        press(page, "Record")
        expect(
            page.get_by_role("row", name=re.compile("First-Person Shooter 3 (0 3|1 2)"))
        ).to_be_visible()


@pytest.mark.parametrize("title", ["CardHack 1", "CardHack 2"])
def test_a_new_hero_plays_to_the_end_by_clicking(player, new_page, title):
    ann, page = with_patch(player("Ann"), HURRIED_BOTS), new_page(viewport=NARROW)
    with visiting(page, ann):
        choose_game(page, title)
        press(page, "Play")
        page.get_by_label("A new hero's name").fill("<i>Mira</i>")
        press(page, "Play as a new hero")
        play_out(page)
        assert_accessible(page)
        outcome(page).get_by_role("link", name="Replay").click()
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()
        page.go_back()
        press(page, "Back to the lobby")
        choose_game(page, title)
        press(page, "Play")
        expect(page.get_by_role("button", name="Play as <i>Mira</i>")).to_be_focused()
        page.keyboard.press("Escape")
        press(page, "Heroes")
        expect(page.get_by_role("listitem")).to_contain_text(f"<i>Mira</i> {title}")
