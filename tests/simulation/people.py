"""A person: their machine, the commands that they run on it, and what their screen shows."""

from copy import copy
from functools import lru_cache, partial
from pathlib import Path

from msgspec.structs import replace
from twisted.internet.defer import CancelledError

from dealerless.failures import Failure
from dealerless.rooms import resume, start
from dealerless.rooms.player import Player
from dealerless.screens.base import Screen
from dealerless.store import unfinished
from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.host_settings import HostSettings
from p2p.advice import for_command_line
from p2p.errors import Cheated, NetError
from p2p.identity import Identity
from p2p.room.commands import AbandonMatch, Leave, PlayMove
from p2p.room.outputs import MatchStatus
from replays.audit import audit
from tests.simulation.disk import Drive, FakeDisk
from tests.simulation.network import FakeNetwork
from tests.simulation.world import Process


@lru_cache(maxsize=64)
def _paths(store, match):
    return store.log_path(match.hex()), store.secret_path(match.hex())


class FakeScreen(Screen):
    """The screen of one process. The monitor sees all that it shows."""

    def __init__(self, process):
        self.process = process
        self.invite = self.view = self.seating = self.update = self.prompt = None
        self.state = MatchStatus()
        self.is_playing = self.is_leaving = False
        self.notices = []
        self.events_told = 0
        self.last_news = process.seconds()
        self._post = None

    @property
    def person(self):
        return self.process.owner

    @property
    def match(self):
        return self.seating.agreement.match if self.is_playing else None

    @property
    def is_awaited(self):
        """At a free table there is always a prompt, and nobody need answer it."""
        return self.prompt and not self.seating.agreement.game.is_free

    def post(self, command):
        self._note(f"asks for {command}"[:200])
        if isinstance(command, AbandonMatch) and self.match:
            self.person.monitor.matches[self.match].abandoners.add(self.person)
        self.is_leaving |= isinstance(command, Leave)
        self._post(command)

    def answer(self, move):
        prompt, self.prompt = self.prompt, None
        self._post(PlayMove(prompt.number, move))

    def listening(self, invite, watch_invite, port):
        self.invite = invite

    def entered(self, post):
        self._post = post

    def room(self, view):
        self.view = view

    def notice(self, text):
        self.notices.append(for_command_line(text))
        self._note(f'reads "{self.notices[-1]}"')

    async def choose_hero(self, offer):
        return offer.new_name if offer.complaint.parts else next(iter(offer.saved), offer.new_name)

    def started(self, seating):
        if self.process.is_alive:
            self.seating, self.is_playing, self.state = seating, True, MatchStatus()
            self.update, self.events_told, self.last_news = None, 0, self.process.seconds()
            place = f"is seat {seating.seat} in" if seating.seat else "watches"
            self._note(f"{place} {seating.log.stem[:8]}, a match of {seating.agreement.game.title}")
            self.person.monitor.started(self)

    def show(self, update):
        if self.process.is_alive:
            self.person.monitor.shown(self, update)
            self.update, self.prompt = update, update.prompt
            self.events_told += len(update.events)
            self.last_news = self.process.seconds()
            if update.prompt:
                self.person.prompted(self, update.prompt)

    def status(self, status, text):
        if self.process.is_alive:
            self.state = status
            self._note(f'reads "{for_command_line(text)}"')

    def finished(self, referee):
        self._note(f"sees the end, at entry {referee.position}")
        self._put_match_away()

    def stopped(self, problem):
        self.notice(problem.advice)
        self.process.world.require(not isinstance(problem, Cheated), f"{problem}")
        self._put_match_away()

    def _put_match_away(self):
        self.is_playing, self.prompt, self.last_news = False, None, self.process.seconds()

    def _note(self, text):
        if self.process.is_alive:
            self.person.note(text)


