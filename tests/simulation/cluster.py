"""Some people, their machines and the network between them."""

from contextlib import contextmanager

from engine.registry import find_game
from tests.simulation import final_checks
from tests.simulation.monitor import Monitor
from tests.simulation.network import Internet
from tests.simulation.people import Person
from tests.simulation.world import World

NAMES = ["One", "Two", "Three", "Four", "Five", "Six", "Watcher"]


class Cluster:
    def __init__(self, world, people):
        self.world = world
        self.internet = Internet(world)
        self.monitor = Monitor(self.internet)
        self.people = [self.newcomer(number) for number in range(people)]

    def newcomer(self, number):
        return Person(NAMES[number], 7001 + number, self.internet, self.monitor)

    @property
    def match(self):
        """The latest that anyone has saved."""
        return next(reversed(self.monitor.matches), None)

    def run_final_checks(self, gone=()):
        """Raises `Violation`. Those who are gone never got to free their heroes."""
        histories = [each for each in self.monitor.matches.values() if each.copies]
        require = self.world.require
        for history in histories:
            final_checks.check_agreement(history, gone, require)
            self.world.run(0)
            final_checks.check_resignations(history, gone, require)
            final_checks.check_cards(history, require)
        for person in self.people:
            if person not in gone:
                final_checks.check_heroes(person, histories, require)
        self.world.run(0)


class ScriptedCluster(Cluster):
    """For a test that says itself what happens, in one game."""

    def __init__(self, world, game, seats, options, people):
        super().__init__(world, people or seats)
        self.game = find_game(game)
        self.setup = self.game.set_up(seats, options)

    def stay_between_matches(self):
        """Everyone's program stays in the room, with a hero of their own name."""
        for each in self.people:
            each.flags = {"hero": each.name, "stays": True}

    def sit_down(self, clock=None, bots=0):
        host, *guests = self.people
        screen = host.host(self.game, self.setup, clock, bots)
        assert self.world.run(1, lambda: screen.invite)
        for guest in guests:
            guest.join(screen.invite)
            self.world.run(0.5)

    @property
    def mover(self):
        return next((each for each in self.people if each.is_playing and each.screen.prompt), None)

    def move(self, person):
        person.screen.answer(self.game.greedy(person.screen.prompt))

    def play(self, until=lambda: False, seconds=60):
        """Make sensible moves, until the condition holds or nobody is prompted for so long."""
        while self.world.run(seconds, lambda: self.mover or until()) and not until():
            self.move(self.mover)


@contextmanager
def cluster_for(game, seats=2, seed=0, people=None, **options):
    with World(seed).running() as world:
        yield ScriptedCluster(world, game, seats, options, people)
