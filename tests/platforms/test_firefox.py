"""The page in Firefox. scripts/check_platforms sets it up."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.dealerless.programs import Player
from tests.web.browsing import (
    HURRIED_BOTS,
    NO_DISPLAY,
    PATIENCE_MILLISECONDS,
    WIDE,
    outcome,
    play_out,
    visiting,
    with_patch,
)

FIREFOX = os.environ.get("DEALERLESS_FIREFOX")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is tried by scripts/check_platforms.")


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        page = browser.new_context(viewport=WIDE).new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        yield page
        browser.close()


@pytest.mark.parametrize(
    "match", [("fps", "--set", "frags=1"), ("cardhack1", "--hero", "Asha")], ids=lambda it: it[0]
)
def test_a_match_is_clicked_to_its_end_and_its_saved_page_steps(page, tmp_path, match):
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    ann = with_patch(Player(tmp_path / "ann", **NO_DISPLAY), HURRIED_BOTS)
    with visiting(page, ann, "play", *match, "--web"):
        play_out(page)
        expect(outcome(page)).to_be_visible(timeout=PATIENCE_MILLISECONDS)
        page.goto("about:blank")
    ann.run("replay", ann.json("matches")[0]["match"], "--html", tmp_path / "replay.html")
    page.goto((tmp_path / "replay.html").as_uri())
    start = page.get_by_role("slider").input_value()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).not_to_have_value(start)
    assert errors == []
