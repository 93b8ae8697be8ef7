"""One invite lasts the evening: four real programs and a bot play three games."""

import re
import socket
from contextlib import ExitStack, suppress
from threading import Thread

from playwright.sync_api import expect

from engine.cardhack.cardfile import packaged
from p2p.routes.invite import parse_target
from tests.web.browsing import (
    HURRIED_BOTS,
    LOOPBACK,
    NARROW,
    assert_accessible,
    invite_on,
    keep_reading,
    outcome,
    play_out,
    press,
    region,
    resign,
    visiting,
    with_patch,
)

COUNT_NOTES = "void (window.notes = 0, OscillatorNode.prototype.stop = () => notes++)"
STAYING_BOT = "--bot", "greedy", "--stay", "--json"


class Forwarder(ExitStack):
    """A way to a host on loopback, whose links can be cut."""

    def __init__(self, invite):
        super().__init__()
        invite = parse_target(invite)
        (self._host,), self._ends, self.is_down = invite.addresses, [], False
        self._server = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.callback(self.cut)
        address = self._host._replace(port=self._server.getsockname()[1])
        self.invite = str(invite._replace(addresses=(address,)))
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_down = True
        while self._ends:
            with self._ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while near := self._server.accept()[0]:
                if self.is_down:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._host.port))
                self._ends += near, far
                for ends in ((near, far), (far, near)):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)


def chairs(page):
    return page.get_by_role("list", name="Seats").locator(".chair b")


def open_person(page, name):
    page.locator(".chair, .person").filter(has=page.get_by_text(name, exact=True)).click()
    return page.get_by_role("dialog", name=name)


def change_game(page, title, cards=None, **choices):
    press(page, "Change game…")
    press(page, title)
    if cards:
        page.get_by_label("Your own card set").set_input_files(cards)
        expect(page.get_by_role("button", name="Remove")).to_be_visible()
    for label, value in choices.items():
        page.get_by_label(label, exact=True).select_option(value)
    press(page, "Choose this game")


def say(page, text):
    page.get_by_label("Say something").fill(text)
    press(page, "Send")


def test_four_programs_and_a_bot_play_three_games_on_one_invite(player, new_page, tmp_path):
    ann, bob, host = new_page(), new_page(viewport=NARROW), with_patch(player("Ann"), HURRIED_BOTS)
    with ExitStack() as stack:
        start = stack.enter_context
        start(visiting(ann, host, "host", "fps", "--set", "frags=1", *LOOPBACK, "--web"))
        invite = invite_on(ann)
        expect(region(ann, "Invite friends")).to_contain_text(re.compile(r"at 127\.0\.0\.1:\d+"))
        say(ann, "Anyone there?")
        expect(ann.get_by_role("log", name="Chat")).to_have_text("Ann Anyone there?")
        assert_accessible(ann)
        ann.evaluate(COUNT_NOTES)
        press(ann, "Sound")
        assert ann.evaluate("notes") == 2

        # The first game. Two arrive late, and a link is cut.
        forwarder = start(Forwarder(invite))
        keep_reading(start(player("Cat").start("join", forwarder.invite, *STAYING_BOT)))
        expect(ann).to_have_title(re.compile("Your move"))
        ann.wait_for_function("() => notes > 2")
        dan = keep_reading(start(player("Dan").start("join", invite, "--stay", "--json")))
        start(visiting(bob, player("Bob"), "join", invite, "--web"))
        expect(region(bob, "Watching")).to_contain_text("You can play the next match")
        forwarder.cut()
        for page in (ann, bob):
            expect(region(page, "Connection")).to_contain_text("Cat is not connected")
        forwarder.is_down = False
        expect(region(ann, "Connection")).to_have_count(0)
        play_out(ann)
        expect(outcome(bob)).to_contain_text(re.compile("(Ann|Cat) won"))

        # The second, with a bot. One player leaves early, and the host resigns.
        press(ann, "Back to the room")
        expect(ann.get_by_role("heading", level=1)).to_contain_text("4 here")
        change_game(ann, "CardHack 2", Players="5")
        ann.get_by_role("button", name="Seat a bot").click()
        press(ann, "Normal")
        expect(chairs(ann).last).to_have_text("Normal bot")
        expect(open_person(ann, "Normal bot")).to_contain_text("Ann's program holds this seat")
        press(ann, "Close")
        press(ann, "Start")
        expect(bob).to_have_title(re.compile("Ready"))
        expect(region(bob, "Next match")).to_contain_text("Next: CardHack 2")
        press(bob, "I'm ready")
        expect(ann.get_by_role("status")).to_have_text("It starts when Dan is ready")
        dan.type("ready")
        for page in (ann, bob):
            press(page, "Play as a new hero")
        expect(bob.get_by_role("log").first).to_contain_text("The program of Ann holds seat 5")
        dan.type("leave")
        expect(region(bob, "Connection")).to_contain_text("Dan has left the match")
        assert dan.process.wait() == 0
        for page in (ann, bob):
            press(page, "Vote to play on without them")
        play_out(ann, bob, until=lambda: not region(ann, "Connection").count())
        press(ann, "Resign")
        press(ann, "Resign", ann.get_by_role("dialog"))
        play_out(bob, until=region(ann, "Watching").count)
        expect(region(ann, "Watching")).to_contain_text("leaving would cut the others off")
        expect(ann.get_by_role("button", name="Resign")).to_have_count(0)
        resign(bob)
        expect(outcome(ann)).to_be_visible()

        # The third, short-handed, with the host as the dealer.
        for page in (ann, bob):
            press(page, "Back to the room")
        cards = tmp_path / "cards.toml"
        cards.write_text(f"# Ann's\n{packaged('engine.cardhack.one')}", encoding="utf-8")
        change_game(ann, "CardHack 1", cards, Dealer="player", Challenges="3", Players="3")
        expect(chairs(bob)).to_have_text(["Ann", "Cat", "Bob"])
        expect(bob.get_by_role("list", name="Terms")).to_contain_text("The host's own card set")
        open_person(ann, "Ann").get_by_label("Seat in the next match").select_option("3, deals")
        press(ann, "Close")
        expect(chairs(bob)).to_have_text(["Bob", "Cat", "Ann"])
        press(ann, "Mute", open_person(ann, "Bob"))
        press(ann, "Close")
        expect(bob.get_by_role("log", name="Chat")).to_contain_text("The host has muted Bob")
        say(bob, "Why?")
        expect(bob.get_by_role("alert").first).to_have_text("The host has muted you.")
        assert_accessible(bob)
        press(bob, "I'm ready")
        press(ann, "Start")
        press(bob, "Play as a new hero")
        expect(outcome(ann)).to_have_count(0)
        resign(ann)

        press(ann, "Back to the room")
        for name, played in (("Ann", 3), ("Bob", 2), ("Cat", 3), ("Dan", 1), ("Normal bot", 1)):
            expect(ann.get_by_role("row", name=f"{name} {played}")).to_be_visible()
        press(ann, "Leave")
        expect(ann.get_by_role("dialog")).to_contain_text("closes the room for everyone")
        press(ann, "Leave the room")
        expect(outcome(bob)).to_contain_text("To play on, one of you")
    audits = host.json("audit", *host.home.glob("matches/*.dlog"))
    assert sorted((each["game"], each["verdict"]) for each in audits) == [
        (game, "complete") for game in ("cardhack1", "cardhack2", "fps")
    ]
