"""The loopback server of a real process, spoken to with no browser."""

import json
import os
import signal
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from dealerless.web.assets import IMPORT_MAP, policy_hash
from dealerless.web.feed import MAX_TABS
from dealerless.web.server import MAX_JSON
from replays.logfile import MAX_LOG
from tests.dealerless.programs import STUCK_SECONDS, Player
from tests.web.browsing import LOOPBACK, NO_DISPLAY, cards_named, serving


class Client:
    def __init__(self, url):
        self.url = urlsplit(url)
        self.origin = f"http://{self.url.netloc}"

    @contextmanager
    def open(self, method, path, body=None, **headers):
        """A path with no leading slash is under the token."""
        with closing(HTTPConnection("127.0.0.1", self.url.port, timeout=STUCK_SECONDS)) as link:
            path = path if path.startswith("/") else self.url.path + path
            link.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            yield link.getresponse()

    def status(self, *request, **headers):
        with self.open(*request, **headers) as response:
            return response.status

    def ask(self, action, **details):
        with self.open("POST", action, json.dumps(details), Origin=self.origin) as response:
            return json.load(response)

    def follow(self, until):
        """The state, once `until` holds of it."""
        state = {}
        with self.open("GET", "feed") as feed:
            while not (state and until(state)):
                state |= next_message(feed)["set"]
        return state


def next_message(feed):
    line, _ = feed.readline(), feed.readline()
    return json.loads(line.removeprefix(b"data: "))


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with serving(Player(tmp_path_factory.mktemp("lobby"), **NO_DISPLAY)) as running:
        yield Client(running.url)


def test_the_page_comes_with_a_policy_that_allows_only_its_own_files(lobby):
    with lobby.open("GET", "") as response:
        policy = response.getheader("Content-Security-Policy")
        assert (response.status, response.getheader("Referrer-Policy")) == (200, "same-origin")
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'script'", policy_hash(IMPORT_MAP)}


@pytest.mark.parametrize("path", ["/", "/feed", "/main.js", "/wrong-token/", "/wrong-token/feed"])
def test_nothing_is_served_without_the_token(lobby, path):
    assert lobby.status("GET", path) == 403
    assert lobby.status("POST", f"{path.rstrip('/')}/home", "{}", Origin=lobby.origin) == 403


def test_only_loopback_names_are_answered(lobby):
    port = lobby.url.port
    assert lobby.status("GET", "", Host=f"localhost:{port}") == 200
    for host in (f"other.example:{port}", f"127.0.0.1.other.example:{port}", "127.0.0.1"):
        assert lobby.status("GET", "", Host=host) == 403
        assert lobby.status("POST", "home", "{}", Host=host, Origin=f"http://{host}") == 403


def test_only_its_own_page_may_post_or_follow(lobby):
    assert lobby.status("POST", "home", "{}", Origin=lobby.origin) == 200
    assert lobby.status("POST", "home", "{}") == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{lobby.origin}0"):
        assert lobby.status("POST", "home", "{}", Origin=origin) == 403
        assert lobby.status("GET", "feed", Origin=origin) == 403


@pytest.mark.parametrize("path", ["../server.py", "%2e%2e/server.py", "shapes.d.ts", "leave"])
def test_a_get_reaches_only_the_pages_files(lobby, path):
    assert lobby.status("GET", path) == 404


def test_a_large_body_is_refused_before_it_is_sent(lobby):
    log = {"Content_Type": "application/octet-stream"}
    ours, foreign = {"Origin": lobby.origin}, {"Origin": "http://other.example"}
    assert lobby.status("POST", "home", Content_Length=str(MAX_JSON + 1), **ours) == 413
    assert lobby.status("POST", "drop", Content_Length=str(MAX_LOG + 1), **log, **ours) == 413
    assert lobby.status("POST", "drop", Content_Length=str(MAX_JSON + 1), **log, **foreign) == 413
    assert lobby.status("POST", "home", Transfer_Encoding="chunked", **ours) == 411
    assert lobby.status("POST", "drop", bytes(MAX_JSON + 1), **log, **ours) == 200


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b'{"log": 3}', b'{"log": "../identity"}', b'{"log": "\xff"}', b'{"x":' * 40_000],
    ids=range(6),
)
def test_a_malformed_request_is_refused(lobby, body):
    assert lobby.status("POST", "film", body, Origin=lobby.origin) == 400


