"""What a player does about a match: moves, and after each fault does what the manual says."""

from collections import Counter

from dealerless.store.journal import ResumeState
from dealerless.store.unfinished import resumable
from engine.bots import BOTS
from p2p.room.commands import AbandonMatch, Leave, ResignMatch, VoteRemoval
from tests.simulation.free_moves import free_move
from tests.simulation.friends import PATIENCE
from tests.simulation.reunion import finisher_for, reunite

FREE_ACTIONS = 15
"""After so many, players at a free table propose to end it."""
MOST_TRIES = 5


class MatchBehaviour:
    def __init__(self, friends, faults):
        self._friends, self._faults = friends, faults
        self._world, self._plan, self._chance = friends.world, friends.plan, friends.world.chance
        self._tries = Counter()

    def prompted(self, screen, prompt):
        def answer():
            if screen.prompt is not prompt or self._faults.moves_machine(screen):
                return
            if rest := self._friends.rest_left(screen.person):
                screen.process.callLater(rest + 0.1, answer)
            elif prompt.number >= (self._plan.decisions or 10**6):
                self._faults.soon()
                screen.post(ResignMatch())
            elif game.is_free:
                wants_to_end = not self._plan.decisions and prompt.table.actions >= FREE_ACTIONS
                move = free_move(game, prompt, self._chance, wants_to_end)
                if move and len(screen.update.pending) < (1 if self._chance.random() < 0.8 else 2):
                    screen.answer(move)
            else:
                bot = BOTS["random" if self._chance.random() < 0.2 else "greedy"]
                screen.answer(bot(game, prompt, self._chance))

        game = screen.seating.agreement.game
        screen.process.callLater(self._chance.uniform(0, 0.3), answer)

    def take_up_old_match(self, person):
        """For someone whose program is not running. Says whether any match still needs them."""
        friends = self._friends
        held = [match for match in friends.histories if person.has_resume_state(match)]
        if missed := [match for match in held if self._has_missed_end(person, match)]:
            reunite(friends, self._faults, person, missed[0])
            return True
        if own := [match for match in held if friends.is_unfinished_for(person, match)]:
            is_default = resumable(person.store)[0] == person.log_path(own[-1])
            self._world.require(is_default, f"{person.name}'s resume would pick the wrong match.")
            is_over = friends.is_hopeless(own[-1]) and self._gives_up(person, own[-1])
            person.abandon(own[-1]) if is_over else self._resume(person, own[-1])
        elif needed := [match for match in held if friends.unfinished(match)]:
            self._resume(person, needed[-1])
            self._faults.soon()
        return any(map(friends.unfinished, held))

    def act(self, person):
        """For someone who is playing or hosting a match."""
        screen, match = person.screen, person.screen.match
        if not self._aims_at(person, match, self._find_host(match)):
            person.crash() if self._faults.is_hurried else screen.post(Leave())
        elif self._world.now - screen.last_news > PATIENCE and not screen.is_awaited:
            self._lose_patience(person, screen, match)
        elif self._plan.is_hasty and screen.state.can_remove and not screen.state.unwanted:
            screen.post(VoteRemoval())

    def _gives_up(self, person, match):
        """Some try a hopeless match again first, but nobody does so for ever."""
        self._tries[person, match] += 1
        return self._chance.random() < 0.3 or self._tries[person, match] >= MOST_TRIES

    def _has_missed_end(self, person, match):
        """And nobody is left to resume with."""
        friends = self._friends
        if (person, match) in friends.reunited or not (
            other := finisher_for(friends, person, match)
        ):
            return False
        return other not in friends.holders(match)

    def _resume(self, person, match):
        host = self._find_host(match)
        if self._aims_at(person, match, host):
            person.resume(match)
        elif host is person:
            person.resume(match, take_over=True)
        elif host.is_playing and host.screen.invite:
            person.resume(match, join=host.screen.invite)

    def _find_host(self, match):
        friends = self._friends
        host, holders = friends.host(match), friends.holders(match)
        if friends.histories[match].has_begun and host not in holders:
            friends.hand_over(match, self._chance.choice(holders))
        return friends.host(match)

    def _aims_at(self, person, match, host):
        """Whether a plain `resume` would meet this host."""
        state = person.store.load(person.store.secret_path(match.hex()), ResumeState)
        if state.addresses:
            return state.addresses[0].endswith(f":{host.settings.port}")
        return host is person and (not state.hosting or state.hosting.port == person.settings.port)

    def _lose_patience(self, person, screen, match):
        friends, state, is_hasty = self._friends, screen.state, self._plan.is_hasty
        may_return = friends.seats_held(match) - friends.seats_forked(match, person)
        are_gone = not may_return & {*state.away, *state.left}
        if self._has_missed_end(person, match):
            screen.post(Leave())
        elif not friends.is_unfinished_for(person, match):
            if not friends.unfinished(match):
                screen.post(Leave())
        elif friends.is_hopeless(match):
            screen.post(AbandonMatch() if state.can_abandon else Leave())
        elif state.can_remove and (is_hasty or are_gone):
            screen.post(VoteRemoval())
        elif is_hasty and state.overdue and state.can_abandon:
            friends.given_up.add(match)
            screen.post(AbandonMatch())
