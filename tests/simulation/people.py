"""A person: their machine, the commands that they run on it, and what their screen shows."""

from functools import lru_cache
from pathlib import Path

from p2p.net.session import Choice
from twisted.internet.defer import CancelledError

from dealerless.failures import Cheated, Failure
from dealerless.rooms import resume, start, watch
from dealerless.rooms.player import Player
from dealerless.screens.base import Screen
from dealerless.store import unfinished
from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.host_settings import HostSettings
from p2p.errors import NetError
from p2p.identity import Identity
from replays.audit import audit
from tests.simulation.disk import Drive, FakeDisk
from tests.simulation.network import FakeNetwork
from tests.simulation.world import Process

audited = lru_cache(maxsize=32)(audit)


@lru_cache(maxsize=64)
def _paths(store, match):
    log = store.log_path(match.hex())
    return log, store.resume_state_path(log)


class Window(Screen):
    """The screen of one process. The witness sees all that it shows."""

    def __init__(self, person, process):
        self.person = person
        self.process = process
        self.invite = self.seating = self.update = self.prompt = None
        self.state = MatchStatus()
        self.is_playing = False
        self.notices = []
        self.events_told = 0
        self.last_news = process.seconds()

    @property
    def match(self):
        return self.seating.agreement.match if self.is_playing else None

    def post(self, wish):
        self._note(f"wishes {wish}")
        self.seating.post(wish)

    def answer(self, move):
        prompt, self.prompt = self.prompt, None
        self.seating.post(Choice(prompt.number, move))

    def listening(self, invite, watch_invite, port):
        self.invite = invite

    def notice(self, text):
        self.notices.append(text)
        self._note(f'reads "{text}"')

    def started(self, seating):
        self.seating, self.is_playing, self.state, self.events_told = (
            seating,
            True,
            MatchStatus(),
            0,
        )
        self.update, self.last_news = None, self.process.seconds()
        self._note(f"is seat {seating.seat} in {seating.log.stem[:8]}")
        if self.process.is_alive:
            self.person.witness.started(self)

    def show(self, update):
        if self.process.is_alive:
            self.person.witness.shown(self, update)
            self.update, self.prompt = update, update.prompt
            self.events_told += len(update.events)
            self.last_news = self.process.seconds()
            if update.prompt:
                self.person.prompted(self, update.prompt)

    def status(self, status, text):
        if self.process.is_alive:
            self.state = status
            self._note(f'reads "{text}"')

    def finished(self, referee):
        if self.process.is_alive:
            self.is_playing, self.prompt = False, None
            self._note(f"sees the end, at entry {referee.position}")

    def offer_sequel(self, sequels):
        return self.process.is_alive and self.person.offered_sequel(self, sequels)

    def _note(self, text):
        if self.process.is_alive:
            self.person.note(text)


class Person:
    """By itself it answers no prompt, and wants no sequel."""

    def __init__(self, name, port, internet, witness):
        self.name = name
        self.world = internet.world
        self.witness = witness
        self.me = Identity(self.world.chance.randbytes(32), name)
        self.door = HostSettings(port, listen="127.0.0.1")
        self.drive = Drive(lambda path, data: witness.wrote(self, path, data))
        self.store = Store(Path(name), FakeDisk(self.drive))
        self.flags = {}
        """More fields of `Player`."""
        self.window = None
        self.prompted = lambda window, prompt: None
        self.offered_sequel = lambda window, sequels: False
        self._internet = internet

    @property
    def is_running(self):
        return self.window is not None and self.window.process.is_alive

    @property
    def is_playing(self):
        return self.is_running and self.window.is_playing

    def note(self, text):
        self.world.note(f"{self.name} {text}")

    def log_path(self, match):
        return _paths(self.store, match)[0]

    def log(self, match):
        return self.drive.files.get(self.log_path(match))

    def audit(self, match):
        return audited(self.log(match))

    def has_resume_state(self, match):
        return all(path in self.drive.files for path in _paths(self.store, match))

    def play(self, game, setup):
        return self._run("play", lambda player: start.play(player, game, setup, "greedy"))

    def host(self, game, setup, clock=None):
        return self._run("host", lambda player: start.host(player, game, setup, self.door, clock))

    def join(self, invite):
        return self._run("join", lambda player: start.join(player, invite))

    def watch(self, invite):
        return self._run("watch", lambda player: watch.watch(player, invite))

    def resume(self, match, join=None, take_over=False):
        door = {"port": self.door.port, "listen": self.door.listen} if take_over else {}
        way, path = resume.Way(join, take_over, door), self.log_path(match)
        flags = " --join" * bool(join) + " --host" * take_over
        return self._run(f"resume{flags}", lambda player: resume.resume(player, path, way))

    def abandon(self, match):
        async def command(player):
            player.screen.notice(unfinished.abandon(player.store, self.me, self.log_path(match)))

        return self._run("resume --abandon", command)

    def crash(self, power_lost=False):
        self.note("loses power" if power_lost else "is killed")
        self.window.process.die(power_lost)

    def _run(self, typed, command):
        """A second window at once is given to the caller, and does not replace the first."""
        self.note(f"runs {typed}")
        process = Process(self.world, self.name)
        window = Window(self, process)
        if not self.is_running:
            self.window = window
        store = Store(self.store.home, FakeDisk(self.drive, process))
        network = FakeNetwork(self._internet, process)
        player = Player(process, network, store, self.me, window, **self.flags)
        process.start(command(player), self._exited)
        return window

    def _exited(self, failure):
        self.note(f"exits: {failure.value!r}" if failure else "exits")
        if failure and (
            failure.check(Cheated)
            or not failure.check(Failure, NetError, StoreError, CancelledError)
        ):
            self.world.require(False, f"{self.name}'s program failed:\n{failure.getTraceback()}")
