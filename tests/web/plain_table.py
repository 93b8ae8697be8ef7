"""A game's table alone on a page, fed by the plain dealer, so that a test can stack the cards."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

from msgspec.structs import replace

from dealerless.games.display import display_for
from dealerless.web.assets import IMPORT_MAP, policy_hash, served_files
from dealerless.web.present import present, present_event
from engine.bots import BOTS
from engine.match import Match
from engine.moves import PASS
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.table import Knowledge

NAMES = ("Ada", "Bram", "Cleo", "Dev", "Esme", "Finn")

VETERAN = {
    "backpack": [
        *("Sword", "Red Wand", "Bishop's Crook", "Gnomish Army Knife", "Slow-Motion Dive"),
        *("Pocket Butler", "Spiteful Mirror", "Jar of Bees", "Unauthorised Memoir"),
        *("Interpretive Dance", "Grandmother's Soup"),
    ],
    "gold": 0,
    "adventures": 9,
    "wins": 9,
}
"""A hero of CardHack 1 who owns every utility card."""

_SHOW = """async (sent) => {
  const { html, render } = await import("/ui.js");
  const { Table } = await import("/tables/table.js");
  const { playing, afresh, ...props } = JSON.parse(sent);
  const onMove = (move) => { window.made = move; return window.accepting; };
  window.made = null;
  const felt = document.querySelector(".felt");
  if (afresh) render(null, felt);
  render(html`<${Table} ...${props} onMove=${playing && onMove} />`, felt);
}"""
_CLEAR = """async () => {
  (await import("/ui.js")).render(null, document.querySelector(".felt"));
  sessionStorage.clear();
  window.accepting = window.seen = undefined;
}"""
_ROOM = f"""<!doctype html><html lang=en><title>Table</title><link rel=icon href=data:,>
<meta name=viewport content="width=device-width"><link rel=stylesheet href=style.css>
<script type=importmap>{IMPORT_MAP}</script>
<div class=layout><header class=bar></header><main class=stage><div class=felt></div></main>
<aside class=side><input aria-label=Chat></aside></div>"""


class _Files(BaseHTTPRequestHandler):
    files = served_files() | {"": (b"text/html; charset=utf-8", _ROOM.encode())}

    def do_GET(self):
        kind, content = self.files[self.path[1:]]
        policy = f"default-src 'self' {policy_hash(IMPORT_MAP)}; img-src data:"
        self.send_response(200)
        self.send_header("Content-Type", kind.decode())
        self.send_header("Content-Security-Policy", policy)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Gives the address of a room with an empty table, styled as the program's is."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Files) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def clear(page):
    page.evaluate(_CLEAR)


def ways_to(node, steps=()):
    """Each move under a node of a prompt's tree, with the steps that lead to it."""
    if "move" in node:
        yield node["move"], steps
    for step, child in node.get("next", {}).items():
        yield from ways_to(child, (*steps, step))


class PlainTable:
    """Seat `me` plays on the page, and greedy bots play the others."""

    def __init__(self, page, name, seats=2, options=None, *, me=1, seed=0, **more):
        """`more` may give `cards` and `sheets`, or a scenario's `table` and `seat`."""
        self.page, self.me, self.game = page, me, find_game(name)
        setup = self.game.set_up(seats, options or {}, cards=more.get("cards"))
        self.setup = replace(setup, sheets=more.get("sheets", {}))
        self.dealer, self.chance = PlainDealer(Random(seed)), Random(seed)
        self.names = dict(enumerate(NAMES[:seats], 1))
        self.props = {}
        table = self.game.new_table(self.setup)
        if "seat" in more:
            sections = more.get("table", {}), more["seat"]
            table = self.game.lay_out(self.game.new_table(self.setup), *sections, self.dealer)
        self.match = Match(self.game, table)
        self._run_on()

    def play(self, *moves):
        """Make the next moves, whoever's they are, without the page."""
        for move in moves:
            prompt = self.dealer.next_prompt(self.match)
            move = self.game.read(move, prompt) if isinstance(move, str) else move
            self.dealer.play(self.match, prompt, move)
        self._run_on()

    def choice_of(self, bot):
        return BOTS[bot](self.game, self.prompt, self.chance)

    @property
    def ways(self):
        known = self.dealer.known[self.me]
        view = present(self.game, self.match.table, known, [self.me], self.names, self.prompt)
        return list(ways_to(view["prompt"]["tree"]))

    def show(self, watching=False, afresh=False):
        """Draw the table as it stands: for `me`, or read-only with every hand."""
        game, table, everyone = self.game, self.match.table, self.dealer.known.values()
        known = Knowledge.pooled(everyone) if watching else self.dealer.known[self.me]
        seats, prompt = (list(self.names), None) if watching else ([self.me], self.prompt)
        view = present(game, table, known, seats, self.names, prompt)
        told = (present_event(game, event, self.names, known) for event in table.news)
        props = {
            "game": game.name,
            "view": view,
            "catalogue": display_for(game).catalogue(self.setup),
            "names": self.names,
            "me": None if watching else self.me,
            "events": list(filter(None, told)),
            "playing": not watching,
            "afresh": afresh,
        }
        self.page.evaluate(_SHOW, json.dumps(props | self.props))
        return self

    def card(self, spot):
        return self.page.locator(f"[data-spot={json.dumps(spot, ensure_ascii=False)}]").first

    def click(self, *steps):
        for step in steps:
            target = self.page.locator(f"[data-step={json.dumps(step, ensure_ascii=False)}]").last
            if step.startswith("store:") and not target.is_visible():
                self.page.get_by_text("Pick item by item").click()
            target.click()

    @property
    def made(self):
        """The move that the page has sent since it was last drawn."""
        return self.page.evaluate("window.made")

    def _run_on(self):
        while prompt := self.dealer.next_prompt(self.match):
            if prompt.need.seat == self.me and not prompt.need.idle:
                break
            move = PASS if prompt.need.idle else self.game.greedy(prompt)
            self.dealer.play(self.match, prompt, move)
        self.prompt = prompt
