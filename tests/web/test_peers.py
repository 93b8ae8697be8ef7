"""Browsers on real peers."""

import re
from contextlib import ExitStack

from playwright.sync_api import expect

from p2p.routes.invite import parse_target
from tests.web.browsing import (
    LOOPBACK,
    NARROW,
    assert_accessible,
    invite_on,
    outcome,
    play_out,
    press,
    visiting,
    with_patch,
)

# Stands in for multicast, which no test may send on this machine's own network.
NEARBY = """
    from p2p.routes import invite, nearby
    def find_tables():
        found = invite.parse_target(open({file!r}, encoding="utf-8").read())._replace(secret=None)
        return [nearby.NearbyTable("<b>Ann</b>", "cardrpg", found)]
    nearby.find_tables = find_tables
"""

FALSE_TABLE = """
    from p2p.match import entries, replica
    def entry(position, seat, state, steps):
        moves = any(isinstance(step, entries.MoveStep) for step in steps)
        return entries.Entry(position, seat, bytes(len(state)) if moves else state, steps)
    replica.Entry = entry
"""


def test_two_browsers_meet_talk_and_play_to_the_end(player, new_page, tmp_path):
    announcement = tmp_path / "announcement"
    ann, bob = player("Ann"), with_patch(player("Bob"), NEARBY.format(file=str(announcement)))
    host, guest = new_page(), new_page(viewport=NARROW)
    with visiting(host, ann), visiting(guest, bob):
        host.get_by_role("button", name="CardRPG").click()
        press(host, "Host for friends")
        host.get_by_label("Mode", exact=True).select_option("pvp")
        host.get_by_text("More about the table").click()
        host.get_by_label("Listen on").fill("127.0.0.1")
        host.get_by_label("Port", exact=True).fill("0")
        expect(host.get_by_label("Ask my router")).not_to_be_checked()
        assert_accessible(host)
        press(host, "Open the table")
        announcement.write_text(invite_on(host), encoding="utf-8")

        press(guest, "Look for tables nearby")
        press(guest, "Ask to join <b>Ann</b>")
        expect(host.get_by_text("Bob asks to join")).to_be_visible()
        assert host.locator(".phrase").inner_text() == guest.locator(".phrase").inner_text()
        assert_accessible(host)
        press(host, "Let in")
        for page in (host, guest):
            press(page, "Play as a new hero")
        for page in (host, guest):
            expect(page.get_by_role("dialog")).to_contain_text("If you lose or resign")
            press(page, "Accept")

        guest.get_by_label("Say something").fill("<img src=x> good luck")
        guest.reload()  # which keeps the draft
        press(guest, "Send")
        expect(host.get_by_role("log", name="Chat")).to_contain_text("Bob <img src=x> good luck")
        play_out(host, guest)
        headlines = [outcome(page).get_by_role("heading").inner_text() for page in (host, guest)]
        assert headlines in (["You won", "Ann won"], ["Bob won", "You won"])
        logs = []
        for page in (host, guest):
            with page.expect_download() as arriving:
                press(page, "Save log")
            logs.append(arriving.value.path())
        assert logs[0].read_bytes() == logs[1].read_bytes()
        assert ann.json("audit", logs[0])[0]["verdict"] == "complete"

        address = parse_target(announcement.read_text(encoding="utf-8")).addresses[0]
        with player("Eve").start("watch", address, "--name", "Bob", "--json"):
            knock = host.get_by_role("group", name="Bob is knocking")
            expect(knock.get_by_role("alert")).to_contain_text("key")
            press(host, "Refuse", knock)

        # A yes to a duel is no yes to anything else, and the other way round.
        up_next = guest.get_by_role("region", name="Next match")
        press(guest, "I'm ready")
        expect(host.get_by_text("Everyone is ready")).to_be_visible()
        press(host, "Co-op")
        expect(up_next).to_contain_text("Next: CardRPG, co-op")
        expect(up_next).to_contain_text("It starts when you are ready")
        press(host, "Not yet")
        press(host, "Duel")
        expect(up_next).to_contain_text("Next: CardRPG, duel")
        press(guest, "I'm ready")
        expect(guest.get_by_role("dialog")).to_contain_text("If you lose or resign")
        press(guest, "Decline")
        expect(host.get_by_role("region", name="Next match")).to_contain_text("The match is off")


