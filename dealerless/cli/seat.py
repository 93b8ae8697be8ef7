"""Turning a seat's flags into a player with a screen, and running their room."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from twisted.internet import reactor

from dealerless.api.bots import load_bot
from dealerless.failures import Failure
from dealerless.rooms.player import LendingRoom, LinkSettings, Player, SeatLender
from dealerless.runtime import Runtime
from dealerless.screens.base import Screen
from dealerless.screens.json_lines import JsonScreen
from dealerless.store.home import load_identity, open_store
from p2p.errors import Left
from p2p.net.sockets import Network

UNATTENDED_WAIT = 60


class SeatFlags(NamedTuple):
    plain: bool
    as_json: bool
    web: bool
    name: str | None = None
    hero: str | None = None
    bot: str | None = None
    quick_pass: bool = False
    keep_hand: bool = False
    wait: int | None = None
    stay: bool = False
    link: bool = False
    link_url: str | None = None
    link_port: int | None = None
    listen: str | None = None
    """A guest's, for its link. A host's is among its settings."""

    @property
    def link_settings(self) -> LinkSettings:
        is_wanted = self.link or self.link_url is not None or self.link_port is not None
        return LinkSettings(is_wanted, self.link_url, self.listen, self.link_port)


def run_room(
    flags: SeatFlags,
    table: Callable[[Player], Coroutine[Any, Any, None]],
    only_to_watch: bool = False,
) -> None:
    bot = None if flags.bot is None else load_bot(flags.bot)
    store = open_store()
    me = load_identity(store, flags.name)
    runtime = Runtime(reactor)
    screen = _open_screen(runtime, flags)
    wait = UNATTENDED_WAIT if flags.wait is None and not screen.is_watched else flags.wait
    is_person = screen.is_watched if only_to_watch else not bot and (flags.web or not flags.as_json)
    player = Player(
        runtime,
        Network(reactor),
        store,
        me,
        screen,
        flags.hero,
        bot,
        flags.bot or "",
        flags.quick_pass,
        flags.keep_hand,
        wait,
        stays=flags.stay or is_person,
        link=flags.link_settings,
        new_lender=_new_lender,
    )
    try:
        if flags.web:
            from dealerless.web.entry import open_table

            open_table(player, table, flags.as_json)
        else:
            runtime.run(lambda: table(player))
    except Left as left:
        if not flags.stay:
            raise
        screen.notice(left.advice)
    except KeyboardInterrupt:
        raise Failure("You left the table.") from None
    finally:
        screen.close()


def _new_lender(player: Player, room: LendingRoom) -> SeatLender:
    from dealerless.web.guests.lender import Lender

    return Lender(player, room)


def _open_screen(runtime: Runtime, flags: SeatFlags) -> Screen:
    if flags.web:
        from dealerless.web.entry import echo_screen

        return echo_screen(runtime, flags.as_json, flags.bot is not None, flags.stay)
    if flags.as_json:
        return JsonScreen(runtime, flags.bot is not None, flags.stay)
    from dealerless.terminal.fullscreen import open_console
    from dealerless.terminal.narrator import Narrator
    from dealerless.terminal.screen import TerminalScreen

    return (
        Narrator(runtime=runtime if flags.stay else None)
        if flags.bot
        else TerminalScreen(runtime, open_console(flags.plain))
    )
