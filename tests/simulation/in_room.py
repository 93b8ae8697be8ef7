"""What people do around matches: open a room, join it, get ready, and change their minds."""

from collections import Counter

from msgspec.structs import replace

from p2p.room.commands import (
    AddBot,
    ChooseGame,
    CloseRoom,
    Leave,
    MovePerson,
    SetReady,
    SetSeated,
    StartMatch,
)
from p2p.room.state import MatchTerms, Phase
from tests.simulation.friends import PATIENCE

CHANGES_PER_MATCH = 4
"""Of mind, by everyone together."""
FILLING_SECONDS = 15
"""After that, a host tries to start short-handed."""


class RoomBehaviour:
    def __init__(self, friends, faults):
        self._friends, self._faults = friends, faults
        self._world, self._plan, self._chance = friends.world, friends.plan, friends.world.chance
        self._changes = Counter()
        self._sits_again_at = {}

    def enter(self, person):
        """For someone whose program is not running. Says whether anything is left for them."""
        friends, planned, host = self._friends, self._friends.next_match, self._friends.room_host
        is_busy = friends.is_anything_unfinished
        if not planned:
            return is_busy
        if is_busy and (person is host or not self._plan.is_mixed):
            return True
        if self._plan.is_local:
            person.play(*planned.set_up())
        elif person is host:
            person.host(*planned.set_up(), self._plan.clock, planned.bots)
        elif host.is_running and host.screen.invite:
            person.join(host.screen.invite)
        if person.is_running:
            self._faults.soon()
        return True

    def act(self, person):
        """For someone who is in a room or on the way to one, with no part in a match."""
        friends, screen, host = self._friends, person.screen, self._friends.room_host
        view, planned = screen.view, friends.next_match
        is_bored = self._world.now - screen.last_news > PATIENCE
        is_needed = any(
            person.has_resume_state(match) and friends.unfinished(match)
            for match, history in friends.histories.items()
            if history.has_begun or person is friends.host(match)
        )
        is_astray = not (view and view.is_connected and view.state.host == host.me.key)
        is_told_to_resume = not screen.is_playing and any(
            f'unfinished match. "dealerless resume {match.hex()[:8]}"' in "".join(screen.notices)
            for match, history in friends.histories.items()
            if not history.has_begun and person.has_resume_state(match)
        )
        if is_told_to_resume or (is_bored and (is_needed or is_astray or not planned)):
            person.note("presses Ctrl-C")
            screen.process.interrupt()
        elif is_astray or is_needed or not (person.flags["stays"] and view.me):
            pass
        elif not planned:
            if view.state.phase is Phase.BETWEEN and not friends.is_anything_unfinished:
                screen.post(CloseRoom() if view.is_host else Leave())
        elif self._changes_mind(person, screen, view):
            self._faults.soon()
        elif not view.me.wants_seat and self._world.now > self._sits_again_at.get(person, 0):
            screen.post(SetSeated(True))
        elif view.is_host:
            if not (screen.is_playing or friends.is_anything_unfinished):
                self._arrange(screen, view.state, planned)
        elif view.me.seat and not view.me.is_ready:
            screen.post(SetReady(view.state.revision))

    def spectate(self, person):
        """Says whether there is still anyone to watch."""
        friends, host = self._friends, self._friends.room_host
        if not person.is_running and host.is_running and host.screen.invite:
            person.watch(host.screen.invite)
            friends.rest(person, 5)
        elif person.is_running and self._world.now - person.screen.last_news > 2 * PATIENCE:
            person.screen.process.interrupt()
        return person.is_running or any(each.is_running for each in friends.people)

    def _arrange(self, screen, state, planned):
        terms = MatchTerms.of(*planned.set_up(), self._plan.clock)
        bots = [each for each in state.seated if each.held_by == state.host]
        has_waited = self._world.now - screen.last_news > FILLING_SECONDS
        if state.phase is Phase.AGREEING:
            return
        # A bot that is added to a full table makes another seat.
        if replace(state.terms, seats=terms.seats) != terms and self._plan.is_mixed:
            screen.post(ChooseGame(terms))
            for _ in range(planned.bots):
                screen.post(AddBot("greedy"))
        elif len(state.seated) < state.terms.seats and len(bots) < planned.bots:
            screen.post(AddBot("greedy"))
        elif not state.is_starting and (len(state.seated) == state.terms.seats or has_waited):
            self._faults.soon()
            screen.post(StartMatch())

    def _changes_mind(self, person, screen, view):
        chance, number, state = self._chance, len(self._friends.begun), view.state
        if not self._plan.is_mixed or self._changes[number] >= CHANGES_PER_MATCH:
            return False
        if chance.random() > (0.05 if screen.is_playing else 0.3):
            return False
        self._changes[number] += 1
        move = MovePerson(chance.choice(state.people).key, chance.randint(1, state.terms.seats))
        others = [move, move] if view.is_host else [Leave(), Leave()]
        command = chance.choice([SetSeated(False), SetReady(None), *others])
        self._sits_again_at[person] = self._world.now + chance.uniform(0, 40)
        screen.post(command)
        if isinstance(command, Leave):
            self._friends.rest(person, chance.choice([1, 10, 40]))
        return True
