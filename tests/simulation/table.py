"""Some people, their machines and the network between them."""

from contextlib import contextmanager

from engine.registry import find_game
from tests.simulation import final_checks
from tests.simulation.network import Internet
from tests.simulation.people import Person
from tests.simulation.witness import Witness
from tests.simulation.world import World

NAMES = ["One", "Two", "Three", "Four", "Five", "Six", "Watcher"]


class Table:
    def __init__(self, world, game, seats, options, people=None):
        self.world = world
        self.game = find_game(game)
        self.setup = self.game.set_up(seats, options)
        self.internet = Internet(world)
        self.witness = Witness(self.internet)
        self.people = [self.newcomer(number) for number in range(people or seats)]

    def newcomer(self, number):
        return Person(NAMES[number], 7001 + number, self.internet, self.witness)

    @property
    def match(self):
        """The latest that anyone has saved."""
        return next(reversed(self.witness.matches), None)

    def sit_down(self, clock=None):
        host, *guests = self.people
        window = host.host(self.game, self.setup, clock)
        assert self.world.run(1, lambda: window.invite)
        for guest in guests:
            guest.join(window.invite)
            self.world.run(0.2)

    @property
    def mover(self):
        return next((each for each in self.people if each.is_playing and each.window.prompt), None)

    def play(self, until=lambda: False, seconds=60):
        """Make sensible moves, until the condition holds or nobody is prompted for so long."""
        while self.world.run(seconds, lambda: self.mover or until()) and not until():
            window = self.mover.window
            window.answer(self.game.greedy(window.prompt))

    def run_final_checks(self, gone=()):
        """Raises `Violation`. Those who are gone never got to free their heroes."""
        histories = [each for each in self.witness.matches.values() if each.copies]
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


@contextmanager
def table_for(game, seats=2, seed=0, people=None, **options):
    with World(seed).running() as world:
        yield Table(world, game, seats, options, people)
