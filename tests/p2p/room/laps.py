"""A tiny game for any number of seats, so that a test of a room spends its time on the room."""

from contextlib import contextmanager

from engine.game import Game
from engine.moves import Move
from engine.needs import Choose, Roll
from engine.options import Option
from engine.registry import ALL_VERSIONS
from engine.table import Event, Table

LEFT, RIGHT = Move("left"), Move("right")


class LapsTable(Table, kw_only=True):
    playing: tuple[int, ...]
    moves: int
    dice: bool


class Changed(Event, frozen=True):
    fields: dict

    def apply(self, table):
        for name, value in self.fields.items():
            setattr(table, name, value)


class Laps(Game):
    """Each seat in turn goes left or right, and a die is rolled. The last to move wins."""

    name, title, designer, version, seats = "laps", "Laps", "Traditional", 1, range(2, 9)
    options = (
        Option("moves", 24, range(1, 100), "In the whole match"),
        Option("dice", True, (False, True), "Whether a die is rolled after each"),
    )

    def check_cards(self, cards):
        """Any text will do."""

    def new_table(self, setup):
        first, seats = setup.first or 1, tuple(range(1, setup.seats + 1))
        return LapsTable(first=first, turn=first, playing=seats, **setup.options)

    def next_action(self, table):
        seat = table.turn
        yield Choose(seat, "act")
        if table.dice:
            yield Roll(6)
        table.record(Changed({"turns": table.turns + 1, "turn": _after(seat, table.playing)}))
        if table.turns == table.moves:
            table.record(Changed({"over": True, "winners": (seat,)}))

    def resign(self, table, seat):
        rest = tuple(each for each in table.playing if each != seat)
        if len(rest) == 1:
            table.record(Changed({"over": True, "winners": rest}))
        else:
            turn = _after(seat, rest) if table.turn == seat else table.turn
            table.record(Changed({"playing": rest, "gone": (*table.gone, seat), "turn": turn}))

    def objection(self, table, need, move):
        return None if move in (LEFT, RIGHT) else "You can only go left or right."

    def moves(self, table, need, hand):
        return [LEFT, RIGHT]

    def parse(self, text, prompt):
        return Move(text)

    def spell(self, move):
        return move.verb

    def narrate(self, event, names, known):
        return None

    def view(self, table, known, seats):
        return {}

    def summary(self, table):
        return table.turn, table.turns, table.playing, table.over, table.winners

    def greedy(self, prompt):
        return LEFT


def _after(seat, seats):
    return next((each for each in seats if each > seat), seats[0])


@contextmanager
def laps_registered():
    ALL_VERSIONS.append(game := Laps())
    try:
        yield
    finally:
        ALL_VERSIONS.remove(game)
