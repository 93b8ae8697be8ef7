"""How long players wait: two real programs play FPS through a slow link on loopback.

Round trips are counted on a link so slow that computing takes less than one crossing of it. A wait
holds only so many whole crossings, so a busy machine can raise a count, but never lower it.
"""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from random import choice
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO, Any, NamedTuple

from p2p.routes.address import Address
from p2p.routes.invite import Invite, parse_target

from .delay import LOOPBACK, DelayProxy, in_background
from .measuring import Figure
from .processes import DEALERLESS, keeping_bytecode

USUAL, SLOW = 0.1, 1.0
"""Round trips, in seconds."""
MATCHES, MOVES = 5, 40
STUCK_SECONDS = 60
SEATS = HOST, GUEST = 1, 2

OWN_MOVE = "From your move to its showing"
DRAW = "From a turn's reaching you to your card"
OUTCOME = "From a defence to hit or miss on both screens"
DEAL = "From dialling to both hands"
START = "From starting `join` to dialling"
MOST_ROUND_TRIPS = {OWN_MOVE: 0, DRAW: 1, OUTCOME: 2, DEAL: 10}


class Line(NamedTuple):
    """What a seat's program printed, or was told, and when."""

    at: float
    seat: int
    fields: dict[str, Any]

    def has(self, **wanted: object) -> bool:
        return wanted.items() <= self.fields.items()


def waiting() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        slow, usual = _waits(SLOW, folder), _waits(USUAL, folder)
    for name, most in MOST_ROUND_TRIPS.items():
        trips = [wait // (SLOW / 2) / 2 for wait in slow[name]]
        yield Figure(f"{name}, most round trips of {len(trips)}", max(trips), at_most=most)
        yield Figure("  median", median(trips))
        yield Figure("  median ms, with a round trip of 100 ms", 1000 * median(usual[name]))
    yield Figure(f"{START}, median ms", 1000 * median(usual[START] + slow[START]))


def _waits(round_trip: float, folder: str) -> dict[str, list[float]]:
    waits = defaultdict(list)
    for _ in range(MATCHES):
        joined, dialled, lines = _play(round_trip, folder)
        waits[START].append(dialled - joined)
        waits[DEAL].append(max(_first_hand(lines, seat).at for seat in SEATS) - dialled)
        moves = [place for place, line in enumerate(lines) if line.has(type="move")]
        for place in moves[:MOVES]:
            for name, wait in _waits_after(lines[place], lines[place + 1 :], round_trip):
                waits[name].append(wait)
    return waits


def _first_hand(lines: list[Line], seat: int) -> Line:
    own = (line for line in lines if line.seat == seat and line.has(type="event", seat=seat))
    return next(line for line in own if " draws " in line.fields["text"])


def _waits_after(move: Line, later: list[Line], round_trip: float) -> Iterator[tuple[str, float]]:
    verb = move.fields["text"].split()[0]
    prompt = next(line for line in later if line.has(type="prompt"))
    if verb != "pass":  # which has nothing of its own to show
        yield OWN_MOVE, next(line.at for line in later if line.seat == move.seat) - move.at
    if verb in ("end", "discard") and prompt.seat != move.seat:
        yield DRAW, prompt.at - (move.at + round_trip / 2)
    if verb == "defend":
        outcomes = [line for line in later if line.has(tone="outcome")]
        if outcomes and outcomes[0].at <= prompt.at:
            shown = (next(line.at for line in outcomes if line.seat == seat) for seat in SEATS)
            yield OUTCOME, max(shown) - move.at


def _play(round_trip: float, folder: str) -> tuple[float, float, list[Line]]:
    """When `join` started, when it dialled, and all that followed."""
    printed: SimpleQueue[Line] = SimpleQueue()
    with ExitStack() as programs:

        def start(seat: int, *arguments: str) -> IO[str]:
            return programs.enter_context(program(folder, seat, arguments, printed))

        host = start(HOST, "host", "fps", "--set=frags=50", f"--listen={LOOPBACK}", "--port=0")
        listening = printed.get(timeout=STUCK_SECONDS).fields
        proxy, invite = DelayProxy(listening["port"], round_trip), parse_target(listening["invite"])
        assert isinstance(invite, Invite)
        invite, joined = invite._replace(addresses=(Address(LOOPBACK, proxy.port),)), monotonic()
        keyboards = {HOST: host, GUEST: start(GUEST, "join", str(invite))}
        lines: list[Line] = []
        # Play on until both seats have moved again, and so have shown all that is measured.
        movers: list[int] = []
        while set(movers[MOVES:]) != set(SEATS):
            lines.append(line := printed.get(timeout=STUCK_SECONDS))
            if line.has(type="prompt"):
                move = choice(line.fields["moves"])
                lines.append(Line(monotonic(), line.seat, {"type": "move", "text": move}))
                print(move, file=keyboards[line.seat], flush=True)
                movers.append(line.seat)
    return joined, proxy.dialled_at, lines


@contextmanager
def program(
    folder: str, seat: int, arguments: tuple[str, ...], printed: SimpleQueue[Line]
) -> Iterator[IO[str]]:
    def read(output: IO[str]) -> None:
        for text in output:
            printed.put(Line(monotonic(), seat, json.loads(text)))

    with subprocess.Popen(
        [*DEALERLESS, *arguments, "--json"],
        env=keeping_bytecode(folder) | {"DEALERLESS_HOME": str(Path(folder, f"seat {seat}"))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        assert process.stdin
        in_background(read, process.stdout)
        try:
            yield process.stdin
        finally:
            process.kill()
