"""The states of the whole table that a search has met, packed so that many millions fit."""

from array import array
from typing import NamedTuple

_BITS = 24
_MASK = 2**_BITS - 1


class World(NamedTuple):
    programs: tuple
    inboxes: tuple = ()
    """In order: for each end of a link, its program and link, and the inputs on their way."""


class Graph:
    """The worlds met so far, numbered in that order, and which lead to which."""

    def __init__(self, program_states):
        self._program_states = program_states
        self._packed, self._numbers = [], {}
        self._inboxes, self._inbox_numbers, self._parts = [], {}, {}
        self._onward, self._starts = array("i"), array("i", [0])
        self._can_end = bytearray()
        self.parents = array("i")

    def __len__(self):
        return len(self._packed)

    def __getitem__(self, number):
        packed, states = self._packed[number], self._program_states
        programs = [states[packed >> shift & _MASK] for shift in (2 * _BITS, _BITS, 0)]
        return World(tuple(programs), self._inboxes[packed >> 3 * _BITS])

    def add(self, world, parent):
        """Gives its number, whether or not it is new."""
        if (packed := self._inbox_numbers.get(world.inboxes)) is None:
            inboxes = tuple([self._parts.setdefault(each, each) for each in world.inboxes])
            packed = self._inbox_numbers[inboxes] = len(self._inboxes)
            self._inboxes.append(inboxes)
        assert len(self._program_states) <= _MASK
        for state in world.programs:
            packed = packed << _BITS | state.number
        if (number := self._numbers.setdefault(packed, len(self._packed))) == len(self._packed):
            self._packed.append(packed)
            self.parents.append(parent)
        return number

    def set_onward(self, numbers, is_end):
        """Record the worlds that will follow one sooner or later. Call it for each, in order."""
        self._onward.extend(numbers)
        self._starts.append(len(self._onward))
        self._can_end.append(is_end)

    def find_stuck(self, numbers):
        """One of these worlds from which no end can be reached. Earlier ones all can."""
        can_end, stuck, count = self._can_end, reversed(numbers), None
        while True:
            rest = array("i")
            for number in stuck:
                if can_end[number] or any(can_end[each] for each in self._after(number)):
                    can_end[number] = True
                else:
                    rest.append(number)
            if len(rest) == count:
                return min(rest, default=None)
            stuck, count = rest, len(rest)

    def _after(self, number):
        return self._onward[self._starts[number] : self._starts[number + 1]]
