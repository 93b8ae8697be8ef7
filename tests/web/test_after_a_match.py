"""Reviews, standings and dropped logs in the page, and a player's own unfinished match."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.dealerless.programs import FIXTURES
from tests.p2p.tables import Peers
from tests.replays.test_standings import at_first_prompt, beats, resign
from tests.web.browsing import (
    HURRIED_BOTS,
    NARROW,
    assert_accessible,
    download,
    drop,
    outcome,
    press,
    visiting,
    with_patch,
)


def test_a_review_marks_the_slider_and_goes_to_each_mistake(player, page, tmp_path):
    peers = Peers(first=1, seed=3)
    peers.bot = lambda game, prompt, chance: next(
        (move for move in prompt.moves if move.verb == "end"), prompt.moves[0]
    )
    peers.play_until(lambda p: p.referee.table.turns > 7 and p.prompt())
    (log := tmp_path / "idle.dlog").write_bytes(resign(peers, 2).finish().log())
    with visiting(page, player("Cat"), "replay", log, "--web"):
        press(page, "Review")
        review = page.get_by_role("region", name="Review")
        expect(review).to_contain_text("real choices")
        expect(review).to_contain_text("hard bot's opinion")
        expect(page.get_by_label("Whose choices")).to_have_value("1")
        faults = review.get_by_role("button")
        expect(page.locator(".fault")).to_have_count(faults.count())
        page.set_viewport_size(NARROW)
        faults.last.click()
        expect(page.locator(".t-table")).to_be_in_viewport(ratio=0.5)
        turn = re.match(r"turn (\d+)", faults.last.inner_text().lower())[1]
        expect(page.locator(".caption")).to_contain_text(f"Turn {turn} of")
        assert_accessible(page)


def test_your_own_unfinished_hand_is_shown_but_never_saved(player, page, tmp_path):
    ZipFile(FIXTURES / "homes-1-fps.zip").extractall(tmp_path)
    ann, cat, (log,) = player("ann"), player("Cat"), (tmp_path / "ann" / "matches").iterdir()

    def told(who, seat):
        return who.run("replay", log, "--seat", seat).out

    def story(address):
        page.goto("about:blank")
        page.goto(address)
        page.get_by_role("slider").press("End")
        return page.get_by_role("log").inner_text()

    assert told(ann, 1) != told(cat, 1)
    assert told(ann, 2) == told(cat, 2)
    with visiting(page, ann, "replay", log, "--web", "--seat", 1) as viewer:
        with_secret = story(viewer.url)
        saved = download(page, "Save as page").replace(tmp_path / "saved.html")
    cat.run("replay", log, "--html", strangers := tmp_path / "strangers.html", "--seat", 1)
    assert story(saved.as_uri()) == story(strangers.as_uri()) != with_secret


def test_standings_from_a_folder_and_logs_dropped_together(player, page, tmp_path):
    (folder := tmp_path / "league").mkdir()
    for name, peers in {"one": beats("Ann", "Bob"), "two": beats("Bob", "<b>Cat")}.items():
        (folder / f"{name}.dlog").write_bytes(peers.log())
    (folder / "torn.dlog").write_bytes(b"junk")
    page.set_viewport_size(NARROW)
    with visiting(page, player("Dan")) as lobby:
        press(page, "Standings")
        expect(page.get_by_text("No network match has finished")).to_be_visible()
        page.get_by_label("Count a folder").set_input_files(folder)
        expect(page.get_by_role("row").nth(2)).to_contain_text("Yet to play <b>Cat")
        expect(page.locator("code").first).to_have_css("font-size", "12px")
        expect(page.get_by_text("1 log left out")).to_be_visible()
        assert_accessible(page)

        drop(page, None)
        expect(page.get_by_role("alert")).to_contain_text("is a folder")
        log = beats("Ann", "Bob").log()
        drop(page, log, log[:-200], beats("Bob", "<b>Cat").log())
        together = page.get_by_role("region", name="Dropped with it")
        expect(together).to_contain_text("cut short")
        together.get_by_role("link", name="Bob and <b>Cat").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Cat")
        drop(page, log, resign(at_first_prompt("Ann", "Bob"), 1).finish().log())
        press(page, "Audit: cheating")
        expect(page.get_by_role("dialog")).to_contain_text("signed two histories")
        drop(page, log)
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()
        place = page.url.removeprefix(lobby.url)

    with visiting(page, player("Dan")) as lobby:
        page.goto(lobby.url + place)
        expect(page.get_by_text("Drop it on the page again")).to_be_visible()
        drop(page, log)
        expect(page.get_by_role("button", name="Audit: complete")).to_be_visible()


def test_practice_from_a_replay_can_be_tried_again_and_saves_nothing(player, page):
    cat = with_patch(player("Cat"), HURRIED_BOTS)
    with visiting(page, cat, "replay", FIXTURES / "cardhack2-1.dlog", "--web"):
        page.get_by_role("slider").press("Home")
        press(page, "Play on from here")
        expect(page.get_by_role("log")).to_contain_text("Practice as")
        page.get_by_label("Leave the store when I can afford nothing").check()
        expect(page.get_by_label("Leave the store when I can afford nothing")).to_be_checked()
        assert_accessible(page)
        press(page, "Resign")
        press(page, "Resign", page.get_by_role("dialog"))
        expect(outcome(page)).to_be_visible()
        expect(outcome(page).get_by_role("link", name="Replay")).to_have_count(0)
        press(page, "Try again")
        expect(outcome(page)).to_have_count(0)
    assert not list(cat.home.glob("matches/*"))
