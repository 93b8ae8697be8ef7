"""A long evening on loopback: eight programs and four browser guests stay in one room.

Run it from the checkout, on Linux: python -m scripts.soak [MATCHES]
Everyone takes turns in the three seats, and watches the rest. The guests speak the page's HTTP.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Condition, Thread
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

PROGRAMS, GUESTS, SEATS = 8, 4, 3
GAMES = ["fps frags=1"] * 4 + ["cardhack1 challenges=3"]
WARM_UP = 20
"""Matches before the first reading. By then everyone has played both games, and locked a hero."""
MOST_GROWTH = 1.1
STUCK_SECONDS = 300


class Usage(NamedTuple):
    megabytes: float
    threads: int
    files: int


class Program:
    def __init__(self, folder: str, name: str, *arguments: str) -> None:
        flags = "--name", name, "--bot=greedy", "--stay", "--json", "--wait=600"
        self.process = subprocess.Popen(
            [sys.executable, "-m", "dealerless", *arguments, *flags],
            env=os.environ | {"DEALERLESS_HOME": str(Path(folder, name))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        )
        self.name, self.results = name, 0
        self.latest: dict[str, Any] = {}
        self._changed = Condition()
        Thread(target=self._read, daemon=True).start()

    def type(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def wait_until(self, is_done: Callable[[], object]) -> None:
        with self._changed:
            if not self._changed.wait_for(is_done, STUCK_SECONDS):
                sys.exit(f"{self.name} is stuck after {self.results} matches: {self.latest}")

    def wait_for(self, kind: str) -> Any:
        self.wait_until(lambda: kind in self.latest)
        return self.latest[kind]

    def usage(self) -> Usage:
        process = Path("/proc", str(self.process.pid))
        pages = int((process / "statm").read_text().split()[1])
        counts = (len(list((process / each).iterdir())) for each in ("task", "fd"))
        return Usage(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, *counts)

    def _read(self) -> None:
        for line in map(json.loads, self.process.stdout or ()):
            with self._changed:
                self.latest[line["type"]] = line
                self.results += line["type"] == "result"
                self._changed.notify_all()


class BrowserGuest:
    """Says yes to everything, and moves at random."""

    def __init__(self, url: str, name: str) -> None:
        self._url, self._chance = url.rstrip("/") + "/", Random(name)
        self._opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        self._ask("here")
        self._ask("join", name=name)
        Thread(target=self._follow, daemon=True).start()

    def _ask(self, action: str, **details: object) -> None:
        origin = f"http://{urlsplit(self._url).netloc}"
        headers = {"Origin": origin, "Content-Type": "application/json"}
        self._opener.open(Request(self._url + action, json.dumps(details).encode(), headers)).read()

    def _follow(self) -> None:
        for line in self._opener.open(self._url + "feed"):
            changes = json.loads(line[5:]).get("set", {}) if line.startswith(b"data:") else {}
            for question in changes.get("questions", ()):
                name = question.get("hero", {}).get("newName", "")
                self._ask("answer", id=question["id"], name=name)
            room = changes.get("room")
            if room and any(
                it["isMe"] and it["seat"] and not it["isReady"] for it in room["people"]
            ):
                self._ask("ready", revision=room["revision"])
            if prompt := (changes.get("view") or {}).get("prompt"):
                move = self._chance.choice(list(_moves(prompt["tree"])))
                self._ask("move", number=prompt["number"], move=move)


def _moves(node: dict[str, Any]) -> Iterator[str]:
    if "move" in node:
        yield node["move"]
    for child in node.get("next", {}).values():
        yield from _moves(child)


def open_room(stack: ExitStack) -> tuple[list[Program], list[str]]:
    """The host and the first guest each lend two seats."""
    folder = stack.enter_context(TemporaryDirectory())
    programs: list[Program] = []

    def start(*arguments: str) -> Program:
        programs.append(program := Program(folder, f"Program{len(programs) + 1}", *arguments))
        stack.callback(program.process.wait)
        stack.callback(program.process.kill)
        return program

    lending = "--listen=127.0.0.1", "--link-port=0"
    host = start("host", "fps", f"--seats={SEATS}", "--set=frags=1", "--port=0", *lending)
    invite = host.wait_for("listening")["invite"]
    lenders = host, start("join", invite, *lending)
    while len(programs) < PROGRAMS:
        start("join", invite)
    lenders[1].wait_for("room")  # its link is served before then, and says to try again
    guests = [f"Guest{number}" for number in range(1, GUESTS + 1)]
    for number, name in enumerate(guests):
        BrowserGuest(lenders[number % 2].wait_for("link")["url"], name)
    host.wait_until(lambda: len(host.latest["room"]["people"]) == PROGRAMS + GUESTS)
    return programs, guests


def main(matches: int) -> int:
    readings: list[list[Usage]] = []
    with ExitStack() as stack:
        programs, guests = open_room(stack)
        host, names = programs[0], [each.name for each in programs] + guests
        for played in range(1, matches + 1):
            host.wait_until(partial(_is_between, host, played))
            print(f"{played} of {matches}", end="\r", file=sys.stderr)
            if played in (min(WARM_UP, matches // 2), matches):
                for each in programs:
                    each.wait_until(partial(_has_result, each, host.latest["result"]["match"]))
                readings.append([each.usage() for each in programs])
            if played < matches:
                seated = (names[(played * SEATS + n) % len(names)] for n in range(SEATS))
                host.type(f"game {GAMES[played % len(GAMES)]} seats={SEATS}")
                host.type(*(f"seat {name} {n}" for n, name in enumerate(seated, 1)), "start")
    has_grown = False
    for program, early, late in zip(programs, *readings, strict=True):
        ratio = late.megabytes / early.megabytes
        has_grown |= ratio > MOST_GROWTH or late.threads > early.threads or late.files > early.files
        print(
            f"{program.name}: {early.megabytes:.0f} to {late.megabytes:.0f} MB ({ratio:.2f}), "
            f"{early.threads} to {late.threads} threads, {early.files} to {late.files} files"
        )
    return int(has_grown)


def _is_between(host: Program, played: int) -> bool:
    return host.results == played and not host.latest["room"]["playing"]


def _has_result(program: Program, match: str) -> bool:
    return bool(program.latest.get("result", {}).get("match") == match)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 50))
