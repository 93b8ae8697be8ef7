"""The lobby's tick for other networks, and its doctor. Nothing here leaves loopback."""

from playwright.sync_api import expect

from dealerless.store.folder import Store
from dealerless.store.preferences import load_preferences
from tests.web.browsing import (
    LOOPBACK,
    NARROW,
    assert_accessible,
    invite_on,
    press,
    visiting,
    with_patch,
)

RELAY = "http://127.0.0.1:3340"
# tests/routes runs the real checks, in networks of its own.
MADE_UP_NETWORK = """
    from ipaddress import ip_interface
    from dealerless import doctor
    from p2p.routes import address, checkup
    async def check_machine(runtime, relay, iroh_relays):
        own = [address.OwnAddress(ip_interface("192.168.1.2/24"), "eth0")]
        facts = checkup.NetworkFacts(own, True, 0, None, "UPnP is off.", iroh_relays=iroh_relays)
        return doctor.Report(checkup.check_routes(facts), checkup.next_steps(facts))
    doctor.check_machine = check_machine
"""


def test_the_tick_is_explained_and_remembered_and_the_doctor_speaks_of_the_page(player, new_page):
    ann, page = with_patch(player("Ann"), MADE_UP_NETWORK), new_page(viewport=NARROW)
    dialog, tick = page.get_by_role("dialog"), page.get_by_label("Friends are on other networks")

    def open_form():
        page.get_by_role("button", name="First-Person Shooter").click()
        press(page, "Host for friends")

    with visiting(page, ann):
        press(page, "Check the connection")
        press(page, "Check this machine")
        expect(dialog).to_contain_text("No public relay was contacted.")
        expect(dialog).to_contain_text('"Friends are on other networks" ticked')
        assert "--" not in dialog.inner_text()
        assert_accessible(page)
        press(page, "Close")

        open_form()
        expect(tick).not_to_be_checked()
        expect(dialog).to_contain_text("A relay learns your IP address")
        tick.check()
        page.get_by_text("More about the table").click()
        page.get_by_label("Your own iroh relay").fill(f" {RELAY}/ ")
        page.get_by_label("Listen on").fill("127.0.0.1")
        page.get_by_label("Port", exact=True).fill("0")
        press(page, "Open the table")
        closed = invite_on(page)
    chosen = load_preferences(Store(ann.home))
    assert (chosen.internet, chosen.internet_relays) == (True, (RELAY,))

    with visiting(page, ann), player("Bob").start("host", "fps", *LOOPBACK, "--json") as bob:
        open_form()
        expect(tick).to_be_checked()
        expect(dialog).to_contain_text(f"contacts the relay at {RELAY}")
        press(page, "Close")

        press(page, "Check the connection")
        press(page, "Check this machine")
        expect(dialog).to_contain_text(f"This machine reaches the relay at {RELAY}.")
        for typed, words in (
            (closed[:-9], "cut short"),
            (closed, "No table is open"),
            (bob.next("listening")["invite"], "The table answered."),
        ):
            page.get_by_label("A friend's invite").fill(typed)
            press(page, "Try the invite")
            expect(dialog).to_contain_text(words)
