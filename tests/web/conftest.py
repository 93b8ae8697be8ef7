import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.dealerless.programs import Player
from tests.web.browsing import NO_DISPLAY, PATIENCE_MILLISECONDS, WIDE

expect.set_options(timeout=PATIENCE_MILLISECONDS)


@pytest.fixture(scope="module")  # while it lasts, no other test could run an asyncio loop
def launch_browser(tmp_path_factory):
    """It takes a command to run Chromium under, such as one that enters a namespace."""
    with sync_playwright() as playwright:
        # The headless shell opens a page for a fraction of the whole browser's CPU.
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        program = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(program).exists():
            stop = pytest.fail if os.environ.get("DEALERLESS_REQUIRE_BROWSER") else pytest.skip
            stop('Browser tests need Chromium. Install it, or run "playwright install chromium".')

        def launch(under=""):
            path = program
            if under:
                path = tmp_path_factory.mktemp("browser") / "chromium"
                path.write_text(f'#!/bin/sh\nexec {under} {program} "$@"\n', encoding="utf-8")
                path.chmod(0o700)
            # Software compositing, since an emulated GPU takes several times the CPU.
            return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])

        yield launch


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser()


@pytest.fixture
def new_page(browser):
    """Opens pages that share nothing. Any error in one, or any request abroad, fails the test."""
    errors = []

    def note_console(message):
        if message.type == "error":
            errors.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "blob:", "data:")):
            errors.append(f"A request for {request.url}")

    with ExitStack() as contexts:

        def open_page(**settings):
            usual = {"viewport": WIDE, "reduced_motion": "reduce", "device_scale_factor": 0.25}
            page = contexts.enter_context(browser.new_context(**usual | settings)).new_page()
            page.set_default_timeout(PATIENCE_MILLISECONDS)
            page.on("console", note_console)
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on("request", note_request)
            return page

        yield open_page
        assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def player(tmp_path):
    """Makes players who have homes of their own, and no display on which to open a browser."""
    return lambda name: Player(tmp_path / name, LOGNAME=name, **NO_DISPLAY)