class Person:
    """By itself it answers no prompt, and its program exits after one match."""

    def __init__(self, name, port, internet, monitor):
        self.name = name
        self.world = internet.world
        self.monitor = monitor
        self.me = Identity(self.world.chance.randbytes(32), name)
        self.settings = HostSettings(port, listen="127.0.0.1")
        self.drive = Drive(self)
        self.store = Store(Path(name), FakeDisk(self.drive))
        self.flags = {"stays": False}
        """More fields of `Player`."""
        self.is_replaced = False
        """This is the machine that someone has moved from."""
        self.screen = None
        self.prompted = lambda screen, prompt: None
        self._internet = internet

    @property
    def is_running(self):
        return self.screen is not None and self.screen.process.is_alive

    @property
    def is_playing(self):
        """Or watching."""
        return self.is_running and self.screen.is_playing

    def note(self, text):
        self.world.note(f"{self.name} {text}")

    def log_path(self, match):
        return _paths(self.store, match)[0]

    def log(self, match):
        return self.drive.files.get(self.log_path(match))

    def audit(self, match):
        return audit(self.log(match))

    def has_resume_state(self, match):
        return all(path in self.drive.files for path in _paths(self.store, match))

    def play(self, game, setup):
        return self._run("play", lambda player: start.play(player, game, setup, "greedy"))

    def host(self, game, setup, clock=None, bots=0):
        settings, bots = self.settings, ["greedy"] * bots
        return self._run("host", lambda it: start.host(it, game, setup, settings, clock, bots))

    def host_in_second_window(self, game, setup):
        settings, first = replace(self.settings, port=self.settings.port + 50), self.screen
        command = partial(start.host, game=game, setup=setup, settings=settings)
        second, self.screen = self._run("host", command, hero=None), first
        return second

    def join(self, invite):
        return self._run("join", lambda player: start.join(player, invite))

    def watch(self, invite):
        return self._run("watch", lambda player: start.join(player, invite, only_to_watch=True))

    def resume(self, match, join=None, take_over=False):
        place = {"port": self.settings.port, "listen": self.settings.listen} if take_over else {}
        route, path = resume.ResumeRoute(join, take_over, place), self.log_path(match)
        flags = " --join" * bool(join) + " --host" * take_over
        return self._run(f"resume{flags}", lambda player: resume.resume(player, path, route))

    def abandon(self, match):
        async def command(player):
            player.screen.notice(unfinished.abandon(player.store, self.me, self.log_path(match)))

        self.monitor.matches[match].abandoners.add(self)
        return self._run("resume --abandon", command)

    def crash(self, power_lost=False):
        self.note("loses power" if power_lost else "is killed")
        self.screen.process.die(power_lost)

    def change_machine(self):
        """Restore a fresh backup on a machine at another address. Gives the old, still running."""
        self.note("restores a backup on another machine")
        old = copy(self)
        old.name, old.prompted = f"{self.name}'s old machine", lambda screen, prompt: None
        old.is_replaced = True
        old.drive.owner = old.screen.process.owner = old
        self.drive, self.screen = Drive(self), None
        self.drive.files, self.drive.times = dict(old.drive.files), dict(old.drive.times)
        self.store = Store(old.store.home, FakeDisk(self.drive))
        self.settings = replace(self.settings, port=self.settings.port + 100)
        self.monitor.moved(self, old)
        return old

    def _run(self, typed, command, **flags):
        """A second screen at once is given to the caller, and does not replace the first."""
        self.note(f"runs {typed}")
        process = Process(self.world, self)
        screen = FakeScreen(process)
        if not self.is_running:
            self.screen = screen
        store = Store(self.store.home, FakeDisk(self.drive, process))
        network = FakeNetwork(self._internet, process)
        player = Player(process, network, store, self.me, screen, **self.flags | flags)
        process.start(command(player), lambda failure: process.owner._exited(failure))
        return screen

    def _exited(self, failure):
        self.note(f"exits: {failure.type.__name__}: {failure.value}" if failure else "exits")
        if failure and (
            failure.check(Cheated)
            or not failure.check(Failure, NetError, StoreError, CancelledError)
        ):
            self.world.require(False, f"{self.name}'s program failed:\n{failure.getTraceback()}")
