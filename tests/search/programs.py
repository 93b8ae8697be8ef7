"""Every state that one player's program can reach, each worked out once by the real machines."""

import sys
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from itertools import count, repeat
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from p2p.fair.hashing import digest
from p2p.fair.key_switch import prove_switch, verify_switch
from p2p.fair.possession import prove_key, verify_key
from p2p.fair.shuffle import prove_shuffle, verify_shuffle
from p2p.identity import Identity, is_signed
from p2p.match.header import read_header
from p2p.room import outputs as out
from p2p.room.commands import PlayMove
from p2p.room.context import Participant
from p2p.room.guest import GuestRoom
from p2p.room.host import HostRoom
from p2p.room.inputs import LinkLost, LinkOpened, PlayersAccepted, Received, Tick
from p2p.room.messages import Goodbye, read_message
from p2p.wire import encode
from tests.p2p.room.disk import Disk
from tests.p2p.room.laps import laps_registered
from tests.p2p.room.wiring import SECRET
from tests.p2p.tables import NAMES, STARTED, identity
from tests.search.snapshots import Snapshots

PLAYERS = [identity(name) for name in NAMES[:3]]
TIMEOUT_SECONDS = 60
"""By which a program's clock jumps when its timers run out. It stands still otherwise."""


class Violation(Exception):
    """Something that must never happen, with the steps that lead to it."""


class Link(NamedTuple):
    """Programs are numbered from 0. The same two may have an old link that one has yet to lose."""

    host: int
    guest: int
    number: int


class Peer(NamedTuple):
    link: Link
    key: bytes
    is_local: bool = False


@cache
def peer_of(program, link):
    return Peer(link, PLAYERS[link.guest if program == link.host else link.host].key)


class Boot(NamedTuple):
    """How one run of a program starts."""

    program: int
    terms: Any
    is_host: bool
    run: int


@dataclass(eq=False, slots=True)
class State:
    """One state of one program, with all that its player and the checks can see of it."""

    number: int
    snapshot: Any
    boot: Boot
    disk: Disk
    screen: "Screen"
    logs: tuple
    has_timer: bool = False
    is_running: bool = True
    has_closed: bool = False
    """By itself, and not by a crash."""
    steps: dict = field(default_factory=dict)
    commands: Any = None
    """What its player may do, once the search has worked that out."""


class Step(NamedTuple):
    """What came of one input."""

    state: State
    sends: tuple = ()
    """Pairs of a link and the input that its far end will get."""
    hang_ups: tuple = ()


class OpenPrompt(NamedTuple):
    """A prompt without its table, which the log already determines."""

    number: int


@dataclass
class Screen:
    """What a run's outputs have left with its player and its driver."""

    timeouts: int = 0
    closed_logs: int = 0
    commands: int = 0
    room: Any = None
    status: out.MatchStatus = out.MatchStatus()  # noqa: RUF009 - it is a tuple
    prompt: Any = None
    question: int | None = None
    dialling: tuple | None = None


class _Run:
    """A live program."""

    def __init__(self, boot, disk, chance):
        self.boot, self.disk, self.screen = boot, disk.backup(), Screen()
        player = Participant(PLAYERS[boot.program], stays=True)
        chance.restart(boot.run, boot.program)
        if boot.is_host:
            self.room = HostRoom(player, boot.terms, SECRET)
        else:
            self.room = GuestRoom(player, None, SECRET)
        can_resume = self.disk.matches and self.disk.last.seed
        self.handle(self.disk.resume() if can_resume else Tick(), chance)

    def input_for(self, event):
        kind, *rest = event
        if kind == "timeout":
            self.screen.timeouts += 1
            return Tick()
        if kind == "answers":
            attempt, self.screen.question = self.screen.question, None
            return PlayersAccepted(attempt)
        if kind in ("does", "chooses"):
            self.screen.commands += kind == "chooses"
            if isinstance(rest[0], PlayMove) and kind == "does":  # a prompt is answered once
                self.screen.prompt = None
            return rest[0]
        peer = peer_of(self.boot.program, rest[0])
        if kind == "opens":
            self.screen.dialling = None
            return LinkOpened(peer)
        return Received(peer, _read(rest[1])) if kind == "gets" else LinkLost(peer)

    def handle(self, event, chance):
        """Gives what it sends, and the links on which it hangs up."""
        screen, disk, sends, hang_ups = self.screen, self.disk, [], []
        saved = len(disk.open.records) if disk.open else 0
        chance.restart(self.boot.run, self.boot.program, screen.closed_logs, saved)
        for output in disk.handle(self.room, event, STARTED + screen.timeouts * TIMEOUT_SECONDS):
            match output:
                case out.Send(peer, message):
                    sends.append((peer.link, message))
                case out.CutOff(_, str(fault)):
                    raise Violation(f"An honest program is cut off, since it {fault}.")
                case out.HangUp(peer) | out.CutOff(peer):
                    hang_ups.append(peer.link)
                case out.Dial(keys):
                    screen.dialling = keys
                case out.CheckPlayers(attempt):
                    screen.question = attempt
                case out.DropQuestion():
                    screen.question = None
                case out.ShowRoom(state, is_connected):
                    screen.room = state if is_connected else None
                case out.ShowStatus(status):
                    screen.status = status
                case out.ShowUpdate(update):
                    screen.prompt = update.prompt and OpenPrompt(update.prompt.number)
                case out.ShowMatch() | out.ShowEnd():
                    screen.status, screen.prompt = out.MatchStatus(), None
                    screen.closed_logs += isinstance(output, out.ShowEnd)
        self.room._context.outputs = []
        return sends, hang_ups


