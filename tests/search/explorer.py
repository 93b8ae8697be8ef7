"""Tries every order of events among three programs. See docs/figures.md.

One program's events commute with another's. So while a guest has a message waiting, only that
guest's events are tried, which leaves out no outcome (Godefroid's persistent sets, 1996).
"""

from enum import Enum, auto
from typing import NamedTuple

from p2p.room.messages import read_message
from tests.p2p.room.disk import Disk
from tests.p2p.tables import NAMES
from tests.search.checks import check_agreement
from tests.search.graph import Graph, World
from tests.search.programs import GOODBYE, PLAYERS, Boot, Link, Violation

MAX_STATES = 30_000_000
MAX_RUNS = 5
MAX_TIMEOUTS = 5
"""Of one program. A table that needs more to finish counts as stuck."""


class Kind(Enum):
    NEEDED = auto()
    """It will happen sooner or later."""
    CHOSEN = auto()
    """A player may do it, and nobody may count on that."""
    LAST_RESORT = auto()
    """It happens only when nothing that is needed can."""
    FAULT = auto()


class Result(NamedTuple):
    states: int
    program_states: int
    steps: int
    endings: frozenset
    """The distinct sets of logs with which the table can come to rest."""


class Explorer:
    def __init__(self, programs, scenario, faults, reduces=True):
        self._programs = programs
        self._scenario = scenario
        self._most_faults = faults
        self._reduces = reduces
        self._graph = Graph(programs.by_number)
        self._endings, self._steps = set(), 0

    def search(self):
        """Raises `Violation`. Each state is met once, with the fewest faults that lead to it."""
        graph, layer = self._graph, range(0)
        graph.add(self._first_world(), 0)
        for _ in range(self._most_faults + 1):
            for number in layer:
                self._expand(number, by_faults=True)
            number = layer.stop
            while number < len(graph):
                if number == MAX_STATES:
                    problem = f"There are more than {number:,} states. This is the last:"
                    raise Violation(self._story(problem, len(graph) - 1))
                graph.set_onward(*self._expand(number, by_faults=False))
                number += 1
            layer = range(layer.stop, number)
            if (stuck := graph.find_stuck(layer)) is not None:
                raise Violation(self._story("The table is stuck.", stuck))
        program_states = len(self._programs.by_number)
        return Result(len(graph), program_states, self._steps, frozenset(self._endings))

    def _expand(self, number, by_faults):
        """Gives the states that will follow sooner or later, and whether this is an end."""
        world, onward = self._graph[number], []
        logs = tuple([each.logs for each in world.programs])
        try:
            check_agreement(logs)
            events, is_end = self._next_events(world)
            for kind, make, *arguments in events:
                if (kind is Kind.FAULT) == by_faults:
                    self._steps += 1
                    reached = self._graph.add(make(world, *arguments), number)
                    onward += [reached] * (kind is Kind.NEEDED or kind is Kind.LAST_RESORT)
        except Exception as error:
            raise Violation(self._story(f"{error!s}", number)) from error
        if is_end:
            self._endings.add(logs)
        elif not (onward or by_faults):
            raise Violation(self._story("The table is stuck.", number))
        return onward, is_end

    def _first_world(self):
        """The scenario's opening is played in one order, with no faults."""
        terms = self._scenario.terms()
        boots = [Boot(n, terms, n == 0, 0) for n in range(len(PLAYERS))]
        world = World(tuple(map(self._programs.start, boots, (Disk(me.key) for me in PLAYERS))))
        while not self._scenario.has_begun(world):
            events = (each for n in range(len(PLAYERS)) for each in self._events(world, n))
            needed = [each[1:] for each in events if each[0] is Kind.NEEDED]
            make, *arguments = min(needed, key=lambda each: "PlayMove" in repr(each[2]))
            world = make(world, *arguments)
        return world

    def _next_events(self, world):
        """What can happen next, and whether the table has come to rest with all settled."""
        busy = (n for (n, link), inbox in world.inboxes if inbox and n == link.guest)
        guest = next(busy, None) if self._reduces else None
        movers = range(len(PLAYERS)) if guest is None else [guest]
        events = [each for n in movers for each in self._events(world, n)]
        is_quiet = not any(each[0] is Kind.NEEDED for each in events)
        is_end = is_quiet and self._scenario.is_settled(world)
        barred = [Kind.LAST_RESORT] * (is_end or not is_quiet) + [Kind.FAULT] * is_end
        return [each for each in events if each[0] not in barred], is_end

    def _events(self, world, n):
        state = world.programs[n]
        for kind, is_host in self._scenario.restarts(world, n):
            if state.boot.run < MAX_RUNS:
                yield kind, self._restarts, n, is_host
        if not state.is_running:
            return
        if state.commands is None:
            state.commands = list(self._scenario.commands(state))
        inputs = list(state.commands)
        for (owner, link), inbox in world.inboxes:
            if owner == n:
                inputs += [(Kind.NEEDED, inbox[0])] if inbox else []
                if not inbox or inbox[-1][0] not in ("loses", "is cut from"):
                    yield Kind.FAULT, self._takes, n, ("is cut from", link)
                elif inbox[-1][0] == "is cut from" and len(inbox) > 1:
                    yield Kind.CHOSEN, self._takes, n, inbox[-1]  # the rest never arrives
        for kind, event in inputs:
            yield kind, self._takes, n, event
            if kind is Kind.NEEDED and self._programs.step(state, event).state.logs != state.logs:
                yield self._scenario.kind_of_death(state), self._saves_and_dies, n, event
        if state.has_timer and state.screen.timeouts < MAX_TIMEOUTS:
            waits = [each.screen.timeouts for each in world.programs if each.has_timer]
            if state.screen.timeouts == min(waits):  # at a quiet table, time passes for all alike
                yield Kind.LAST_RESORT, self._takes, n, ("timeout",)
            yield Kind.FAULT, self._takes, n, ("timeout",)
        yield self._scenario.kind_of_death(state), self._dies, n
        if (keys := state.screen.dialling) is not None and not self._links(world, n):
            for host, other in enumerate(world.programs):
                is_wanted = not keys or PLAYERS[host].key in keys
                if other.is_running and other.boot.is_host and is_wanted:
                    yield Kind.NEEDED, self._reaches, n, host

    def _links(self, world, n):
        return [link for (owner, link), _ in world.inboxes if owner == n]

    def _takes(self, world, n, event):
        step = self._programs.step(world.programs[n], _as_input(event))
        inboxes = dict(world.inboxes)
        if event[0] in ("loses", "is cut from"):
            del inboxes[n, event[1]]
            _post(inboxes, n, event[1], event)
        elif event[0] in ("opens", "gets"):
            inboxes[n, event[1]] = inboxes[n, event[1]][1:]
        for link, message in step.sends:
            _post(inboxes, n, link, message)
        for link in step.hang_ups:
            _post(inboxes, n, link, ("loses", link))
            if (n, link) in inboxes:
                inboxes[n, link] = (("loses", link),)
        if step.state.is_running:
            return _changed(world, n, step.state, inboxes)
        for link in self._links(world, n):
            _post(inboxes, n, link, ("gets", link, GOODBYE))
        return self._dies(_changed(world, n, step.state, inboxes), n)

    def _dies(self, world, n, state=None):
        inboxes = dict(world.inboxes)
        for link in self._links(world, n):
            del inboxes[n, link]
            _post(inboxes, n, link, ("loses", link))
        return _changed(world, n, self._programs.stop(state or world.programs[n]), inboxes)

    def _saves_and_dies(self, world, n, event):
        return self._dies(world, n, self._programs.step(world.programs[n], _as_input(event)).state)

    def _restarts(self, world, n, is_host):
        world = self._dies(world, n)
        state = self._programs.restart(world.programs[n], is_host)
        state = state if state.is_running else self._programs.stop(state)
        return _changed(world, n, state, dict(world.inboxes))

    def _reaches(self, world, guest, host):
        inboxes = dict(world.inboxes)
        links = (Link(host, guest, number) for number in range(len(inboxes) + 1))
        link = next(each for each in links if (host, each) not in inboxes)
        inboxes[host, link] = inboxes[guest, link] = (("opens", link),)
        world = world._replace(inboxes=tuple(inboxes.items()))
        return self._takes(self._takes(world, host, ("opens", link)), guest, ("opens", link))

    def _story(self, problem, number):
        graph, lines = self._graph, []
        while number:
            before, after = graph[graph.parents[number]], graph[number]
            events, _ = self._next_events(before)
            kind, *event = next(it for it in events if it[1](before, *it[2:]) == after)
            lines.append(_describe(*event) + " (a fault)" * (kind is Kind.FAULT))
            number = graph.parents[number]
        return "\n  ".join([problem, *reversed(lines)])


def _as_input(event):
    return ("loses", event[1]) if event[0] == "is cut from" else event


def _post(inboxes, sender, link, event):
    end = link.guest if sender == link.host else link.host, link
    inbox = inboxes.get(end)
    if inbox is not None and not (inbox and inbox[-1][0] in ("loses", "is cut from")):
        inboxes[end] = (*inbox, event)


def _changed(world, n, state, inboxes):
    programs = (*world.programs[:n], state, *world.programs[n + 1 :])
    return World(programs, tuple(sorted(inboxes.items())))


def _describe(make, n, detail=None):
    deed = make.__name__.strip("_").replace("_", " ")
    match detail:
        case ("gets", link, frame):
            sender = NAMES[link.guest if n == link.host else link.host]
            detail = f"gets {type(read_message(frame)).__name__} from {sender}"
        case (verb, Link(host, guest)):
            detail = f"{verb} {NAMES[guest if n == host else host]}"
        case tuple():
            detail = " ".join(map(str, detail))
        case bool():
            detail = "as host" if detail else "as a guest"
        case int():
            detail = NAMES[detail]
    return " ".join(filter(None, [NAMES[n], deed != "takes" and deed, detail]))
