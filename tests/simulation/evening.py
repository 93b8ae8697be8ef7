"""One seed's evening: friends play a few matches, and after each fault do what the manual says.

They know what friends would tell each other: who hosts now, and who is never coming back.
"""

from collections import Counter
from typing import NamedTuple

from p2p.net.muster import Play
from p2p.net.party import Wish

from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import resumable
from engine.bots import BOTS
from p2p.match.entries import RecordKind
from replays.audit import Verdict, compare
from tests.simulation.faults import Faults
from tests.simulation.plans import plan_for, veteran_home
from tests.simulation.table import Table
from tests.simulation.world import Violation, World

PATIENCE = 25
"""Seconds with no news, after which someone asks their friends what is going on."""
STUCK = 600
"""Seconds with no new entry, after which the match counts as lost."""


class Played(NamedTuple):
    game: str
    seats: int
    ending: str
    entries: int
    removals: int
    faults: Counter
    copies: str


def simulate(seed, diary=None):
    """The matches of this seed. Raises `Violation`, which names the seed."""
    plan, world = plan_for(seed), World(seed)
    home = veteran_home() if plan.options.get("mode") == "quest" else None
    if diary is not None:
        world.diary = diary
    world.note(plan)
    try:
        with world.running():
            return Evening(world, plan, home).run()
    except Exception as error:
        again = f"python -m scripts.simulate_faults --seed {seed}"
        raise Violation(f'Seed {seed} fails, and "{again}" repeats it: {error}') from error


