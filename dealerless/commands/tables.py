"""`play`, `host` and `join`: three ways to a party, and then the same sitting."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple

from twisted.internet import reactor
from twisted.internet.defer import Deferred, succeed

from dealerless.commands.settings import parse_settings
from dealerless.failures import Failure
from dealerless.home import load_identity, open_store
from dealerless.json_screen import JsonScreen
from dealerless.opponents import seat_bots
from dealerless.runtime import Runtime
from dealerless.screen import Screen
from dealerless.sitting import Sitting
from engine.bots import find_bot
from engine.registry import find_game
from p2p.identity import Identity
from p2p.net import guest
from p2p.net.address import Address, parse_address, parse_interface, reachable_hosts
from p2p.net.invite import Invite, parse_target
from p2p.net.lobby import Knock, Lobby
from p2p.net.party import Party
from p2p.net.sockets import listen

BOT_PAUSE = 0.7

Gather = Callable[[Runtime, Identity, Screen], AbstractAsyncContextManager[Party]]


class SeatFlags(NamedTuple):
    name: str | None
    bot: str | None
    quick_pass: bool
    keep_hand: bool
    plain: bool
    as_json: bool


class DoorFlags(NamedTuple):
    port: int
    listen: str | None
    advertise: Sequence[str]
    is_open: bool


def play(game_name: str, against: str, settings: Sequence[str], flags: SeatFlags) -> None:
    game = find_game(game_name)
    setup = game.set_up(game.seats[0], parse_settings(settings))
    find_bot(against)

    @asynccontextmanager
    async def gather(runtime: Runtime, me: Identity, screen: Screen) -> AsyncIterator[Party]:
        yield seat_bots(runtime, me, game, setup, against, BOT_PAUSE if screen.is_watched else 0)

    _sit(flags, gather)


def host(
    game_name: str, seats: int | None, settings: Sequence[str], door: DoorFlags, flags: SeatFlags
) -> None:
    game = find_game(game_name)
    setup = game.set_up(game.seats[0] if seats is None else seats, parse_settings(settings))
    interface = None if door.listen is None else parse_interface(door.listen)
    advertised = [parse_address(each, default_port=0) for each in door.advertise]

    @asynccontextmanager
    async def gather(runtime: Runtime, me: Identity, screen: Screen) -> AsyncIterator[Party]:
        def admit(knock: Knock) -> Deferred[bool]:
            screen.safety_phrase(knock.phrase)
            return succeed(True)

        approve = admit if door.is_open else screen.approve
        lobby = Lobby(runtime.reactor, me, game, setup, approve, screen.notice)
        listener = listen(runtime.reactor, me, interface, door.port, lobby.knock)
        try:
            port = listener.getHost().port
            places = advertised or [Address(each, port) for each in reachable_hosts(interface)]
            addresses = tuple(Address(place.host, place.port or port) for place in places)
            screen.listening(Invite(me.key, lobby.secret, addresses), port)
            yield await lobby.full
        finally:
            lobby.close()
            listener.stopListening()

    _sit(flags, gather)


def join(typed: str, flags: SeatFlags) -> None:
    target = parse_target(typed)

    @asynccontextmanager
    async def gather(runtime: Runtime, me: Identity, screen: Screen) -> AsyncIterator[Party]:
        screen.notice("Reaching the table…")
        yield await guest.join(runtime.reactor, me, target, screen.safety_phrase)

    _sit(flags, gather)


def _sit(flags: SeatFlags, gather: Gather) -> None:
    bot = None if flags.bot is None else find_bot(flags.bot)
    store = open_store()
    me = load_identity(store, flags.name)
    runtime = Runtime(reactor)
    screen = _open_screen(runtime, flags)
    sitting = Sitting(
        runtime,
        screen,
        store.new_match,
        bot,
        quick_pass=flags.quick_pass,
        keep_hand=flags.keep_hand,
    )

    async def command() -> None:
        async with gather(runtime, me, screen) as party:
            await sitting.run(party)

    try:
        runtime.run(command)
    except KeyboardInterrupt:
        raise Failure("You left the table.") from None
    finally:
        screen.close()


def _open_screen(runtime: Runtime, flags: SeatFlags) -> Screen:
    if flags.as_json:
        return JsonScreen(runtime, reads_input=flags.bot is None)
    from dealerless.terminal.console import open_console
    from dealerless.terminal.screen import LineScreen, TerminalScreen

    return LineScreen() if flags.bot else TerminalScreen(runtime, open_console(flags.plain))
