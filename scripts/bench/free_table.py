"""The free table in real programs: how long an action takes to show, and a very long match.

Round trips are counted as in `latency`: on a link so slow that computing takes less than one
crossing of it.
"""

import json
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, process_time

from p2p.routes.address import Address
from p2p.routes.invite import Invite, parse_target
from replays.audit import Verdict, audit

from .delay import LOOPBACK, DelayProxy
from .latency import SLOW, STUCK_SECONDS, USUAL, Line, program
from .measuring import Figure
from .processes import DEALERLESS, keeping_bytecode, megabytes, weighed

HOSTING = ("host", "free", f"--listen={LOOPBACK}", "--port=0")
ACTIONS = {"An action on public cards": "tap #1", "A draw": "draw"}
MOST_ROUND_TRIPS = {("tap #1", 2): 1, ("draw", 2): 2, ("draw", 8): 3}
LONG_MATCH = 5000


def waiting() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for seats in (2, 8):
            slow, usual = _waits(seats, SLOW, folder), _waits(seats, USUAL, folder)
            for name, line in ACTIONS.items():
                trips = max(wait // (SLOW / 2) / 2 for wait in slow[line])
                title = f"{name}, to all {seats} screens: most round trips of {len(slow[line])}"
                yield Figure(title, trips, at_most=MOST_ROUND_TRIPS.get((line, seats)))
                yield Figure("  median ms, with a round trip of 100 ms", 1000 * median(usual[line]))


def _waits(seats: int, round_trip: float, folder: str) -> dict[str, list[float]]:
    """Each seat in turn makes each action, at a quiet table."""
    printed: SimpleQueue[Line] = SimpleQueue()

    def last_to_print(kind: str) -> float:
        times: dict[int, float] = {}
        while len(times) < seats:
            if (line := printed.get(timeout=STUCK_SECONDS)).has(type=kind):
                times.setdefault(line.seat, line.at)
        return max(times.values())

    with ExitStack() as programs:
        host = program(folder, 1, (*HOSTING, f"--seats={seats}"), printed)
        keyboards = [programs.enter_context(host)]
        listening = printed.get(timeout=STUCK_SECONDS).fields
        invite = parse_target(listening["invite"])
        assert isinstance(invite, Invite)
        for seat in range(2, seats + 1):
            address = Address(LOOPBACK, DelayProxy(listening["port"], round_trip).port)
            joining = ("join", str(invite._replace(addresses=(address,))))
            keyboards.append(programs.enter_context(program(folder, seat, joining, printed)))
        last_to_print("prompt")
        print("turn", file=keyboards[0], flush=True)
        last_to_print("prompt")
        waits: dict[str, list[float]] = {line: [] for line in ACTIONS.values()}
        for line, times in waits.items():
            for keyboard in islice(cycle(keyboards), 8):
                typed = monotonic()
                print(line, file=keyboard, flush=True)
                times.append(last_to_print("prompt") - typed)
    return waits


def long_match() -> Iterator[Figure]:
    """Not on Windows, which has no `resource` module."""
    with TemporaryDirectory() as folder:
        short, _ = _play(LONG_MATCH // 10, Path(folder, "short"))
        long, peak = _play(LONG_MATCH, Path(folder, "long"))
    each = [(_audit_seconds(long) / 10, _audit_seconds(short)) for _ in range(3)]
    growth = median(longer / shorter for longer, shorter in each)
    yield Figure("Auditing an action in a match of 5,000, over one of 500", growth, at_most=1.15)
    yield Figure("  seconds for the 5,000", 10 * median(longer for longer, _ in each))
    yield Figure("  the log, MB", len(long) / 1e6)
    yield Figure("  the larger peer's peak memory, MB", peak, at_most=150)


def _audit_seconds(log: bytes) -> float:
    started = process_time()
    assert audit(log).verdict is Verdict.COMPLETE
    return process_time() - started


def _play(actions: int, folder: Path) -> tuple[bytes, float]:
    """The log, and the larger peak. Two programs act at once, on a deck of 104."""
    with ExitStack() as programs:

        def start(*arguments: str) -> subprocess.Popen[str]:
            home = {"DEALERLESS_HOME": str(folder / arguments[0])}
            process = subprocess.Popen(
                weighed([*DEALERLESS, *arguments, "--json"]),
                env=keeping_bytecode(str(folder)) | home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
            )
            return programs.enter_context(process)

        host = start(*HOSTING, "--set=copies=2")
        assert host.stdout
        guest = start("join", json.loads(host.stdout.readline())["invite"])
        with ThreadPoolExecutor() as players:
            ends = list(players.map(_take_seat, (host, guest), (actions // 2,) * 2))
    return Path(ends[0][0]).read_bytes(), max(peak for _, peak in ends)


def _take_seat(process: subprocess.Popen[str], actions: int) -> tuple[str, float]:
    """Each card is drawn, played, tapped, counted on and discarded."""
    assert process.stdin and process.stdout
    seat, sent, done = 0, 0, 0
    for text in process.stdout:
        line = json.loads(text)
        if line["type"] == "result":
            process.stdin.close()
            return line["log"], megabytes(process.stdout.read())
        seat = line["seat"] if line["type"] == "started" else seat
        done += line["type"] == "event" and line["seat"] == seat
        if line["type"] != "prompt" or (done < sent and not line["error"]):
            continue
        view, done = line["view"], sent
        mine, proposal = view["seats"][seat - 1], view["proposal"]
        if sent >= actions:
            is_asked = proposal and seat in proposal["waiting"]
            move = "yes" if is_asked else "win" * (seat == 1 and not proposal)
        elif mine["hand"]:
            move = f"play #{mine['hand'][0]['id']}"
        elif mine["area"]:
            card = mine["area"][0]
            verb = "discard" if card["counters"] else "count" if card["tapped"] else "tap"
            move = f"{verb} #{card['id']}" + " damage +1" * (verb == "count")
        else:
            move = "draw" if view["pile_size"] > 1 else "shuffle discards"
        if move:
            sent += 1
            print(move, file=process.stdin, flush=True)
    raise RuntimeError("a program stopped before the result")
