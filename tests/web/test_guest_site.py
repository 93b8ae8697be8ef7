"""What a browser guest can reach, and what they cannot, in a real room with no sockets."""

import json
import re
from base64 import b64decode
from contextlib import contextmanager

import pytest
from twisted.internet.defer import Deferred

from dealerless.failures import BadUsage
from dealerless.web.guests import guest, site
from dealerless.web.guests.lender import read_url
from dealerless.web.live.actions import RoomActions
from dealerless.web.lobby.actions import LobbyActions
from dealerless.web.replay.logs import ReplayLogs
from p2p.identity import fingerprint
from p2p.room.commands import StartMatch, TurnOut
from p2p.room.state import Presence
from replays.audit import audit
from scripts.fuzz.lent_room import CODE, HOST, Browser, LentRoom
from tests.web.browsing import cards_named

ACTIONS = [
    *("leave", "answer", "move", "auto", "say", "ready", "sit", "resign", "abandon", "remove"),
    *("film", "page", "log", "matches", "sheet", "close", "resume"),
]
ROUTES = [("GET", "feed"), *(("POST", action) for action in ACTIONS)]


@contextmanager
def lent(home, *names, **settings):
    with LentRoom(home, **settings) as room:
        yield room, *(Browser(room).join(name) for name in names)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A match of FPS between two guests, the one who is to move first. No test may change it."""
    with lent(tmp_path_factory.mktemp("lender"), "Bob", "Cat") as (room, *guests):
        yield room, *sorted(guests, key=lambda each: not each.state["view"]["prompt"])


def own(room, browser):
    return room.site.guests[browser.cookie.partition("=")[2].encode()]


def people(room):
    return {each.name: each for each in room.session.view.state.people}


def test_these_are_all_the_actions_that_a_guest_has(table):
    room, bob, _ = table
    assert sorted(own(room, bob).actions) == sorted(ACTIONS)
    session = own(room, bob).session
    lenders = {*RoomActions(session).for_owner, *LobbyActions(session).actions}
    lenders |= {*ReplayLogs(room.store, None).actions}
    for action in lenders - {*ACTIONS, "join"}:
        assert bob.request("POST", action, b"{}").status == 404, action


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_a_route_needs_the_link_and_a_token_that_has_joined(table, method, path):
    room, bob, _ = table
    name, before = bob.cookie.partition("=")[0], bob.state
    strangers = [Browser(room, cookie) for cookie in ("", f"{name}={'0' * 64}", f"{name}=../..")]
    for stranger in (
        *strangers,
        Browser(room, bob.cookie, "x" * 10),
        Browser(room, bob.cookie, ""),
    ):
        assert stranger.request(method, path, b"{}").status == 403
    for origin in ("http://other.example", "null", "http://192.0.2.7:80", ""):
        if origin or method == "POST":
            assert bob.request(method, path, b"{}", Origin=origin).status == 403
    assert bob.state == before


def test_the_files_and_the_way_in_need_the_link(table):
    room, bob, _ = table
    for method, path in (("GET", ""), ("GET", "api.js"), ("POST", "here"), ("POST", "join")):
        assert Browser(room, bob.cookie, "x" * 10).request(method, path, b"{}").status == 403
    assert "needs a cookie" in Browser(room).ask("join", name="Eve")["error"]
    assert Browser(room).ask("here")["result"]["name"] is None
    for path in ("lobby/lobby.js", "../identity.json", "%2e%2e/identity.json", "guests/link.json"):
        assert bob.request("GET", path).status == 404


def test_a_link_is_taken_as_people_type_it(table):
    browser = Browser(table[0])
    assert browser.request("GET", f"/{CODE.upper()}").headers["Location"] == f"{CODE}/"
    assert b"guest/main.js" in browser.request("GET", f"/{CODE.upper()}/").body
    cookie = browser.request("POST", "here", b"{}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie and "Secure" not in cookie


def test_each_guest_is_sent_their_own_hand_alone_and_told_who_holds_it(table):
    room, *guests = table
    for each in guests:
        state = each.state
        seat, match = state["match"]["seat"], state["match"]
        assert cards_named(state) == set(state["view"]["seats"][seat - 1]["hand"])
        assert match["operators"][str(seat)] == {"bot": None, "heldBy": "Ann"}
        assert (state["invites"], state["link"]) == (None, None)
    lenders = room.store.read(room.store.logs()[0])
    holders = [seat.held_by for seat in audit(lenders).referee.agreement.header.seats]
    assert holders == [people(room)["Ann"].key] * 2


def test_another_guests_token_cannot_make_a_move(table):
    _, mover, other = table
    before = mover.state
    number = before["view"]["prompt"]["number"]
    assert "moved on" in other.ask("move", number=number, move="end")["error"]
    assert mover.state == before


def test_another_guests_token_reaches_only_its_own_seat_by_every_route(tmp_path):
    with lent(tmp_path, "Bob", "Cat", game="cardhack2") as (room, bob, cat):
        (question,) = bob.state["questions"]
        assert "no longer open" in cat.ask("answer", id=question["id"], name="Fool")["error"]
        for each in (bob, cat):
            each.ask("answer", id=each.state["questions"][0]["id"], name="Mira")
        match = bob.state["match"]["id"]
        for each in (bob, cat):
            assert each.ask("resign") == {"result": None}
        assert audit(b64decode(bob.ask("log", log=match)["result"])).verdict == "complete"

        before, eve = bob.state, Browser(room).join("Eve")
        assert eve.ask("matches") == {"result": []}
        for action in ("film", "page", "log", "sheet", "close"):
            error = eve.ask(action, log=match)["error"]
            assert "Cannot open" in error and str(tmp_path) not in error
        for action in ("resign", "abandon", "remove"):
            assert eve.ask(action) == {"error": "No match is being played."}
        key = people(room)["Bob"].key.hex()
        as_bob = {"name": "Bob", "key": key, "text": "hi", "wantsSeat": False, "revision": 0}
        for action in ("here", "join", "say", "ready", "sit", "resume", "leave"):
            assert "result" in eve.ask(action, **as_bob)
        assert [line["name"] for line in bob.state["chat"] if line["text"] == "hi"] == ["Eve"]
        assert bob.state | {"chat": []} == before | {"chat": []}


def test_next_week_the_same_browser_has_the_same_key_and_hero(tmp_path):
    with lent(tmp_path, "Bob", game="cardhack2", seats=1) as (room, bob):
        bob.ask("answer", id=bob.state["questions"][0]["id"], name="Mira")
        key, match = people(room)["Bob"].key, bob.state["match"]["id"]
        bob.ask("resign")
    assert not any(bob.cookie.partition("=")[2] in str(path) for path in tmp_path.rglob("*"))
    with LentRoom(tmp_path, "cardhack2", 1) as room:
        again = Browser(room, bob.cookie)
        assert again.ask("here")["result"] == {"lender": "Ann", "name": "Bob", "isDueBack": True}
        assert again.ask("film", log=match)["result"]["fingerprints"] == {"1": fingerprint(key)}
        again.join("Robert")
        assert people(room)["Robert"].key == key
        assert again.state["questions"][0]["hero"]["saved"][0][0] == "Mira"


def test_a_silent_guest_is_cut_off_only_once_awaited_and_comes_back_to_the_same_move(tmp_path):
    with lent(tmp_path, "Bob", "Cat") as (room, *guests):
        mover, other = sorted(guests, key=lambda each: not each.state["view"]["prompt"])
        name, view = own(room, mover).name, mover.state["view"]
        room.clock.pump([1] * (guest.WAITED_FOR_SECONDS + 1))
        for each in guests:
            Deferred.fromCoroutine(own(room, each).cut_off_if_silent())
        assert people(room)[name].presence is Presence.AWAY
        assert f"{name} is not connected" in other.state["holdUp"]["text"]
        assert mover.ask("here")["result"]["isDueBack"]
        assert mover.join(name).state["view"] == view
        assert other.state["holdUp"] is None


def test_a_guest_who_was_removed_gets_the_finished_log_and_their_hero_back(tmp_path):
    with lent(tmp_path, "Bob", game="cardhack2", seats=3) as (room, bob):
        others = [Browser(room).join(name) for name in ("Cat", "Dan")]
        for each in (bob, *others):
            each.ask("answer", id=each.state["questions"][0]["id"], name="Mira")
        Deferred.fromCoroutine(own(room, bob).cut_off())
        for action in ("remove", "resign"):
            for each in others:
                assert each.ask(action) == {"result": None}
        assert others[0].state["room"]["phase"] == "between"
        assert bob.join("Bob").state["result"]["wasRemoved"]
        assert bob.ask("matches")["result"][0]["outcome"] == "You were removed"
        for each in (bob, *others):
            each.ask("ready", revision=each.state["room"]["revision"])
        room.session.driver.post(StartMatch())
        assert (bob.state["result"], bob.state["questions"]) == (None, [])
        assert bob.state["match"]["names"][str(bob.state["match"]["seat"])].startswith("Mira")


def test_a_clock_runs_on_for_someone_who_is_away_and_a_resignation_shows_meanwhile(tmp_path):
    with lent(tmp_path, "Bob", "Cat", clock=100) as (room, *guests):
        mover, other = sorted(guests, key=lambda each: not each.state["view"]["prompt"])
        Deferred.fromCoroutine(own(room, mover).cut_off())
        room.clock.pump([1] * 40)
        mover.join(own(room, mover).name)
        assert mover.state["deadline"] == pytest.approx(other.state["deadline"], abs=1)
        assert mover.state["deadline"] < room.clock.seconds() + 60
        Deferred.fromCoroutine(own(room, mover).cut_off())
        other.ask("resign")
        assert other.state["holdUp"]["text"].startswith("You have resigned.")


def test_a_guest_who_left_or_was_turned_out_is_not_brought_back(tmp_path):
    with lent(tmp_path, "Bob", "Cat", game="cardhack2", seats=4) as (room, bob, cat):
        bob.ask("leave")
        room.session.driver.post(TurnOut(people(room)["Cat"].key))
        assert [each.ask("here")["result"]["isDueBack"] for each in (bob, cat)] == [False, False]
        assert "no longer letting you" in cat.state["ending"]["text"]
        assert "not letting you" in cat.join("Cat").state["ending"]["text"]
        bob.join("Bob")
        room.session.driver.post(StartMatch())
        assert list(people(room)) == ["Ann", "Bob"] and bob.state["questions"]
        Deferred.fromCoroutine(room.site.close())
        assert bob.request("GET", "").status == 403
        assert people(room)["Bob"].presence is Presence.AWAY


def test_each_limit_refuses_just_past_it(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "MAX_GUESTS", 2)
    monkeypatch.setattr(site, "MAX_NEW_GUESTS", 3)
    with lent(tmp_path, "Bob", "Cat", game="cardhack2", seats=6) as (room, bob, cat):
        dan, eve = Browser(room), Browser(room)
        for each in (dan, eve):
            each.ask("here")
        assert "The room is full" in dan.ask("join", name="Dan")["error"]
        cat.ask("leave")
        assert "A name needs" in dan.ask("join", name="D" * 65)["error"]
        dan.join("Dan").ask("leave")
        assert "all its new guests" in eve.ask("join", name="Eve")["error"]

        assert bob.request("POST", "here", b"{}".ljust(site.MAX_BODY)).status == 200
        assert bob.request("POST", "here", b"{}".ljust(site.MAX_BODY + 1)).status == 413
        assert bob.request("POST", "say", b'{"x":' * 10_000).status == 400

        room.clock.advance(10)
        one = bob.pack("POST", "here", b"{}").replace(b"HTTP/1.0", b"HTTP/1.1")
        statuses = []
        for _ in range(guest.MAX_BURST + 5):
            channel, transport = room.connect()
            channel.dataReceived(one)
            statuses += re.findall(rb"HTTP/1.1 (\d+)", transport.value())
        assert statuses[: guest.MAX_BURST - 1] == [b"200"] * (guest.MAX_BURST - 1)
        assert statuses[-5:] == [b"429"] * 5
        assert cat.ask("here")["result"]["name"] == "Cat"

        opened = [room.connect() for _ in range(site.MAX_CONNECTIONS - len(statuses) + 1)]
        assert opened[-2][0] and not opened[-1][0]
        room.clock.advance(site.IDLE_SECONDS + 1)
        assert opened[0][1].disconnecting


def test_nothing_piles_up_for_a_page_that_has_stopped_reading(tmp_path):
    with lent(tmp_path, "Bob") as (room, bob):
        channel, transport = room.connect()
        channel.dataReceived(bob.pack("GET", "feed"))
        transport.clear()
        transport.producer.pauseProducing()
        for text in ("one", "two"):
            bob.ask("say", text=text)
        assert transport.value() == b""
        transport.producer.resumeProducing()
        assert json.loads(transport.value().removeprefix(b"data: "))["set"] == bob.state


def test_a_tunnel_may_keep_its_path_or_change_the_host(tmp_path):
    with LentRoom(tmp_path, url="https://cards.example/ann") as room:
        for path in (f"/ann/{CODE}/here", f"/{CODE}/here"):
            answer = Browser(room).request("POST", path, b"{}", Origin="https://cards.example")
            assert (answer.status, "Secure" in answer.headers["Set-Cookie"]) == (200, True)
        assert Browser(room).request("POST", "here", b"{}", Origin=f"http://{HOST}").status == 200


def test_a_tunnels_address_is_read_as_a_browser_would():
    assert read_url(" HTTPS://Cards.Example:443/Ann/ ") == "https://cards.example/Ann"
    assert read_url("http://[::1]:8080") == "http://[::1]:8080"
    for typed in ("", "cards.example", "ftp://a", "https://a/?b", "https://a:b", "https://a\x1b"):
        with pytest.raises(BadUsage, match="such as https://"):
            read_url(typed)
