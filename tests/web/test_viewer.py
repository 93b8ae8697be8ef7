"""The replay viewer, in the program's page and as an offline one."""

import json
import re

import pytest
from msgspec.json import encode
from playwright.sync_api import expect

from dealerless.web.present import present
from dealerless.web.replay.frames import replay_frames
from dealerless.web.replay.offline import offline_page
from engine.registry import current_games
from replays.audit import audit
from replays.playback import Playback
from tests.dealerless.programs import FIXTURES
from tests.p2p.tables import Peers
from tests.web.browsing import NARROW, assert_accessible, download, drop, press, visiting

MARKUP = "</title><img src=x onerror=alert(1)>$style"


@pytest.fixture(scope="module")
def log():
    """A match of the usual length, one of whose players has markup for a name."""
    return Peers(names=("Ann", MARKUP)).finish().log()


@pytest.fixture
def saved(log, tmp_path):
    (tmp_path / "match.dlog").write_bytes(log)
    return tmp_path / "match.dlog"


def test_the_offline_page_is_small_plays_and_gives_back_its_log(player, page, saved, log):
    file = saved.with_suffix(".html")
    player("Cat").run("replay", saved, "--html", file, "--turn", 2)
    assert file.stat().st_size < 1_000_000
    page.goto(file.as_uri())
    caption = page.locator(".caption")
    expect(caption).to_contain_text("Turn 2 of")
    assert MARKUP in page.title()
    assert page.locator("img").count() == 0

    press(page, "Next kill")
    expect(caption).to_contain_text("dies")
    board = page.locator(".t-board > :first-child")
    at_the_kill = board.aria_snapshot()
    page.keyboard.press("ArrowLeft")
    expect(caption).not_to_contain_text("dies")
    press(page, "Step forward")
    assert board.aria_snapshot() == at_the_kill
    assert_accessible(page)

    slider = page.get_by_role("slider")
    last = int(slider.get_attribute("max"))
    slider.fill(str(last - 2))
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect(caption).to_contain_text("wins the match")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    page.set_viewport_size(NARROW)
    press(page, "Luck")
    expect(page.get_by_text("of fair matches")).to_have_count(2)
    assert_accessible(page)
    page.keyboard.press("Escape")
    press(page, "Audit: complete")
    expect(page.get_by_role("dialog")).to_contain_text("This page is not the proof")
    press(page, "Close")
    assert download(page, "Save log").read_bytes() == log


def test_a_seats_view_hides_the_other_hand_and_survives_a_reload(player, page, saved):
    with visiting(page, player("Cat"), "replay", saved, "--web", "--seat", 2):
        account, unseen = page.get_by_role("log"), "Ann draws 5 cards."
        expect(account).to_contain_text(unseen)
        page.get_by_label("Cards shown").select_option(label="Every hand")
        expect(account).not_to_contain_text(unseen)
        press(page, "Next turn")
        expect(page).to_have_url(re.compile(f"at={page.get_by_role('slider').input_value()}"))
        page.reload()
        expect(page.locator(".caption")).to_contain_text("Turn 2 of")
        expect(account).not_to_contain_text(unseen)


def test_the_arrows_always_step_and_a_saved_page_opens_where_it_was_saved(player, page, saved):
    with visiting(page, player("Cat"), "replay", saved, "--web"):
        slider, shown = page.get_by_role("slider"), page.get_by_label("Cards shown")
        start = int(slider.input_value())
        shown.select_option("1")
        for steps, part in enumerate((shown, page.locator(".t-table"), page.get_by_role("log")), 1):
            part.press("ArrowRight")
            expect(slider).to_have_value(str(start + steps))
        expect(shown).to_have_value("1")
        file = download(page, "Save as page").replace(saved.with_suffix(".html"))
    page.goto(file.as_uri())
    expect(slider).to_have_value(str(start + 3))
    expect(shown).to_have_value("1")


