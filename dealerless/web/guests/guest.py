"""A friend in a browser: a player in this program, with their own key, data folder and page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from twisted.internet.defer import DeferredLock

from dealerless.failures import Failure
from dealerless.rooms import start
from dealerless.rooms.player import LendingRoom, Player
from dealerless.rooms.resume import ResumeRoute, resume
from dealerless.screens.base import Screen
from dealerless.store.folder import Store
from dealerless.store.home import load_identity
from dealerless.store.unfinished import abandon, resumable
from dealerless.web.actions import Action, Details, MatchId, bare, taking
from dealerless.web.live.actions import RoomActions
from dealerless.web.live.session import PageSession
from dealerless.web.lobby.decks import grown_sheet
from dealerless.web.lobby.saved import saved_matches
from dealerless.web.replay.logs import ReplayLogs
from p2p.identity import Identity
from p2p.net.link import Link
from p2p.room.context import RateLimit

MAX_BURST = 100
"""Requests at once. After that it is `REQUESTS_A_SECOND`."""
REQUESTS_A_SECOND = 20
MAX_PENDING = 8
WAITED_FOR_SECONDS = 120
"""A page that is silent for this long, while the others wait for it, counts as cut off."""
SILENT_SECONDS = 1800
"""The same, while nobody waits. A phone says nothing while it is locked."""


class _Saved(Details):
    log: MatchId


class _NoEcho(Screen):
    """Nothing that a guest is shown reaches the lender's own screen."""

    is_watched = True


class BrowserGuest:
    """All that it can reach is its own folder, and the room as any other guest has it."""

    def __init__(
        self, lender: Player, room: LendingRoom, store: Store, me: Identity, audits: DeferredLock
    ) -> None:
        """`audits` is shared, so that guests' replays take only one thread between them."""
        self._room = room
        self._store = store
        self._clock, self._offload = lender.runtime.reactor, lender.runtime.offload
        room = replace(room, connect=self._connect)
        player = Player(lender.runtime, lender.network, store, me, _NoEcho(), lending_room=room)
        self.session = PageSession(player)
        self.session.feed.publish(lender=lender.me.name)
        self.is_due_back = True
        """It has not left the room by choice, and the room has not closed on it."""
        self.rate = RateLimit(MAX_BURST, 1 / REQUESTS_A_SECOND)
        self.pending = 0
        self.last_seen: float = self._clock.seconds()
        self._link: Link | None = None
        self._entering = DeferredLock()
        reading = ReplayLogs(store, self._offload).for_viewing | {
            "matches": bare(lambda: self._offload(partial(saved_matches, store, me.key))),
            "sheet": taking(_Saved, lambda it: self._offload(partial(grown_sheet, store, it.log))),
            "close": taking(_Saved, self._close_match),
        }
        self.actions: dict[str, Action] = {
            **RoomActions(self.session).for_anyone,
            **{name: partial(audits.run, action) for name, action in reading.items()},
            "resume": bare(self._enter_again),
        }

    @property
    def name(self) -> str:
        return self.session.player.me.name

    @property
    def is_in_room(self) -> bool:
        return self.session.screen is not None

    async def enter(self, name: str) -> None:
        """Go into the room, and back to any seat in one of its matches."""
        async with self._entering:
            if self.is_in_room:
                return
            me = await self._offload(partial(load_identity, self._store, name, keep_name=True))
            self.session.player = replace(self.session.player, me=me)
            if log := await self._offload(self._unfinished_here):
                self.session.enter("Your seat", partial(resume, path=log, route=ResumeRoute()))
            elif view := self._room.view():
                self.session.enter("The room", partial(start.join_as_held, host=view.state.host))
            else:
                raise Failure("Your friend is not in the room yet. Try again in a moment.")
            self.is_due_back = False

    async def cut_off_if_silent(self) -> None:
        screen, silence = self.session.screen, self._clock.seconds() - self.last_seen
        seating = screen and screen.seating
        # At a free table everyone may act at any time, so nobody is waited for.
        is_due = screen and screen.prompt and seating and not seating.agreement.game.is_free
        is_awaited = is_due or self.session.feed.state["questions"]
        if silence > (WAITED_FOR_SECONDS if is_awaited else SILENT_SECONDS):
            await self.cut_off()

    async def cut_off(self) -> None:
        """The others see someone who may be back, and not someone who has left."""
        self.session.feed.close()
        async with self._entering:
            if self.is_in_room:
                if self._link:
                    self._link.abort()
                await self.session.leave()
                self.is_due_back = True

    async def _enter_again(self) -> None:
        await self.session.leave()
        await self.enter(self.name)

    async def _connect(self, me: Identity, keys: Sequence[bytes]) -> Link:
        self._link = await self._room.connect(me, keys)
        return self._link

    def _unfinished_here(self) -> Path | None:
        here = {self._store.log_path(match.hex()) for match in list(self._room.matches)}
        return next((log for log in resumable(self._store) if log in here), None)

    async def _close_match(self, saved: _Saved) -> None:
        me, store = self.session.player.me, self._store
        await self._offload(lambda: abandon(store, me, store.log_path(saved.log)))
