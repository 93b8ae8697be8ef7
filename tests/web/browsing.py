"""Using the page as a person would."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WIDE = {"width": 1280, "height": 800}
NARROW = {"width": 360, "height": 740}
PATIENCE_MILLISECONDS = 60_000


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        (each["id"], [node["html"][:200] for node in each["nodes"]])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it is too wide"


@contextmanager
def serving(player, *arguments):
    """Runs a command that serves the page. The `url` of what it gives is the page's."""
    with player.start(*arguments) as running:
        running.url = re.search(r"http://[^\s\"]+", running.read_until("http://"))[0]
        yield running


@contextmanager
def visiting(page, player, *arguments):
    with serving(player, *arguments) as running:
        page.goto(running.url)
        yield running
        page.goto("about:blank")  # or it would log its lost connection as an error


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def outcome(page):
    return page.get_by_role("region", name="Outcome")


def click_move(page, chance):
    """Click on cards and buttons until they make a move. The likeliest come first on the page."""
    number = page.locator(".t-table").get_attribute("data-prompt")
    steps = page.locator(f'.t-table[data-prompt="{number}"] [data-step]')
    while count := steps.count():
        steps.nth(min(chance.randrange(count), chance.randrange(count))).click()


def play_out(pages, chance):
    """Each page moves whenever it is asked to, until all of them show an outcome."""
    while not all(outcome(page).count() for page in pages):
        for page in pages:
            if len(pages) == 1:
                expect(
                    page.locator(".t-table[data-prompt]").or_(outcome(page)).first
                ).to_be_visible()
            click_move(page, chance)