def test_a_dropped_log_is_audited_and_is_not_saved(player, page):
    peers = Peers(game="cardrpg", seats=1).play_until(lambda peers: peers.referee.table.turns)
    cat = player("Cat")
    with visiting(page, cat):
        drop(page, b"not a log")
        expect(page.get_by_text("not a Dealerless log")).to_be_visible()
        drop(page, peers.log())
        expect(page.get_by_role("button", name="Audit: unfinished")).to_be_visible()
        page.get_by_role("link", name="Back").click()
        page.get_by_label("Open a log").set_input_files(FIXTURES / "fps-1-cheating.dlog")
        press(page, "Audit: cheating")
        expect(page.get_by_role("dialog")).to_contain_text("their own signature")
    assert not list(cat.home.glob("matches/*"))


def test_the_frames_give_back_each_seats_view_of_each_moment(log):
    replay, referee = json.loads(encode(replay_frames(log))), audit(log).referee
    names = {int(seat): name for seat, name in replay["names"].items()}
    for seat in (0, 1, 2):
        playback, held = Playback(referee, names, seat or None), {}
        for moment, changes in enumerate(replay["frames"][str(seat)]["changes"]):
            for *keys, value in changes:
                part, (*above, last) = held, ("view", *keys)
                for key in above:
                    part = part[key]
                if isinstance(part, list) and last == len(part):
                    part.append(value)
                else:
                    part[last] = value
            table, known = playback.table_at(moment), playback.known
            view = present(referee.agreement.game, table, known, playback.seats, names)
            assert held["view"] == json.loads(encode(view))
        assert moment == len(playback.moments) - 1


def test_a_page_is_never_written_over_a_log(player, saved, log):
    assert "log's name" in player("Cat").run("replay", saved, "--html", saved, code=2).err
    assert saved.read_bytes() == log


_SEEK_THROUGHOUT = """async () => {
  const slider = document.querySelector("input[type=range]");
  const last = Number(slider.max);
  for (let at = 0; slider.value < last || !at; at += 1 + at) {
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    await new Promise((drawn) => setTimeout(drawn));
  }
}"""
TABLES = [
    ("fps", 2, {"frags": 1}),
    ("cardrpg", 2, {"mode": "pvp"}),
    ("cardhack1", 3, {"challenges": 3, "dealer": "player"}),
    ("cardhack2", 2, {}),
]


def test_every_seat_of_every_game_replays_both_served_and_saved(player, page, tmp_path):
    assert {game for game, _, _ in TABLES} == set(current_games()) - {"free"}
    with visiting(page, player("Cat")) as lobby:
        for game, seats, options in TABLES:
            log = Peers(game, seats, **options).finish().log()
            replay, file = replay_frames(log), tmp_path / f"{game}.html"
            file.write_text(offline_page(replay, seat=1), encoding="utf-8")
            assert file.stat().st_size < 1_000_000
            page.goto(lobby.url)
            dropped = {"name": "match.dlog", "mimeType": "", "buffer": log}
            page.get_by_label("Open a log").set_input_files(dropped)
            page.wait_for_url(re.compile("replay="))
            for address in (page.url.partition("&")[0] + "&", file.as_uri() + "#"):
                for seat in range(1, seats + 1):
                    if seat > 1 and seat in replay["frames"]:
                        page.get_by_label("Cards shown").select_option(str(seat))
                    else:  # with no hidden cards, only the address chooses a seat
                        page.goto("about:blank")
                        page.goto(f"{address}seat={seat}")
                    expect(page.locator(".t-name small")).to_have_count(1)
                    page.evaluate(_SEEK_THROUGHOUT)
                    ending = replay["frames"][0]["events"][-1]["text"]
                    expect(page.locator(".caption")).to_contain_text(ending)


def test_a_page_for_one_seat_opens_at_the_turn_asked_for(player, page, tmp_path):
    """Some of a match's moments are not told to a seat, so the two count them differently."""
    peers = Peers("cardhack1", 3).play_until(lambda peers: peers.referee.table.turns > 2)
    log, file = tmp_path / "match.dlog", tmp_path / "match.html"
    log.write_bytes(peers.log())
    player("Cat").run("replay", log, "--seat", 1, "--turn", 2, "--html", file)
    page.goto(file.as_uri())
    expect(page.locator(".caption")).to_contain_text("Turn 2 of")
    expect(page.get_by_label("Cards shown")).to_have_value("1")
