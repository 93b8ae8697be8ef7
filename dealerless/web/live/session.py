"""The one room that a page is in at a time: entering it, and leaving it."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from twisted.internet.defer import CancelledError, Deferred

from dealerless.failures import Failure
from dealerless.rooms.player import Player
from dealerless.web.feed import Feed
from dealerless.web.live.screen import NO_SESSION, NoHero, WebScreen
from p2p.room.commands import Leave

RunRoom = Callable[[Player], Coroutine[Any, Any, None]]
"""Plays, hosts, joins or resumes as this player, until the room closes."""


class PageSession:
    def __init__(self, player: Player) -> None:
        """The player's own screen goes on printing whatever the command would."""
        self.player = player
        self.feed = Feed()
        self.screen: WebScreen | None = None
        """While the page is in a room."""
        self._running: Deferred[None] | None = None
        self._leaving: list[Deferred[None]] = []
        self.feed.publish(**NO_SESSION)

    def enter(
        self, title: str, run: RunRoom, hero: str | None = None
    ) -> Deferred[Exception | None]:
        """What it gives, once the room has closed, is whatever error closed it."""
        if self.screen:
            raise Failure("You are already at a table. Leave it first.")
        screen = self.screen = WebScreen(self.feed, self.player)
        self.feed.publish(**NO_SESSION | {"session": {"title": title, "isOver": False}})
        self._running = Deferred.fromCoroutine(run(replace(self.player, screen=screen, hero=hero)))
        return Deferred.fromCoroutine(self._wait_for_end(screen, self._running))

    @property
    def has_a_match(self) -> bool:
        return self.feed.state["match"] is not None

    async def leave(self) -> None:
        """Back to the lobby. An unfinished match stays saved."""
        if (screen := self.screen) and self._running:
            self._leaving.append(left := Deferred[None]())
            if screen.post and len(self._leaving) == 1:
                screen.post(Leave())
            else:
                self._running.cancel()
            await left
        else:
            self.feed.publish(**NO_SESSION)

    async def _wait_for_end(self, screen: WebScreen, running: Deferred[None]) -> Exception | None:
        error = None
        try:
            await running
        except Exception as failure:
            if not self._leaving and not isinstance(failure, CancelledError):
                error = failure
        leaving, self._leaving, self.screen = self._leaving, [], None
        if leaving or isinstance(error, NoHero):
            self.feed.publish(**NO_SESSION)
        else:
            screen.room_closed(error)
        for left in leaving:
            left.callback(None)
        return error