def test_the_host_refuses_a_spectator_and_abandons_when_the_guest_is_gone(player, new_page):
    host, gallery = new_page(), new_page()
    with visiting(host, player("Ann"), "host", "fps", *LOOPBACK, "--web"):
        invite, watch_invite = invite_on(host), invite_on(host, "Watch-only invite")
        assert parse_target(watch_invite).watch_only
        with player("Bob").start("join", invite, "--json"), visiting(gallery, player("Cat")):
            gallery.get_by_label("Invite or address").fill(f" {watch_invite} ")
            press(gallery, "Join")
            expect(gallery.get_by_role("log")).to_contain_text("Ann draws 5 cards")
            expect(gallery.get_by_role("log")).to_contain_text("Bob draws 5 cards")
            expect(gallery.get_by_role("button", name="Verified: 2 shuffles")).to_be_visible()
            press(host, "2 here, 1 watching")
            press(host, "Cat Spectator")
            press(host, "Turn out")
            press(host, "Turn them out")
            expect(host.get_by_role("dialog")).to_have_count(1)
            press(host, "Close")
            expect(outcome(gallery)).to_contain_text("no longer letting you")
        expect(host.get_by_role("region", name="Connection")).to_contain_text(
            "Bob is not connected"
        )
        press(host, "Abandon")
        press(host, "Abandon the match")
        expect(outcome(host)).to_contain_text("It awards nothing")


def test_a_guest_takes_over_and_the_table_votes_to_play_on(player, new_page):
    bob, cat = new_page(), new_page(viewport=NARROW)
    table = "--seats", 3, "--clock", 600, "--json"
    with ExitStack() as programs:
        ann = programs.enter_context(player("Ann").host(*table, game="cardhack2"))
        invite = ann.next("listening")["invite"]
        for page, name in ((bob, "Bob"), (cat, "Cat")):
            command = "join", invite, "--hero", name, "--web"
            programs.enter_context(visiting(page, player(name), *command))
        for page in (bob, cat):
            expect(page.get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))
        ann.kill()

        press(bob, "Change host…")
        bob.get_by_text("More about the table").click()
        bob.get_by_label("Listen on").fill("127.0.0.1")
        bob.get_by_label("Port", exact=True).fill("0")
        press(bob, "Host it myself")
        bob.context.grant_permissions(["clipboard-read", "clipboard-write"])
        press(bob, "Copy invite")
        expect(bob.get_by_role("button", name="Copied invite")).to_be_visible()
        press(cat, "Change host…")
        cat.get_by_label("new invite").fill(bob.evaluate("navigator.clipboard.readText()"))
        press(cat, "Resume there")

        press(cat, "Vote to play on without them")
        expect(cat.get_by_text("Your vote")).to_have_count(1)
        press(bob, "Vote to play on without them")
        expect(cat.get_by_role("log").first).to_contain_text("Ann is removed")
        expect(cat.get_by_role("region", name="Connection")).to_have_count(0)


def test_a_caught_cheat_is_explained(player, page):
    with visiting(page, player("Ann"), "host", "fps", *LOOPBACK, "--web"):
        cheat = with_patch(player("Bob"), FALSE_TABLE)
        with cheat.start("join", invite_on(page), "--bot", "greedy", "--json"):
            play_out(page)
        expect(outcome(page)).to_contain_text("A cheat was caught")
        expect(outcome(page)).to_contain_text("Bob (seat 2) cheated")
        outcome(page).get_by_role("link", name="Replay").click()
        expect(page.get_by_role("button", name="Audit: cheating")).to_be_visible()