@pytest.mark.parametrize(
    ("action", "details", "says"),
    [
        ("play", {"wanted": {"game": "chess"}}, 'no game "chess"'),
        ("play", {"wanted": {"game": "fps", "options": {"frags": 99}}}, "takes 1 to 50"),
        ("play", {"wanted": {"game": "fps"}, "level": "mine:Bot"}, 'no bot "mine:Bot"'),
        ("terms", {"game": "fps", "cards": "x"}, "its own cards only"),
        ("move", {"number": 0, "move": "end"}, "not at a table"),
        ("rename", {"name": "  "}, "A name needs"),
        ("film", {"log": "0" * 16}, "Cannot open"),
        ("film", {"log": "file-" + "0" * 16}, "Drop it on the page again"),
    ],
)
def test_a_refusal_is_a_sentence(lobby, action, details, says):
    assert says in lobby.ask(action, **details)["error"]


def test_the_form_offers_only_options_and_seats_that_go_together(lobby):
    def terms(**wanted):
        result = lobby.ask("terms", game="cardrpg", **wanted)["result"]
        return result["seats"], {each["name"]: each["value"] for each in result["options"]}

    assert terms() == (1, {"mode": "solo", "fresh-hand": False})
    assert terms(hosting=True, options={"mode": "solo"})[1]["mode"] == "coop"
    seats, options = terms(seats=1, options={"mode": "pvp", "level": "3"})
    assert (seats, options["level"]) == (2, 3)
    assert "level" not in terms(options={"mode": "coop", "level": "3"})[1]


def test_the_oldest_tab_makes_way_so_that_moves_can_still_be_sent(lobby):
    with ExitStack() as tabs:
        first, *_ = [tabs.enter_context(lobby.open("GET", "feed")) for _ in range(MAX_TABS + 1)]
        assert "set" in next_message(first)
        assert next_message(first) == {"end": "displaced"}


def test_the_page_is_sent_no_card_of_the_opponents_and_may_make_no_illegal_move(player):
    command = "host", "fps", *LOOPBACK, "--web", "--json"
    with serving(player("Ann"), *command) as host:
        page = Client(host.url)
        with player("Bob").start("join", host.next("listening")["invite"], "--json") as guest:
            state = page.follow(lambda state: state["view"] and state["view"]["turn"])
            if prompt := state["view"]["prompt"]:
                number = prompt["number"]
                assert "moved on" in page.ask("move", number=number + 1, move="end")["error"]
                assert page.ask("move", number=number, move="defend")["error"]
                assert "not against people" in page.ask("hint", number=number)["error"]
                host.type("end")  # standard input can answer too
                hand = host.next("prompt")["view"]["seats"][0]["hand"]
                host.type(f"discard {hand[0]}")
            else:
                hand = state["view"]["seats"][0]["hand"]
            guest.next("prompt")
            state = page.follow(lambda state: state["view"])
    assert cards_named(state) == set(hand)


def test_with_a_bot_the_command_ends_with_its_match(player):
    lines = player("Ann").json("play", "fps", "--set", "frags=1", "--bot", "greedy", "--web")
    assert [lines[0]["type"], lines[1]["type"], lines[-1]["type"]] == ["web", "started", "result"]


def test_a_table_that_cannot_open_ends_the_command(player, lobby):
    taken = "--listen", "127.0.0.1", "--port", lobby.url.port
    assert str(lobby.url.port) in player("Ann").run("host", "fps", *taken, "--web", code=1).err


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one process a Ctrl-C")
def test_ctrl_c_tells_the_page_and_keeps_the_match(player):
    ann = player("Ann")
    with serving(ann, "play", "fps", "--web") as running:
        page = Client(running.url)
        page.follow(lambda state: state["view"])
        with page.open("GET", "feed") as feed:
            running.process.send_signal(signal.SIGINT)
            while "end" not in (message := next_message(feed)):
                pass
        assert message == {"end": "closed"}
        assert '"dealerless play fps"' in running.finish().out  # as there is no display
    assert [match["status"] for match in ann.json("matches")] == ["unfinished"]