class Programs:
    """The states that have been met so far."""

    def __init__(self, chance):
        self._chance = chance
        self._snapshots = Snapshots()
        self._states, self._disks, self._sends = {}, {}, {}
        self.by_number = []

    def start(self, boot, disk):
        return self._keep(_Run(boot, disk, self._chance))

    def restart(self, state, is_host):
        if is_host not in state.steps:
            boot = state.boot._replace(is_host=is_host, run=state.boot.run + 1)
            state.steps[is_host] = self.start(boot, state.disk)
        return state.steps[is_host]

    def stop(self, state):
        """All that is left is its disk."""
        if None not in state.steps:
            key = self._snapshots.take([state.boot, state.disk.matches, state.has_closed])
            if key not in self._states:
                kept = state.boot, state.disk, Screen(), state.logs
                self._add(key, *kept, is_running=False, has_closed=state.has_closed)
            state.steps[None] = self._states[key]
        return state.steps[None]

    def step(self, state, event):
        if (step := state.steps.get(event)) is None:
            run = self._snapshots.restore(state.snapshot)
            sends, hang_ups = run.handle(run.input_for(event), self._chance)
            frames = tuple((link, ("gets", link, encode(message))) for link, message in sends)
            frames = self._sends.setdefault(frames, frames)
            step = state.steps[event] = Step(self._keep(run), frames, tuple(hang_ups))
        return step

    def _keep(self, run):
        room = run.room
        if (key := self._snapshots.take(run)) not in self._states:
            kept = self._snapshots.take([run.disk.owner, run.disk.matches])
            if kept not in self._disks:
                self._disks[kept] = run.disk, tuple(it.log for it in run.disk.matches.values())
            disk, logs = self._disks[kept]
            state = self._add(key, run.boot, disk, run.screen, logs, room.deadline is not None)
            state.is_running, state.has_closed = not room.is_closed, room.is_closed
        return self._states[key]

    def _add(self, snapshot, *fields, **flags):
        self._states[snapshot] = state = State(len(self.by_number), snapshot, *fields, **flags)
        self.by_number.append(state)
        return state


GOODBYE = encode(Goodbye())
_read = cache(read_message)


class Chance:
    """Stands in for `secrets`, so that the same inputs always give the same state."""

    def restart(self, run, *numbers):
        self._run, self._numbers, self._calls = run, numbers, count()

    def token_bytes(self, size):
        """Only a program's id, of 16 bytes, differs between runs."""
        return digest("chance", self._run * (size == 16), *self._numbers, next(self._calls))[:size]

    def randbelow(self, limit):
        return int.from_bytes(self.token_bytes(32)) % limit

    def remembering(self, function):
        """Its answers are kept, and what it draws changes no other draw."""
        answers = {}

        def remembered(*arguments):
            key = tuple(tuple(each) if isinstance(each, list) else each for each in arguments)
            if key not in answers:
                calls, self._calls = self._calls, count(2**32)
                answers[key] = function(*arguments)
                self._calls = calls
            return copy(answers[key])

        return remembered


_COSTLY = (
    *(is_signed, read_header, prove_key, verify_key),
    *(prove_shuffle, verify_shuffle, prove_switch, verify_switch),
)


@contextmanager
def repeatable_programs():
    """Proofs and signatures are real, but each is made or checked only once."""
    chance = Chance()
    with ExitStack() as stack:
        stack.enter_context(laps_registered())
        stack.enter_context(patch("secrets.token_bytes", chance.token_bytes))
        stack.enter_context(patch("secrets.randbelow", chance.randbelow))
        stack.enter_context(patch("secrets.SystemRandom", lambda: Random(0)))
        stack.enter_context(patch.object(Identity, "sign", cache(Identity.sign)))
        # A dial may be answered at any later time, so a pause before it adds no new order.
        stack.enter_context(patch("p2p.room.dialling._pauses", lambda: repeat(0)))
        modules = [module for name, module in sys.modules.items() if name.startswith("p2p.")]
        for function in _COSTLY:
            cached = chance.remembering(function)
            for module in modules:
                if vars(module).get(function.__name__) is function:
                    stack.enter_context(patch.object(module, function.__name__, cached))
        yield Programs(chance)
