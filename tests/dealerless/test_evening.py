"""A whole evening in one room, and a move to another machine, through real programs and JSON."""

import json
import os
import signal
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Thread

import pytest

from p2p.routes.address import Address
from p2p.routes.invite import parse_target
from tests.dealerless.programs import BOT, Player


class Script:
    """Reads a program's lines as they come, since one whose pipe is full holds up the rest."""

    def __init__(self, running):
        self.type, self.process, self.lines = running.type, running.process, []
        self._unread = SimpleQueue()
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(json.loads(line))
            self._unread.put(self.lines[-1])
        self._unread.put(None)

    def next(self, *kinds, where=lambda line: True):
        while line := self._unread.get():
            if line["type"] in kinds and where(line):
                return line
        raise AssertionError(f"it ended early: {self.lines[-3:]}\n{self.process.stderr.read()}")

    def next_seating(self, game, *names):
        def fits(room):
            seated = sorted((it["seat"], it["name"]) for it in room["people"] if it["seat"])
            return (room["game"], room["playing"], seated) == (game, False, [*enumerate(names, 1)])

        return self.next("room", where=fits)

    def exit_code(self):
        while self._unread.get():
            pass
        return self.process.wait()


class Cable:
    """Passes connections on to a port on this machine, and can cut those that it has."""

    def __init__(self, port):
        self.listener, self.ends = socket.create_server(("127.0.0.1", 0)), []
        Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                pair = self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self.ends += pair
                for ends in (pair, pair[::-1]):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError), source:
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        for end in list(self.ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def test_four_programs_and_a_bot_play_three_games_on_one_invite(tmp_path):
    chance, seated = Random(1), ("Ann", "Greedy bot", "Bob", "Cat")
    with ExitStack() as stack:

        def start(name, *arguments):
            running = Player(tmp_path / name).start(*arguments, "--stay", "--name", name)
            return Script(stack.enter_context(running))

        door = ("--listen", "127.0.0.1", "--port", 0)
        ann = start("Ann", "host", "cardhack1", *door, "--seats", 4, "--bots", "greedy", *BOT)
        invite, port = map(ann.next("listening").get, ("invite", "port"))
        cable = Cable(port)
        stack.enter_context(cable.listener)
        by_cable = parse_target(invite)._replace(
            addresses=(Address(*cable.listener.getsockname()),)
        )
        bob = start("Bob", "join", str(by_cable), "--json")
        host, bot, _ = bob.next_seating("cardhack1", *seated[:3])["people"]
        assert (host["bot"], host["held_by"]) == ("greedy", None)
        assert (bot["bot"], bot["held_by"]) == ("greedy", host["fingerprint"])
        bob.type("start")
        assert "Only the host" in bob.next("refused")["text"]
        cat = start("Cat", "join", invite, *BOT)

        # Dan comes late and watches, and Bob's link is cut.
        line = bob.next("prompt")
        dan = start("Dan", "join", invite, *BOT)
        assert dan.next("started")["seat"] is None
        dan.type("say Sorry I am late")
        assert bob.next("chat")["name"] == "Dan"
        cable.cut()
        ann.next("room", where=lambda room: room["away"] == [3])
        while line["type"] == "prompt":
            bob.type(chance.choice(line["moves"]))
            line = bob.next("prompt", "result")

        # Cat goes home, and Bob resigns the second game and watches the rest of it.
        cat.next("result")
        cat.type("leave")
        assert cat.exit_code() == 0
        ann.next_seating("cardhack1", *seated[:3], "Dan")
        for command in ("game cardhack2 seats=4", "bot easy", "start"):
            ann.type(command)
        bob.next_seating("cardhack2", "Ann", "Bob", "Dan", "Easy bot")
        bob.type("ready")
        bob.next("prompt")
        bob.type("resign")
        bob.next("result")

        # Bob sits the third out.
        bob.type("stand")
        ann.type("game fps seats=2 frags=1")
        ann.next_seating("fps", "Ann", "Dan")
        ann.type("start")
        bob.next("result")
        room = ann.next("room", where=lambda room: room["people"][0]["played"] == 3)
        assert {it["name"]: it["played"] for it in room["people"]} == {"Ann": 3, "Bob": 2, "Dan": 2}
        ann.type("close")
        assert [each.exit_code() for each in (ann, bob, dan)] == [0, 0, 0]

    results = [[it for it in each.lines if it["type"] == "result"] for each in (ann, bob, dan)]
    for copies in zip(*results, strict=True):
        assert len({(it["state_hash"], Path(it["log"]).read_bytes()) for it in copies}) == 1
    reports = Player(tmp_path / "Ann").json("audit", *(each["log"] for each in results[0]))
    assert [(each["game"], each["verdict"]) for each in reports] == [
        (game, "complete") for game in ("cardhack1", "cardhack2", "fps")
    ]


def test_a_program_without_stay_plays_one_match_and_exits_though_the_room_goes_on(ann, bob, cat):
    with ann.host(*BOT, "--stay", "--set", "frags=1") as running:
        host = Script(running)
        invite = host.next("listening")["invite"]
        scripted = bob.run("join", invite, "--json", typed="resign\n")
        host.next("room", where=lambda room: [it["played"] for it in room["people"]] == [1])
        with cat.start("join", invite, *BOT) as bot:
            host.next("room", where=lambda room: len(room["people"]) == 2)
            host.type("start")
            bot.finish()
        host.type("leave")
        assert host.exit_code() == 0
    for lines in (scripted.lines, bot.lines):
        kinds = [line["type"] for line in lines if line["type"] not in ("event", "prompt")]
        assert kinds == ["started", "result"]


@pytest.mark.skipif(os.name == "nt", reason="needs SIGSTOP")
def test_a_machine_that_wakes_after_its_seat_has_moved_signs_nothing_and_stops(ann, bob, tmp_path):
    laptop, backup = Player(tmp_path / "laptop"), tmp_path / "backup.zip"
    with (
        ann.host(*BOT, "--set", "frags=5") as host,
        bob.start("join", host.next("listening")["invite"], "--json") as old,
    ):
        log = Path(old.next("started")["log"])
        while len((prompt := old.next("prompt"))["moves"]) < 2:
            old.type(prompt["moves"][0])
        bob.run("backup", backup)
        old.process.send_signal(signal.SIGSTOP)
        before = log.read_bytes()
        laptop.run("restore", backup)
        with laptop.start("resume", "--json") as new:
            assert new.next("prompt") == prompt
            new.type(prompt["moves"][0])
            new.next("prompt")
            old.type(prompt["moves"][1])
            old.process.send_signal(signal.SIGCONT)
            old.process.wait()
            assert "taken up on another machine" in old.finish(code=1).err
            result = new.finish("resign\n").lines[-1]
        host.finish()
    assert log.read_bytes() == before
    reports = ann.json("audit", result["log"], log, code=3)
    assert [(each["verdict"], each["copies"]) for each in reports] == [
        ("complete", "cut short"),
        ("unfinished", "cut short"),
    ]