class Evening:
    def __init__(self, world, plan, home):
        self.world, self.plan, self._chance = world, plan, world.chance
        self.table = Table(world, plan.game, plan.seats, plan.options, int(plan.is_local))
        self.table.internet.latency = self._chance.choice([0.001, 0.02, 0.15])
        self._people = self.table.people
        self._founder = self._people[0]
        self._spectators = [self.table.newcomer(6)] if plan.has_spectator else []
        self.everyone = self._people + self._spectators
        self.deserters, self.restored = set(), set()
        self._histories = self.table.witness.matches
        self._wanted = 1 if home else plan.matches
        self._hosts, self._resting, self._given_up = {}, {}, set()
        self._faults = Faults(self)
        if home:
            self._founder.me, self._founder.drive.files = home[0], dict(home[1])
        for person in self._people:
            person.prompted, person.offered_sequel = self._prompted, self._offered_sequel
            person.flags = {
                "hero": person.name,
                "keep_hand": self._chance.random() < 0.3,
                "wait": self._chance.choice([None, None, 8, 20, 45]) if plan.is_hasty else None,
                "bot": None if plan.decisions or self._chance.random() < 0.5 else BOTS["greedy"],
            }

    def run(self):
        progress, since = None, 0
        while any([self._attend(person) for person in self.everyone]):  # noqa: C419 - all must act
            self.world.run(self._chance.uniform(0.2, 2))
            if progress != (now := [len(each.signed) for each in self._begun]):
                progress, since = now, self.world.now
            self.world.require(self.world.now - since < STUCK, "The table is stuck.")
        for history in self._begun:
            self._check_not_lost(history)
        self.table.run_final_checks(gone=self.deserters)
        return [self._played(number, each) for number, each in enumerate(self._begun, 1)]

    @property
    def match_number(self):
        """Of the match that is being played, or else arranged."""
        begun = self._begun
        is_on = begun and self._unfinished(begun[-1].agreement.match)
        return min(len(begun) + (not is_on), self._wanted)

    def rest(self, person, longest, at_least=0):
        self._resting[person] = self.world.now + self._chance.uniform(at_least, longest)

    def resign(self, window):
        self._faults.soon()
        window.post(Wish.RESIGN)

    def hand_over(self, match, person):
        if is_new := self._histories[match].has_begun and self._host(match) is not person:
            self._hosts[match] = person
            person.note("is to host")
        return is_new

    # What is so.

    @property
    def _begun(self):
        return [each for each in self._histories.values() if each.has_begun]

    @property
    def _wants_more(self):
        return len(self._begun) < self._wanted and not self.deserters

    def _host(self, match):
        if match is None:
            return self._founder
        seat_of = self._histories[match].agreement.seat_of
        return self._hosts.get(match) or next(p for p in self._people if seat_of(p.me.key) == 1)

    def _holders(self, match):
        """Those who can still resume it."""
        return [p for p in self._people if p not in self.deserters and p.has_resume_state(match)]

    def _is_unfinished_for(self, person, match):
        if person.is_running and person.window.match == match:
            return not (person.window.update and person.window.update.table.over)
        found = person.audit(match)
        return not (found.referee.table.over or found.ending)

    def _unfinished(self, match):
        return [each for each in self._holders(match) if self._is_unfinished_for(each, match)]

    def _is_hopeless(self, person, match):
        """Only then may a patient player abandon. So a match that could go on must."""
        history, holders = self._histories[match], self._holders(match)
        if not history.has_begun:
            host = self._host(match)  # the founder's next table tells guests to give this one up
            return not self._wants_more or not (host is self._founder or host in holders)
        referees = [each.audit(match).referee for each in holders]
        if any(referee.table.over for referee in referees):
            return False
        seats = max(
            referees, key=lambda each: (len(each.dealer.removed), each.position)
        ).dealer.seats
        here = {history.agreement.seat_of(each.me.key) for each in holders} & set(seats)
        return 2 * len(here) <= len(seats)

    # What people do about it.

    def _attend(self, person):
        """Says whether this person's evening goes on."""
        if person in self.deserters:
            return False
        if self._resting.get(person, 0) > self.world.now:
            return True
        if person in self._spectators:
            return self._spectate(person)
        if person.is_playing:
            self._mind_match(person, person.window, person.window.match)
        elif person.is_running:
            self._mind_lobby(person)
        else:
            return self._start(person)
        return True

    def _start(self, person):
        held = [match for match in self._histories if person.has_resume_state(match)]
        if own := [match for match in held if self._is_unfinished_for(person, match)]:
            is_default = resumable(person.store)[0] == person.log_path(own[-1])
            self.world.require(is_default, f"{person.name}'s resume would pick the wrong match.")
            is_over = self._is_hopeless(person, own[-1]) and self._chance.random() < 0.3
            person.abandon(own[-1]) if is_over else self._resume(person, own[-1])
        elif needed := [match for match in held if self._unfinished(match)]:
            self._resume(person, needed[-1])
        elif self._is_anything_unfinished():
            pass
        elif not self._wants_more:
            return False
        elif self.plan.is_local:
            person.play(self.table.game, self.table.setup)
        elif person is self._founder:
            person.host(self.table.game, self.table.setup, self.plan.clock)
        elif self._founder.is_running and self._founder.window.invite:
            person.join(self._founder.window.invite)
        if person.is_running and not own:
            self._faults.soon()
        return True

    def _is_anything_unfinished(self):
        return any(self._unfinished(each.agreement.match) for each in self._begun)

    def _resume(self, person, match):
        self._find_host(match)
        host = self._host(match)
        if self._aims_at(person, match, host):
            person.resume(match)
        elif host is person:
            person.resume(match, take_over=True)
        elif host.is_playing and host.window.invite:
            person.resume(match, join=host.window.invite)

    def _find_host(self, match):
        holders = self._holders(match)
        if self._histories[match].has_begun and self._host(match) not in holders:
            self.hand_over(match, self._chance.choice(holders))

    def _mind_match(self, person, window, match):
        if not person.has_resume_state(match):
            return
        self._find_host(match)
        if not self._aims_at(person, match, self._host(match)):
            window.post(Wish.LEAVE)
        elif self.world.now - window.last_news > PATIENCE and not window.prompt:
            self._lose_patience(person, window, match)
        elif self.plan.is_hasty and window.state.can_remove and not window.state.unwanted:
            window.post(Wish.REMOVE)

    def _aims_at(self, person, match, host):
        """Whether a plain `resume` would meet this host."""
        store = person.store
        addresses = store.load(
            store.resume_state_path(person.log_path(match)), ResumeState
        ).addresses
        return addresses[0].endswith(f":{host.door.port}") if addresses else host is person

    def _lose_patience(self, person, window, match):
        state, agreement = window.state, window.seating.agreement
        here = {agreement.seat_of(each.me.key) for each in self._holders(match)}
        if not self._is_unfinished_for(person, match):
            if not self._unfinished(match):
                window.post(Wish.LEAVE)
        elif self._is_hopeless(person, match):
            window.post(Wish.ABANDON if state.can_abandon else Wish.LEAVE)
        elif state.can_remove and (self.plan.is_hasty or not here.intersection(state.away)):
            window.post(Wish.REMOVE)
        elif self.plan.is_hasty and state.overdue and state.can_abandon:
            self._given_up.add(match)
            window.post(Wish.ABANDON)

    def _mind_lobby(self, person):
        window = person.window
        is_needed = any(
            person.has_resume_state(each.agreement.match) and self._unfinished(each.agreement.match)
            for each in self._begun
        )
        if self.world.now - window.last_news > PATIENCE and (is_needed or not self._wants_more):
            person.note("presses Ctrl-C")
            window.process.interrupt()

    def _spectate(self, person):
        host = self._host(self.table.match)
        is_on = any(each.is_running for each in self._people)
        if not person.is_running and host.is_running and host.window.invite:
            person.watch(host.window.invite)
            self.rest(person, 5)
        elif person.is_running and self.world.now - person.window.last_news > 2 * PATIENCE:
            person.window.process.interrupt()
        return is_on or person.is_running

    def _prompted(self, window, prompt):
        def answer():
            if window.prompt is not prompt:
                return
            if (rest := self._resting.get(window.person, 0) - self.world.now) > 0:
                window.process.callLater(rest + 0.1, answer)
            elif prompt.number >= (self.plan.decisions or 10**6):
                self.resign(window)
            else:
                bot = BOTS["random" if self._chance.random() < 0.2 else "greedy"]
                window.answer(bot(self.table.game, prompt, self._chance))

        window.process.callLater(self._chance.uniform(0, 0.3), answer)

    def _offered_sequel(self, window, sequels):
        if not self._wants_more or self._chance.random() < 0.2:
            return False
        changes = list(sequels.values())[(self.world.seed // 4 + len(self._begun)) % len(sequels)]
        window.process.callLater(self._chance.uniform(0, 2), window.post, Play(changes))
        self._faults.soon()
        return True

    def _check_not_lost(self, history):
        """Everyone gets a result, unless a player chose to leave for good or to stop waiting."""
        agreement = history.agreement
        found = {p: p.audit(agreement.match) for p in self._people if p.log(agreement.match)}
        if self._excuse(agreement.match, found.values()):
            return
        removed = {seat for each in found.values() for seat in each.referee.dealer.removed}
        for person in self._people:
            seat = agreement.seat_of(person.me.key)
            table = found[person].referee.table if person in found else None
            has_result = seat in (None, *removed) or (table and (table.over or seat in table.gone))
            is_own_doing = (person, agreement.match) in self.restored  # after the rest finished
            self.world.require(has_result or is_own_doing, f"{person.name} lost the match.")

    def _excuse(self, match, audits):
        if match in self._given_up:
            return "a stall"
        if any(each.ending and each.ending.kind is RecordKind.RESIGNATION for each in audits):
            return "an unheard resignation"
        agreement = self._histories[match].agreement
        left = (each for each in self.deserters if each.has_resume_state(match))
        return "a desertion" if any(agreement.seat_of(each.me.key) for each in left) else None

    def _played(self, number, history):
        match = history.agreement.match
        found = [each.audit(match) for each in self._people if each.log(match)]
        verdicts = {each.verdict for each in found}
        ending = next(str(each) for each in Verdict if each in verdicts)
        if ending == Verdict.UNFINISHED:
            ending += f" after {self._excuse(match, found) or 'an old backup'}"
        removals = max(len(each.referee.dealer.removed) for each in found)
        entries = max(each.referee.position for each in found)
        seats, struck = history.agreement.setup.seats, self._faults.struck[number]
        copies = compare([each.referee.chain for each in found]).relation
        return Played(self.plan.game, seats, ending, entries, removals, struck, copies)
