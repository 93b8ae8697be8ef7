"""What goes wrong. Each fault strikes at a write or at a frame, never merely at a time."""

from collections import Counter, defaultdict

from p2p.room.messages import Append, CaughtUp, Have, Ping, Presence, Resign, Vote, read_message

FAULTS_PER_MATCH = 5
_REPEATABLE = Append | Resign | Have | CaughtUp | Presence | Vote


class Faults:
    """Each kind is a method, which says whether it could strike just then."""

    def __init__(self, evening):
        self._evening = evening
        self._table = evening.table
        self._world = world = evening.world
        self._chance = world.chance
        self._people = {person.name: person for person in evening.everyone}
        self._backups = {}
        self._frame = None
        self._countdown = self._chance.randrange(12 * len(self._people))
        self.struck = defaultdict(Counter)
        """By the number of the match that was being played or arranged."""
        world.before_write = self._at_write
        world.before_frame = self._at_frame

    def soon(self):
        """For moments that are too brief to be hit often by chance."""
        if self._chance.random() < 0.5:
            self._countdown = self._chance.randrange(4 * len(self._people))

    def _at_write(self, process):
        person = self._people[process.name]
        is_seated = person.is_playing and person.has_resume_state(person.window.match)
        if is_seated and self._chance.random() < 0.2:
            self._backups[person] = (person.window.match, dict(person.drive.files))
        self._frame = None
        self._count(person)

    def _at_frame(self, transport, frame):
        if not isinstance(message := read_message(frame[4:]), Ping):
            self._frame = (transport, frame) if isinstance(message, _REPEATABLE) else None
            self._count(self._people[transport.process.name])

    def _count(self, person):
        self._countdown -= 1
        if self._countdown > 0 or not person.is_running:
            return
        struck = self.struck[self._evening.match_number]
        kind = self._chance.choice(self._evening.plan.faults)
        strike = getattr(self, f"_{kind.replace(' ', '_').replace('-', '_')}")
        if struck.total() < FAULTS_PER_MATCH and strike(person):
            self._world.note(f"FAULT: {kind}, at {person.name}")
            struck[kind] += 1
            self._countdown = self._chance.randrange(
                self._chance.choice([4, 12, 40]) * len(self._people)
            )

    def _later(self, longest, action):
        self._world.clock.callLater(self._chance.uniform(0, longest), action)

    def _kill(self, person, power_lost=False):
        person.crash(power_lost)
        self._evening.rest(person, self._chance.choice([1, 5, 30]))
        return True

    def _power_cut(self, person):
        return self._kill(person, power_lost=True)

    def _all_crash(self, person):
        for each in self._people.values():
            if each.is_running:
                self._kill(each, self._chance.random() < 0.5)
        return True

    def _ctrl_c(self, person):
        person.window.process.callLater(0, person.window.process.interrupt)
        return True

    def _full_disk(self, person):
        person.drive.is_full = True
        self._later(15, lambda: setattr(person.drive, "is_full", False))
        return True

    def _second_start(self, person):
        window, match = person.window, person.window.match

        def start():
            if window.match == match and person.has_resume_state(match):
                files = dict(person.drive.files)
                second = person.resume(match)
                is_refused = "another window" in str(second.process.error)
                self._world.require(is_refused, f"{person.name} opened one match twice.")
                self._world.require(files == person.drive.files, "A second start wrote a file.")

        return match and window.process.callLater(0, start)

    def _resignation(self, person):
        window = person.window
        is_seated = window.is_playing and window.seating.seat
        return is_seated and window.process.callLater(0, self._evening.resign, window)

    def _connection(self, person):
        connections = self._table.internet.connections(person.name)
        return connections and self._chance.choice(connections)

    def _cut(self, person, noticed=True):
        if connection := self._connection(person):
            connection.cut(noticed)
        return connection

    def _silent_cut(self, person):
        return self._cut(person, noticed=False)

    def _outage(self, person):
        internet = self._table.internet
        internet.offline.add(person.name)
        for connection in internet.connections(person.name):
            connection.cut(noticed=False)
        self._later(60, lambda: internet.offline.discard(person.name))
        return True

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
        if not match or match != person.window.match:
            return False

        def restore():
            person.drive.files = dict(files)
            self._table.witness.restored(person, match)

        person.crash(power_lost=True)
        self._evening.rest(person, 5, at_least=1)
        self._evening.restored.add((person, match))
        self._world.clock.callLater(0.5, restore)
        return True

    def _new_host(self, person):
        match = person in self._table.people and person.window.match
        return match and self._evening.hand_over(match, person)

    def _desertion(self, person):
        if not person.is_playing or person not in self._table.people:
            return False
        person.crash(power_lost=self._chance.random() < 0.5)
        self._evening.deserters.add(person)
        return True

    def _stall(self, person):
        self._evening.rest(person, 90, at_least=35)
        return person.is_playing
