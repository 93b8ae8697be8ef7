"""The ways into the browser: the lobby, a table under `--web`, and a replay."""

import os
import sys
import webbrowser
from collections.abc import Callable, Coroutine
from dataclasses import replace
from threading import Thread
from typing import Any
from urllib.parse import urlencode

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from dealerless.output import emit, say
from dealerless.rooms.player import Player
from dealerless.runtime import Runtime
from dealerless.screens.base import Screen, SeatLink
from dealerless.screens.json_lines import JsonScreen
from dealerless.store.home import load_identity, open_store
from dealerless.terminal.narrator import Narrator
from dealerless.web.guests.lender import Lender
from dealerless.web.live.actions import RoomActions
from dealerless.web.live.session import PageSession, RunRoom
from dealerless.web.lobby.actions import LobbyActions
from dealerless.web.replay.logs import ReplayLogs
from dealerless.web.replay.practice import practice_action
from dealerless.web.server import Server
from p2p.net.sockets import Network
from p2p.routes.invite import Invite

_LAST_WORDS_SECONDS = 0.1
"""For the page to be sent the result, and the news that the program has stopped."""


class _Invites(Screen):
    """All that the terminal shows while a person plays in the browser."""

    is_watched = True

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        Narrator().listening(invite, watch_invite, port)

    def link(self, link: SeatLink) -> None:
        Narrator().link(link)


class _JsonBeside(JsonScreen):
    """A move can come from standard input or from the page, so the first may end."""

    def _input_ended(self) -> None:
        pass


def echo_screen(runtime: Runtime, as_json: bool, has_bot: bool, stays: bool = False) -> Screen:
    """What a command prints while its table is in the browser."""
    if as_json:
        return _JsonBeside(runtime, has_bot, stays)
    return Narrator() if has_bot else _Invites()


def open_lobby() -> None:
    _Page(_plain_player(as_json=False), as_json=False).serve()


def open_replay(log: bytes, seat: int | None, moment: int, as_json: bool) -> None:
    page = _Page(_plain_player(as_json), as_json)
    place = {"replay": page.logs.put(log), "seat": seat or 0} | ({"at": moment} if moment else {})
    page.serve(f"#{urlencode(place)}")


def open_table(player: Player, run: RunRoom, as_json: bool) -> None:
    """A table that fails before any match ends the command, as does the end of a bot's match."""
    # --link is for this room, and not for those that the lobby opens later.
    page = _Page(replace(player, link=player.link._replace(is_wanted=False)), as_json)

    def run_first(at_page: Player) -> Coroutine[Any, Any, None]:
        return run(replace(at_page, link=player.link))

    async def enter() -> None:
        ended = Deferred[Exception | None]()  # apart, so that Ctrl-C is not taken for its ending
        page.session.enter("Your table", run_first, player.hero).chainDeferred(ended)
        error = await ended
        if error and (player.bot or not page.session.has_a_match):
            raise error
        if not player.bot:
            await _for_ever()

    page.serve(meanwhile=enter)


async def _for_ever() -> None:
    await Deferred[None]()


class _Page:
    def __init__(self, player: Player, as_json: bool) -> None:
        self._runtime = player.runtime
        self._as_json = as_json
        self.session = PageSession(player)
        self.logs = ReplayLogs(player.store, player.runtime.offload)

    def serve(
        self, place: str = "", meanwhile: Callable[[], Coroutine[Any, Any, None]] = _for_ever
    ) -> None:
        """Until `meanwhile` is done, or Ctrl-C."""

        async def run() -> None:
            room, lobby = RoomActions(self.session), LobbyActions(self.session)
            actions = room.for_anyone | room.for_owner | self.logs.actions | lobby.actions
            actions["practice"] = practice_action(self.session, self.logs)
            server = Server(self._runtime.reactor, self.session.feed, actions)
            try:
                self._announce(server.url + place)
                await meanwhile()
            finally:
                server.close()
                await self.session.leave()
                await deferLater(self._runtime.reactor, _LAST_WORDS_SECONDS)

        try:
            self._runtime.run(run)
        except KeyboardInterrupt:
            if self.session.player.bot:  # for anyone else, it is the usual way out
                raise

    def _announce(self, url: str) -> None:
        if self._as_json:
            emit(type="web", url=url)
            return
        say(f"Dealerless is at {url}")
        if _has_display():
            say("It is opening in your browser. Leave this running; Ctrl-C stops it.")
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        else:
            say("There is no display here, so open that address yourself. Ctrl-C stops it.")
            say('To play in this terminal instead, try "dealerless play fps" or "dealerless -h".')


def _has_display() -> bool:
    """With none, `webbrowser` would take over the terminal with a text browser."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _plain_player(as_json: bool) -> Player:
    store, runtime = open_store(), Runtime(reactor)
    echo = echo_screen(runtime, as_json, has_bot=False)
    return Player(runtime, Network(reactor), store, load_identity(store), echo, new_lender=Lender)
