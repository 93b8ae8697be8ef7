"""Using the page as a person would."""

import json
import os
import re
import time
from contextlib import contextmanager
from random import Random
from textwrap import dedent
from threading import Thread

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.fps.cards import FACES, GAME_THINGS
from tests.dealerless.programs import ROOT, STUCK_SECONDS

WIDE = {"width": 1280, "height": 800}
NARROW = {"width": 360, "height": 740}
LOOPBACK = ("--listen", "127.0.0.1", "--port", 0)
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "BROWSER": ""}
PATIENCE_MILLISECONDS = 60_000
HURRIED_BOTS = """
    from dealerless.pace import pacer
    from dealerless.rooms import bot_session
    bot_session.PAUSE_SECONDS = pacer.PAUSE_SECONDS = 0
"""

# One round trip a click: a locator's would take most of these tests' time.
_AIM = """(share) => {
  if (document.querySelector("[aria-label=Outcome]")) return "over";
  if (document.querySelector(".t-popover[role=dialog]:not(:has([data-step]))")) return [1, 1];
  const within = (part) => [...document.querySelectorAll(`[data-prompt] ${part} [data-step]`)];
  const part = within(".t-popover").length ? ".t-popover" : "";
  const steps = within(part).filter((each) => each.offsetWidth);
  const step = steps[Math.floor(share * steps.length)];
  step?.scrollIntoView({ block: "center", inline: "center" });
  const box = step?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        (each["id"], [node["html"][:200] for node in each["nodes"]])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it is too wide"


def cards_named(state):
    """The cards of FPS's hands that a page's state names, apart from in the rules."""
    sent = json.dumps(state | {"match": state["match"] | {"catalogue": None, "manual": None}})
    sent = sent.replace("no Cable Modem guarding it", "")  # why a Lag cannot be played
    return {card for card in FACES.keys() - GAME_THINGS if card in sent}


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


def keep_reading(running):
    """A program whose pipe is full would hold up the rest."""
    Thread(target=running.process.stdout.read, daemon=True).start()
    return running


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def invite_on(page, label="Invite"):
    return page.get_by_label(label, exact=True).input_value()


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def outcome(page):
    return region(page, "Outcome")


def play_out(*pages, until=lambda: False, by_touch=False):
    """Each page clicks on whatever it is offered, until one of them shows an outcome."""
    chance, deadline = Random(0), time.monotonic() + STUCK_SECONDS
    while not until():
        assert time.monotonic() < deadline, "the match did not end"
        for page in pages:
            # The likeliest moves come first on the page.
            aim = page.evaluate(_AIM, min(chance.random(), chance.random()))
            if aim == "over":
                return
            if aim:
                (page.touchscreen.tap if by_touch else page.mouse.click)(*aim)
            else:
                time.sleep(0.02)


def resign(page):
    press(page, "Resign")
    press(page, "Resign", page.get_by_role("dialog"))
    expect(outcome(page)).to_be_visible()


def with_patch(player, source):
    """The same player, whose programs run this source as they start."""
    folder = player.home.with_name(f"{player.home.name}-patch")
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(dedent(source), encoding="utf-8")
    player.environment["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    return player


def download(page, button):
    with page.expect_download() as arriving:
        press(page, button)
    return arriving.value.path()


def drop(page, *contents):
    """None stands for a folder, which a browser hands over as a file that cannot be read."""
    carried = page.evaluate_handle(
        """(contents) => {
          const transfer = new DataTransfer();
          for (const bytes of contents) {
            const file = new File([new Uint8Array(bytes ?? [])], "theirs.dlog");
            if (!bytes) file.arrayBuffer = () => Promise.reject(new Error());
            transfer.items.add(file);
          }
          return transfer;
        }""",
        [each and list(each) for each in contents],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": carried})
