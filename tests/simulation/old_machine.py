"""Two machines on one seat: a player moves to another at a prompt, and later uses the old one."""

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from engine.bots import BOTS
from p2p.room.commands import AbandonMatch, ResignMatch

STOPPING_SECONDS = 45
"""Time enough to notice a dead link, dial again and be refused."""


class OldMachine:
    """It is left asleep, cut off without notice, or awake. `done` fires once it is switched off."""

    def __init__(self, friends, faults, person):
        self._friends, self._faults, self._person = friends, faults, person
        self._world, self._chance = friends.world, friends.world.chance
        self._screen, self._match = person.screen, person.screen.match
        self._history = friends.histories[self._match]
        self._position = len(self._history.copies[person].entries)
        self._is_offline = person in friends.internet.offline
        self._old = person.change_machine()
        self.left_at = self._world.now
        self.done = Deferred.fromCoroutine(self._run())

    async def _run(self):
        friends, old, chance = self._friends, self._old, self._chance
        friends.internet.offline.discard(self._person)
        state = "cut off" if self._is_offline else chance.choice(["asleep", "cut off", "awake"])
        if self._history.agreement.game.is_free:  # or it would sign on, and outdate the backup
            state = "asleep"
        old.note(f"is {state}")
        if state == "asleep":
            self._faults.put_to_sleep(old, chance.uniform(10, 60))
        if state == "cut off" or self._is_offline:
            friends.internet.disconnect(old)
        friends.rest(self._person, chance.choice([0.5, 0.5, 10]))
        if await self._wait(120, self._is_stale):
            await self._use_stale_prompt()
            await self._wait(chance.uniform(0, 20), lambda: not old.is_running)
            friends.internet.offline.discard(old)
            await self._check_it_stops()
        if old.is_running:
            old.crash()

    def _is_stale(self):
        copy = self._history.copies.get(self._person)
        has_moved_on = copy and len(copy.entries) > self._position
        return has_moved_on and not self._screen.process.is_asleep

    async def _use_stale_prompt(self):
        old, screen = self._old, self._screen
        if not (old.is_running and screen.prompt and screen.match == self._match):
            return
        old.note("is given a move at its stale prompt")
        game = self._history.agreement.game
        screen.answer(BOTS["random"](game, screen.prompt, self._chance))
        if old in self._friends.internet.offline and self._chance.random() < 0.5:
            await self._wait(STOPPING_SECONDS, lambda: screen.state.can_abandon)
            if old.is_playing and screen.seating.seat not in screen.update.table.gone:
                screen.post(self._chance.choice([ResignMatch(), AbandonMatch()]))
                await self._wait(STOPPING_SECONDS, lambda: not old.is_playing)
                is_closed = old.audit(self._match).ending or old.drive.is_full
                self._world.require(is_closed, f"{old.name} could not close its match.")

    async def _check_it_stops(self):
        """A guest is told by its host. A host that nobody calls can only say that it is alone."""
        old, screen, struck_at = self._old, self._screen, self._faults.last_struck_at
        host = self._friends.host(self._match)
        hosts_screen, new_screen = host.screen, self._person.screen
        await self._wait(STOPPING_SECONDS, lambda: not old.is_running)
        if not (old.is_playing and screen.match == self._match):
            return
        is_undisturbed = struck_at == self._faults.last_struck_at and all(
            each and each.process.is_alive and each.match == self._match
            for each in (hosts_screen, new_screen)
        )
        is_reachable = not screen.seating.is_host and screen.view.state.host == host.me.key
        is_told = is_undisturbed and is_reachable and not self._friends.rest_left(host)
        self._world.require(not is_told, f"{old.name} plays on beside the new one.")

    async def _wait(self, seconds, until):
        end = self._world.now + seconds
        while not until() and self._world.now < end:
            await deferLater(self._world.clock, self._chance.uniform(0.05, 0.5))
        return until()
