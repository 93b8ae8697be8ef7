"""The free table, played by real programs through JSON."""

import gzip
import json
import re
from base64 import b64decode
from contextlib import ExitStack

from tests.dealerless.programs import Player, finish_together

NAMES = ("Ann", "Bob", "Cat", "Dan")
DECK = "Name,Type,Text,Copies\n" + "".join(
    f'{name},{kind},"Draw, then discard.",6\n'
    for name, kind in (
        ("Moat", "Thing"),
        ("Tower", "Thing"),
        ("Siege", "Action"),
        ("Raid", "Action"),
    )
)


class Script:
    """One seat's program."""

    def __init__(self, running):
        self.running, self.view, self.error = running, None, None

    def begin(self):
        self.seat = self.running.next("started")["seat"]
        self.view = None
        return self.until(lambda view: True)

    def until(self, holds):
        while self.view is None or not holds(self.view):
            prompt = self.running.next("prompt")
            self.view, self.error = prompt["view"], prompt["error"]
        return self

    def do(self, line, holds):
        self.running.type(line)
        return self.until(lambda view: holds(view) or self.error)

    def mine(self, view=None):
        return (view or self.view)["seats"][self.seat - 1]


def everyone_agrees(seats, proposer, line):
    proposer.running.type(line)
    for each in seats:
        each.until(lambda view: view["proposal"])
    for each in seats:
        if each is not proposer:
            each.running.type("yes")


def play_dvorak(seats):
    for number, each in enumerate(seats):
        each.until(lambda view, each=each: view["turn"] == each.seat)
        everyone_agrees(seats, each, f"create Law {number} | Thing | If you hold this, you win.")
        for other in seats:
            other.until(lambda view: not view["proposal"] and view["pile_size"] == 5)
        each.do("draw", lambda view, each=each: len(each.mine(view)["hand"]) == 6)
        each.running.type(f"play {each.mine()['hand'][0]['name']}")
        each.do("end", lambda view, each=each: view["turn"] != each.seat)
        assert (each.error, len(each.mine()["area"])) == (None, 1)
    assert "4 cards" in seats[0].do("draw 9", lambda view: False).error
    everyone_agrees(seats, seats[0], "win 2")


def play_poker(seats):
    def chips(view):
        return [seat["counters"].get("chips") for seat in view["seats"]]

    for each in seats:  # all at once
        each.running.type("count me chips =100")
        each.running.type("count me chips -10")
    seats[0].until(lambda view: chips(view) == [90] * 4)
    for line in ("deal 2", "turn 3", "turn", "turn"):
        seats[0].running.type(line)
    for each in seats:
        each.until(lambda view: len(view["centre"]) == 5)
        seen = [[card["name"] is not None for card in seat["hand"]] for seat in each.view["seats"]]
        assert seen == [[seat == each.seat] * 2 for seat in (1, 2, 3, 4)]
    folded = [card["name"] for each in seats[2:] for card in each.mine()["hand"]]
    for line in ("show hand", "count me chips +40"):
        seats[1].running.type(line)
    view = seats[3].until(lambda view: chips(view) == [90, 130, 90, 90]).view
    assert view["seats"][1]["hand"][0]["name"] == seats[1].mine()["hand"][0]["name"]
    everyone_agrees(seats, seats[1], "win 2")
    return folded


def test_four_programs_play_dvorak_from_a_file_and_then_poker_and_both_logs_audit(tmp_path):
    players, deck = [Player(tmp_path / name) for name in NAMES], tmp_path / "castle.csv"
    deck.write_text(DECK, encoding="utf-8")
    logs = []
    for game, flags in ((play_dvorak, ("--cards", deck)), (play_poker, ())):
        with ExitStack() as stack:
            flags = ("--json", "--seats", 4, "--name", NAMES[0], *flags)
            programs = [stack.enter_context(players[0].host(*flags, game="free"))]
            invite = programs[0].next("listening")["invite"]
            for player, name in zip(players[1:], NAMES[1:], strict=True):
                joining = player.start("join", invite, "--json", "--name", name)
                programs.append(stack.enter_context(joining))
            seats = sorted((Script(each).begin() for each in programs), key=lambda each: each.seat)
            folded = game(seats)
            results = [each.next("result") for each in programs]
            finish_together(*programs)
        assert len({json.dumps([each["winners"], each["state_hash"]]) for each in results}) == 1
        logs.append(results[-1]["log"])
    verdicts = players[0].json("audit", *logs)
    assert [(each["verdict"], each["winners"]) for each in verdicts] == [("complete", [2])] * 2
    story = players[0].run("replay", logs[1]).out
    assert "deals 2 cards" in story
    assert not any(name in story for name in folded)


def test_only_your_own_replay_shows_what_you_saw_and_a_backup_keeps_it(tmp_path):
    ann, moved, page = Player(tmp_path / "ann"), Player(tmp_path / "new"), tmp_path / "page.html"
    lines = ann.run("play", "free", "--json", typed="draw\ndance\npeek\nwin 1\n").lines
    prompts, log = [line for line in lines if line["type"] == "prompt"], lines[-1]["log"]
    assert [bool(each["error"]) for each in prompts] == [False, False, True, False]
    (drawn,), (top,) = prompts[-1]["view"]["seats"][0]["hand"], prompts[-1]["view"]["pile"]
    assert drawn["name"] not in ann.run("replay", log).out
    ann.run("backup", tmp_path / "backup.zip")
    moved.run("restore", tmp_path / "backup.zip")
    story = moved.run("replay", lines[-1]["match"], "--seat", 1).out
    assert f"You see {drawn['name']} (#1)" in story
    assert f"You see {top['name']} (#2)" in story
    ann.run("replay", log, "--seat", 1, "--html", page)
    parcel = re.search('data-parcel="(.*?)"', page.read_text(encoding="utf-8"))[1]
    frames = json.dumps(json.loads(gzip.decompress(b64decode(parcel)))["viewer"]["film"]["frames"])
    assert "draws a card" in frames
    assert drawn["name"] not in frames
