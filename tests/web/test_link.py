"""Friends with only a browser, at real programs."""

import re
import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dealerless.screens.qr import qr_lines, qr_rows
from tests.dealerless.programs import Player
from tests.routes.lab import open_lab
from tests.web.browsing import (
    PATIENCE_MILLISECONDS,
    assert_accessible,
    keep_reading,
    outcome,
    play_out,
    press,
    region,
    visiting,
)
from tests.web.test_server import Client

PHONE = {
    "viewport": {"width": 390, "height": 760},
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
    "device_scale_factor": 0.25,
}


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_phone_on_another_machine_plays_through_a_reload_and_a_restart(launch_browser, tmp_path):
    with open_lab(tmp_path) as lab:
        home = lab.home()
        laptop, phone = home.computer(), home.computer()
        seat = "--bot", "greedy", "--json", "--stay", "--wait", 600
        ann = laptop.dealerless("host", "fps", "--set", "frags=1", "--name", "Ann", "--link", *seat)
        url = ann.next("link")["url"]
        assert re.fullmatch(rf"http://{laptop.address}:7374/\w{{10}}", url)
        keep_reading(ann)
        browser = launch_browser(f"nsenter --target={phone.pid} --net")
        page, errors = lab.stack.enter_context(closing(browser)).new_page(**PHONE), []
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("pageerror", lambda error: errors.append(error.stack))

        page.goto(url)
        assert not page.evaluate("isSecureContext")
        expect(page.get_by_role("main")).to_contain_text("their machine holds your cards")
        assert_accessible(page)
        page.get_by_label("Your name").tap()
        page.keyboard.type("Bob")
        tap(page, "Join the room")
        table = page.locator(".t-table[data-prompt]")
        number, board = table.get_attribute("data-prompt"), page.locator(".t-board")
        expect(page.get_by_role("log").first).to_contain_text("The program of Ann holds seat 2")
        assert_accessible(page)
        cards = "[...document.querySelectorAll('[data-spot]')].map((card) => card.dataset.spot)"
        shown = board.evaluate(cards)
        page.reload()
        expect(table).to_have_attribute("data-prompt", number)

        ann.kill()
        trouble = page.get_by_text("out of reach. Your seat is kept")
        expect(trouble).to_be_visible()
        ann = laptop.dealerless("resume", *seat)
        assert ann.next("link")["url"] == url
        while not all(each["connected"] for each in ann.next("room")["people"]):
            pass
        keep_reading(ann)
        expect(trouble).to_have_count(0)
        expect(table).to_have_attribute("data-prompt", number)
        assert board.evaluate(cards) == shown

        play_out(page, by_touch=True)
        outcome(page).get_by_role("link", name="Replay").tap()
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()
        page.go_back()
        expect(outcome(page)).to_be_visible()
        ann.type("close")
        assert ann.process.wait() == 0
        with page.expect_download() as arriving:
            tap(page, "Save log")
        (audit,) = Player(tmp_path / "auditor").json("audit", arriving.value.path())
        assert errors == []
    holder, guest = audit["seats"]
    assert (audit["verdict"], guest["held_by"]) == ("complete", holder["fingerprint"])


def test_a_guest_lends_from_the_room_and_revokes(player, new_page, browser):
    bob, cat = new_page(), browser.new_page(**PHONE)
    cat.set_default_timeout(PATIENCE_MILLISECONDS)
    table = "--seats", 3, "--bot", "greedy", "--json", "--stay"
    with closing(cat), player("Ann").host(*table, game="cardhack2") as ann:
        command = "join", ann.next("listening")["invite"], "--listen", "127.0.0.1", "--web"
        with visiting(bob, player("Bob"), *command, "--hero", "Bob"):
            press(bob, "Show a link and QR code")
            url = bob.locator(".typed-link").inner_text()
            assert url.startswith("http://127.0.0.1:")
            squares = bob.get_by_role("img", name="QR code").locator("path").get_attribute("d")
            assert squares.count("M") == "".join(qr_rows(url)).count("1")
            assert_accessible(bob)
            cat.goto(url)
            cat.get_by_label("Your name").fill("<i>Cat</i>")
            tap(cat, "Join the room")
            expect(bob.get_by_role("main")).to_contain_text("so Bob's program holds their cards")
            assert_accessible(bob)
            tap(cat, "Play as a new hero")
            _, lender, guest = ann.next("started")["seats"]
            assert (guest["name"], guest["held_by"]) == ("<i>Cat</i>", lender["fingerprint"])
            keep_reading(ann)
            cat.get_by_label("Say something").fill("Hello")
            tap(cat, "Send")
            expect(bob.get_by_role("log", name="Chat")).to_contain_text("<i>Cat</i> Hello")

            press(bob, "Leave")
            expect(bob.get_by_role("dialog")).to_contain_text("That also cuts off <i>Cat</i>")
            press(bob, "Not now")
            press(bob, "3 here")
            press(bob, "Revoke…")
            press(bob, "Revoke the link")
            expect(region(bob, "Connection")).to_contain_text("<i>Cat</i> is not connected")
            press(bob, "Show a link and QR code")
            new_url = bob.locator(".typed-link").inner_text()
            expect(cat.get_by_text("This link does not work")).to_be_visible()
            cat.goto(new_url)
            expect(region(bob, "Connection")).to_have_count(0)
            press(bob, "Close")
            play_out(bob, until=cat.locator(".t-table[data-prompt]").count)


def test_a_terminal_draws_the_same_code_as_the_page():
    url = "http://192.168.1.20:7374/k7m2qx9p4d"
    dark = {" ": "11", "▀": "01", "▄": "10", "█": "00"}
    drawn = ["".join(dark[it][half] for it in line) for line in qr_lines(url) for half in (0, 1)]
    assert drawn[:-1] == [row[2:-2] for row in qr_rows(url)[2:-2]]
    assert len(drawn[0]) <= 33


def test_a_link_on_loopback_is_served_nowhere_else_and_typed_commands_replace_it(player):
    tunnel = "--link-url", "https://cards.example/", "--link-port", 0
    with player("Ann").host("--json", "--stay", *tunnel) as ann:
        old = ann.next("link")
        assert re.fullmatch(r"https://cards\.example/\w{10}", old["url"])
        with pytest.raises(OSError):  # it would answer if it listened everywhere
            socket.create_connection(("127.0.0.2", old["port"]), timeout=2)
        ann.next("room")
        for line in ("unlink", "link"):
            ann.type(line)
        new = ann.next("link")
        codes = [each["url"].rpartition("/")[2] for each in (old, new)]
        client = Client(f"http://127.0.0.1:{new['port']}/")
        assert [client.status("GET", f"{code}/") for code in codes] == [403, 200]
