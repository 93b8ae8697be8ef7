"""What friends would tell each other: who hosts now, who is gone, and what is left to play."""

from tests.simulation.cluster import Cluster
from tests.simulation.monitor import fork_of

PATIENCE = 25
"""Seconds with no news, after which someone asks their friends what is going on."""


class Friends(Cluster):
    def __init__(self, world, plan):
        super().__init__(world, plan.people)
        self.plan = plan
        self.spectators = [self.newcomer(6)] if plan.has_spectator else []
        self.everyone = self.people + self.spectators
        self.histories = self.monitor.matches
        self.deserters, self.restored, self.given_up = set(), set(), set()
        self.reunited = set()
        self._hosts, self._resting = {}, {}

    @property
    def begun(self):
        return [each for each in self.histories.values() if each.has_begun]

    @property
    def match_number(self):
        """Of the match that is being played, or else arranged."""
        begun = self.begun
        is_on = begun and self.unfinished(begun[-1].agreement.match)
        return min(len(begun) + (not is_on), len(self.plan.matches))

    @property
    def next_match(self):
        """Nothing once they have played enough, or someone has left for good."""
        rest = () if self.deserters else self.plan.matches[len(self.begun) :]
        return rest[0] if rest else None

    @property
    def room_host(self):
        """Whoever hosted the last match hosts the next."""
        begun = self.begun
        return self.host(begun[-1].agreement.match) if begun else self.people[0]

    @property
    def is_anything_unfinished(self):
        return any(self.unfinished(each.agreement.match) for each in self.begun)

    def rest(self, person, longest, at_least=0):
        until = self.world.now + self.world.chance.uniform(at_least, longest)
        self._resting[person] = max(until, self._resting.get(person, 0))

    def rest_left(self, person):
        return max(0, self._resting.get(person, 0) - self.world.now)

    def host(self, match):
        key = self.histories[match].agreement.host
        return self._hosts.get(match) or next(p for p in self.people if p.me.key == key)

    def hand_over(self, match, person):
        if is_new := self.histories[match].has_begun and self.host(match) is not person:
            self._hosts[match] = person
            person.note("is to host")
        return is_new

    def holders(self, match):
        """Those who can still resume it."""
        return [p for p in self.people if p not in self.deserters and p.has_resume_state(match)]

    def seats_held(self, match):
        """The seats that can still be resumed, with the bots in their holders' programs."""
        keys = {each.me.key for each in self.holders(match)}
        seats = self.histories[match].agreement.header.seats
        return {number for number, seat in enumerate(seats, 1) if seat.program in keys}

    def seats_forked(self, match, person):
        """Those whose logs have gone another way than this person's, and will not give way."""
        history = self.histories[match]
        ours, seats = history.copies[person].entries, history.agreement.header.seats

        def stays_apart(other):
            if (fork := fork_of(ours, history.copies[other].entries)) is None:
                return False
            signers = {each.seat for each in other.audit(match).referee.chain[fork:]}
            return not signers.isdisjoint(person.audit(match).referee.dealer.seats)

        keys = {each.me.key for each in self.holders(match) if stays_apart(each)}
        return {number for number, seat in enumerate(seats, 1) if seat.program in keys}

    def is_unfinished_for(self, person, match):
        if person.is_running and person.screen.match == match:
            return not (person.screen.update and person.screen.update.table.over)
        found = person.audit(match)
        return not (found.referee.table.over or found.ending)

    def unfinished(self, match):
        return [each for each in self.holders(match) if self.is_unfinished_for(each, match)]

    def is_hopeless(self, match):
        """Only then may a patient player abandon. So a match that could go on must."""
        history, holders = self.histories[match], self.holders(match)
        if not history.has_begun:
            host = self.host(match)  # the host's next room tells guests to give this one up
            seats = history.agreement.header.seats
            if host in holders and len(self.seats_held(match)) < len(seats):
                return True  # a guest has been told that it never began
            return not self.next_match or not (host is self.room_host or host in holders)
        return not any(self._can_go_on(match, each) for each in holders)

    def _can_go_on(self, match, person):
        """On this person's branch, as far as anyone who can resume has it."""
        history = self.histories[match]
        ours = history.copies[person].entries
        copies = {each: history.copies[each].entries for each in self.holders(match)}
        ahead = [each for each, entries in copies.items() if entries[: len(ours)] == ours]
        referee = max(ahead, key=lambda each: len(copies[each])).audit(match).referee
        if referee.table.over:
            return True
        seats, header = set(referee.dealer.seats), history.agreement.header
        here = self.seats_held(match) & seats - self.seats_forked(match, person)
        programs = [{header.seats[seat - 1].program for seat in each} for each in (here, seats)]
        return 2 * len(programs[0]) > len(programs[1])
