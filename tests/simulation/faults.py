"""What goes wrong. Each fault strikes at a write or at a frame, never merely at a time."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import partial

from p2p.match.entries import Entry, Removal
from p2p.room.commands import ResignMatch
from p2p.room.messages import Append, CaughtUp, Have, Ping, Probe, Resign, Vote, read_message
from p2p.room.sync import LEASE_SECONDS
from p2p.wire import decode
from tests.simulation.old_machine import OldMachine

FAULTS_PER_MATCH = 5
_REPEATABLE = Append | Resign | Have | CaughtUp | Vote


class Faults:
    """Each kind is a method, which says whether it could strike just then."""

    def __init__(self, friends):
        self._friends = friends
        self._internet = friends.internet
        self._world = world = friends.world
        self._chance = world.chance
        self._people = friends.everyone
        self._backups = {}
        self._movers = set()
        self.old_machines = []
        self.last_struck_at = 0
        self._frame = self._message = None
        self._is_paused = False
        self._countdown = self._chance.randrange(12 * len(self._people))
        self.struck = defaultdict(Counter)
        """By the number of the match that was being played or arranged."""
        world.before_write = self._at_write
        world.before_frame = self._at_frame

    @property
    def is_hurried(self):
        """At their usual pace, people would not be playing again within an old machine's lease."""
        return any(self._world.now - each.left_at < LEASE_SECONDS for each in self.old_machines)

    @contextmanager
    def paused(self):
        self._is_paused = True
        yield
        self._is_paused = False

    def soon(self):
        """For moments that are too brief to be hit often by chance."""
        if self._chance.random() < 0.5:
            self._countdown = self._chance.randrange(4 * len(self._people))

    def moves_machine(self, screen):
        """Says whether this open prompt is left for good, as its player goes to another machine."""
        person, seats = screen.person, screen.seating.agreement.header.seats
        programs = {
            it.program for n, it in enumerate(seats, 1) if n not in screen.update.table.gone
        }
        # With only its own bots to play against, a host has nobody to tell it of a second machine.
        if person not in self._movers or (screen.seating.is_host and programs == {person.me.key}):
            return False
        self._movers.remove(person)
        self._tally("two machines", person)
        self._backups.pop(person, None)
        self.old_machines.append(machine := OldMachine(self._friends, self, person))
        machine.done.addCallback(lambda _: self.old_machines.remove(machine))
        machine.done.addErrback(lambda error: self._world.require(False, error.getTraceback()))
        return True

    def put_to_sleep(self, person, seconds):
        """What is sent to it meanwhile may wait for it, or may be lost with the link."""
        person.screen.process.sleep(seconds)
        if self._chance.random() < 0.5:
            for connection in self._internet.connections(person):
                connection.cut(noticed=False)

    def _at_write(self, process):
        person = process.owner
        is_seated = person.is_playing and person.has_resume_state(person.screen.match)
        if is_seated and self._chance.random() < 0.2:
            self._backups[person] = (person.screen.match, dict(person.drive.files))
        self._frame = self._message = None
        self._count(person)

    def _at_frame(self, transport, frame):
        if not isinstance(message := read_message(frame[4:]), Ping | Probe):
            self._frame = (transport, frame) if isinstance(message, _REPEATABLE) else None
            self._message = message
            self._count(transport.process.owner)

    def _count(self, person):
        self._countdown -= 1
        is_aimed = "lost removal" in self._friends.plan.faults and self._is_removal(person)
        is_aimed = is_aimed and self._chance.random() < 0.4  # it is too rare to be hit by chance
        if (
            (self._countdown > 0 and not is_aimed)
            or person not in self._people
            or not person.is_running
        ):
            return
        if person.screen.process.is_asleep or self._is_paused:
            return
        struck = self.struck[self._friends.match_number]
        kind = "lost removal" if is_aimed else self._chance.choice(self._friends.plan.faults)
        strike = getattr(self, f"_{kind.replace(' ', '_').replace('-', '_')}")
        if struck.total() < FAULTS_PER_MATCH and strike(person):
            self._tally(kind, person)
            self.last_struck_at = self._world.now
            self._countdown = self._chance.randrange(
                self._chance.choice([4, 12, 40]) * len(self._people)
            )

    def _tally(self, kind, person):
        self._world.note(f"FAULT: {kind}, at {person.name}")
        self.struck[self._friends.match_number][kind] += 1

    def _later(self, longest, action):
        self._world.clock.callLater(self._chance.uniform(0, longest), action)

    def _kill(self, person, power_lost=False):
        person.crash(power_lost)
        self._friends.rest(person, self._chance.choice([1, 5, 30]))
        return True

    def _power_cut(self, person):
        return self._kill(person, power_lost=True)

    def _all_crash(self, person):
        for each in self._people:
            if each.is_running:
                self._kill(each, self._chance.random() < 0.5)
        return True

    def _ctrl_c(self, person):
        person.screen.process.callLater(0, person.screen.process.interrupt)
        return True

    def _full_disk(self, person):
        person.drive.is_full = True
        self._later(15, partial(setattr, person.drive, "is_full", False))
        return True

    def _second_start(self, person):
        screen, match = person.screen, person.screen.match

        def start():
            is_open = screen.match == match and not (screen.update.table.over or screen.is_leaving)
            if screen is person.screen and is_open and person.has_resume_state(match):
                files = dict(person.drive.files)
                second = person.resume(match).process
                second.finish_threads()
                self._world.require(files == person.drive.files, "A second start wrote a file.")
                self._world.clock.callLater(0.1, check, second)

        def check(second):
            is_refused = "another window" in str(second.error)
            self._world.require(is_refused, f"{person.name} opened one match twice.")

        return match and screen.update and screen.process.callLater(0, start)

    def _resignation(self, person):
        def resign():
            self.soon()
            screen.post(ResignMatch())

        screen = person.screen
        return screen.is_playing and screen.seating.seat and screen.process.callLater(0, resign)

    def _sleep(self, person):
        seconds = self._chance.uniform(1, self._chance.choice([8, 30, 120]))
        self.put_to_sleep(person, seconds)
        self._friends.rest(person, seconds, at_least=seconds)
        return True

    def _two_machines(self, person):
        """It strikes at the person's next prompt, and is counted then."""
        if not self.old_machines:
            self._movers = {person}
        return False

    def _connection(self, person):
        connections = self._internet.connections(person)
        return connections and self._chance.choice(connections)

    def _cut(self, person, noticed=True):
        if connection := self._connection(person):
            connection.cut(noticed)
        return connection

    def _silent_cut(self, person):
        return self._cut(person, noticed=False)

    def _outage(self, person):
        self._internet.disconnect(person)
        self._later(60, lambda: self._internet.offline.discard(person))
        return True

    def _own_entry(self, person):
        if isinstance(self._message, Append) and person.is_playing:
            entry = decode(self._message.entries[0].body, Entry)
            return entry if entry.seat == (person.screen.seating.seat or 0) else None
        return None

    def _is_removal(self, person):
        return (entry := self._own_entry(person)) and isinstance(entry.steps[0], Removal)

    def _lost_entry(self, person):
        """An outage that begins just as a seat sends its own entry."""
        if is_struck := self._own_entry(person) and self._outage(person):
            for connection in self._internet.connections(person):
                connection.cut(noticed=self._chance.random() < 0.7)
        return is_struck

    def _lost_removal(self, person):
        """A host loses power as it sends a removal, and someone else takes over."""
        others = (
            [each for each in self._friends.holders(person.screen.match) if each is not person]
            if self._is_removal(person)
            else []
        )
        if others:
            self._friends.hand_over(person.screen.match, self._chance.choice(others))
            self._friends.rest(person, 90)
        return others and self._power_cut(person)

    def _delay(self, person):
        if connection := self._connection(person):
            connection.hold_up(self._chance.uniform(1, 25))
        return connection

    def _duplicate(self, person):
        """TLS allows none, but a message may be sent again after a break."""
        if self._frame:
            transport, frame = self._frame
            self._later(self._chance.choice([0, 3]), lambda: transport.transmit(frame))
        return self._frame

    def _old_backup(self, person):
        match, files = self._backups.get(person, (None, None))
        if not match or match != person.screen.match:
            return False
        signers = self._friends.histories[match].agreement.signers.values()
        if any(each.log(match) and each.me.key not in signers for each in self._people):
            return False  # a latecomer watches, and may hold entries that no seat still has

        def restore():
            person.drive.files = dict(files)
            self._friends.monitor.restored(person, match)

        person.crash(power_lost=True)
        self._friends.rest(person, 5, at_least=1)
        self._friends.restored.add((person, match))
        self._world.clock.callLater(0.5, restore)
        return True

    def _new_host(self, person):
        match = person.screen.match
        return match and person.has_resume_state(match) and self._friends.hand_over(match, person)

    def _desertion(self, person):
        if not person.is_playing or person not in self._friends.people:
            return False
        person.crash(power_lost=self._chance.random() < 0.5)
        self._friends.deserters.add(person)
        return True

    def _stall(self, person):
        self._friends.rest(person, 90, at_least=35)
        return True
