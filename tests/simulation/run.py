"""One seed's simulation: friends play a few matches through faults, and then all is checked."""

from collections import Counter
from typing import NamedTuple

from engine.bots import BOTS
from p2p.match.entries import RecordKind
from replays.audit import Verdict, compare
from tests.simulation.faults import Faults
from tests.simulation.final_checks import why_gone
from tests.simulation.friends import Friends
from tests.simulation.in_match import MatchBehaviour
from tests.simulation.in_room import RoomBehaviour
from tests.simulation.monitor import fork_of
from tests.simulation.plans import plan_for, veteran_home
from tests.simulation.world import Violation, World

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
    features: tuple[str, ...]
    is_played_out: bool
    """It came to a result by the rules of its game, with no resignation."""


def simulate(seed, trace=None, only=None):
    """The matches of this seed. Raises `Violation`, which names the seed."""
    plan, world = plan_for(seed, only), World(seed)
    home = veteran_home() if plan.needs_veteran else None
    if trace is not None:
        world.trace = trace
    world.trace.append(str(plan))
    try:
        with world.running():
            return Simulation(world, plan, home).run()
    except Exception as error:
        again = f"python -m scripts.simulate_faults --seed {seed}" + f' --only "{only}"' * bool(
            only
        )
        raise Violation(f"Seed {seed} fails, and `{again}` repeats it: {error}") from error


class Simulation:
    def __init__(self, world, plan, home):
        self._world, chance = world, world.chance
        self._friends = friends = Friends(world, plan)
        self._faults = Faults(friends)
        self._in_match = MatchBehaviour(friends, self._faults)
        self._in_room = RoomBehaviour(friends, self._faults)
        friends.internet.latency = chance.choice([0.001, 0.02, 0.15])
        if home:
            friends.people[0].me, friends.people[0].drive.files = home[0], dict(home[1])
        for person in friends.people:
            person.prompted = self._in_match.prompted
            person.flags = {
                "hero": None if plan.is_mixed else person.name,
                "stays": plan.is_mixed or chance.random() < 0.7,
                "keep_hand": chance.random() < 0.3,
                "wait": chance.choice([None, None, 8, 20, 45]) if plan.is_hasty else None,
                "bot": None
                if plan.decisions or plan.has_free_table or chance.random() < 0.5
                else BOTS["greedy"],
            }
        for latecomer in friends.people[plan.matches[0].seats - plan.matches[0].bots :]:
            friends.rest(latecomer, 15)

    def run(self):
        world, friends = self._world, self._friends
        progress, since = None, 0
        while any([*map(self._act, friends.everyone), *self._faults.old_machines]):
            world.run(world.chance.uniform(0.2, 2) / (5 if self._faults.is_hurried else 1))
            if progress != (now := [len(each.signed) for each in friends.begun]):
                progress, since = now, world.now
            world.require(world.now - since < STUCK, "Play is stuck.")
        for history in friends.begun:
            self._check_not_lost(history)
        friends.run_final_checks(gone=friends.deserters)
        matches = [self._played(number, each) for number, each in enumerate(friends.begun, 1)]
        for it in matches:
            result = f"{it.ending}, in {it.entries} entries. The copies are {it.copies}"
            world.trace.append(f"{it.game} for {it.seats}: {result}.")
        return matches

    def _act(self, person):
        """Says whether this person has more to do."""
        friends = self._friends
        if person in friends.deserters:
            return False
        if friends.rest_left(person):
            return True
        if person in friends.spectators:
            return self._in_room.spectate(person)
        if not person.is_running:
            return self._in_match.take_up_old_match(person) or self._in_room.enter(person)
        if person.is_playing and person.has_resume_state(person.screen.match):
            self._in_match.act(person)
        else:
            self._in_room.act(person)
        return True

    def _check_not_lost(self, history):
        """Everyone gets a result, unless a player chose to leave for good or to stop waiting."""
        agreement, friends = history.agreement, self._friends
        found = {p: p.audit(agreement.match) for p in friends.people if p.log(agreement.match)}
        if self._excuse(agreement.match, found.values()):
            return
        removed = {seat for each in found.values() for seat in each.referee.dealer.removed}
        for person in friends.people:
            seat = agreement.seat_of(person.me.key)
            table = found[person].referee.table if person in found else None
            has_result = not seat or (table and (table.over or seat in table.gone))
            # Whoever gave up before the others finished was removed, and is told so by nobody.
            has_result = has_result or (seat in removed and found[person].ending)
            is_own_doing = (person, agreement.match) in friends.restored  # after the rest finished
            self._world.require(has_result or is_own_doing, f"{person.name} lost the match.")

    def _excuse(self, match, audits):
        friends = self._friends
        if match in friends.given_up:
            return "a stall"
        if any(each.ending and each.ending.kind is RecordKind.RESIGNATION for each in audits):
            return "an unheard resignation"
        programs = {seat.program for seat in friends.histories[match].agreement.header.seats}
        left = (each for each in friends.deserters if each.has_resume_state(match))
        return "a desertion" if any(each.me.key in programs for each in left) else None

    def _copies(self, history, found):
        relation, gone = (
            compare([each.referee.chain for each in found]).relation,
            self._friends.deserters,
        )
        if relation != "forked":
            return "forked, and then mended" if history.replacements else relation
        match, copies = history.agreement.match, history.copies
        people = [each for each in self._friends.people if each.log(match)]
        best = max(
            people,
            key=lambda it: (it.audit(match).verdict is Verdict.COMPLETE, len(copies[it].entries)),
        )
        strays = (
            it for it in people if fork_of(copies[best].entries, copies[it].entries) is not None
        )
        return (
            f"forked, as {why_gone(history, next(strays), gone) or why_gone(history, best, gone)}"
        )

    def _played(self, number, history):
        agreement, match, people = history.agreement, history.agreement.match, self._friends.people
        found = [each.audit(match) for each in people if each.log(match)]
        verdicts = {each.verdict for each in found}
        ending = next(str(each) for each in Verdict if each in verdicts)
        if ending == Verdict.UNFINISHED:
            ending += f" after {self._excuse(match, found) or 'an old backup'}"
        removals = max(len(each.referee.dealer.removed) for each in found)
        entries = max(each.referee.position for each in found)
        copies = self._copies(history, found)
        is_played_out = any(
            it.referee.table.over and not it.referee.dealer.resigned for it in found
        )
        header, host_seat = agreement.header, agreement.seat_of(agreement.host)
        onlookers = [each for each in people if each.me.key not in agreement.signers.values()]
        features = {
            "in a room of several games": self._friends.plan.is_mixed,
            "a bot held by the host": not header.local and any(s.held_by for s in header.seats),
            "a host with no seat": host_seat is None,
            "a host in a later seat": (host_seat or 0) > 1,
            "watched from the room": any(each.log(match) for each in onlookers),
        }
        struck, met = self._faults.struck[number], tuple(filter(features.get, features))
        game, seats = agreement.game.name, len(header.seats)
        game = "deathmatch" if game == "fps" and seats > 2 else game
        return Played(game, seats, ending, entries, removals, struck, copies, met, is_played_out)
