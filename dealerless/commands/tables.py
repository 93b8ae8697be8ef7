"""`play`, `host`, `join`, `watch` and `resume`: flags become a player, who then sits down."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from twisted.internet import reactor

from dealerless.api.bots import load_bot
from dealerless.cli.inputs import parse_settings, read_cards
from dealerless.commands.connecting import choose_nearby, offer_port_mapping
from dealerless.failures import BadUsage, Failure
from dealerless.json_screen import JsonScreen
from dealerless.output import emit, say
from dealerless.runtime import Runtime
from dealerless.screen import Screen
from dealerless.store import unfinished
from dealerless.store.home import load_identity, open_store
from dealerless.store.host_settings import HostSettings
from dealerless.tables import resume as resuming
from dealerless.tables import start
from dealerless.tables.player import Player
from dealerless.tables.watch import watch as spectate
from engine.game import Game
from engine.registry import find_game
from p2p.net.sockets import Network
from p2p.routes.address import DEFAULT_PORT
from p2p.routes.invite import parse_target

UNATTENDED_WAIT = 60

Settings = Sequence[str]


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


def play(
    game: str, seats: int | None, settings: Settings, cards: str | None, against: str, **flags: Any
) -> None:
    seat = SeatFlags(**flags)
    rules = _find_game(game, seat)
    setup = start.set_up(rules, parse_settings(settings), seats, read_cards(cards))
    _sit(seat, lambda player: start.play(player, rules, setup, against))


def host(
    game: str,
    seats: int | None,
    settings: Settings,
    cards: str | None,
    clock: int | None,
    **flags: Any,
) -> None:
    changes, seat = _split(flags)
    rules, door = _find_game(game, seat), replace(HostSettings(DEFAULT_PORT), **changes)
    setup = start.set_up(rules, parse_settings(settings), seats, read_cards(cards), hosted=True)
    offer_port_mapping(door, seat.bot, seat.as_json)
    _sit(seat, lambda player: start.host(player, rules, setup, door, clock))


def join(target: Sequence[str], **flags: Any) -> None:
    seat = SeatFlags(**flags)
    table = parse_target(" ".join(target)) if target else choose_nearby(seat.bot, seat.as_json)
    if table:
        _sit(seat, partial(start.join, target=table))


def watch(target: Sequence[str], **flags: Any) -> None:
    _sit(SeatFlags(**flags), partial(spectate, target=parse_target(" ".join(target))))


def resume(
    match: str | None, target: str | None, take_over: bool, abandon: bool, **flags: Any
) -> None:
    changes, seat = _split(flags)
    if target is not None and (take_over or changes):
        raise BadUsage("--join makes you a guest, so it cannot go with the flags for hosting.")
    store = open_store()
    paths = unfinished.resumable(store) if match is None else [store.find(match)]
    if not paths:
        raise Failure('You have no unfinished match. "dealerless matches" lists them all.')
    if abandon:
        meant = unfinished.abandon(store, load_identity(store), paths[0])
        emit(type="event", text=meant, tone="outcome", seat=None) if seat.as_json else say(meant)
        return
    way = resuming.Way(None if target is None else parse_target(target), take_over, changes)
    _sit(seat, lambda player: resuming.resume(player, paths[0], way))


def _split(flags: dict[str, Any]) -> tuple[dict[str, Any], SeatFlags]:
    """The door's flags that were given, and the seat's."""
    door = {name: flags.pop(name) for name in HostSettings.__struct_fields__ if name in flags}
    given = {name: value for name, value in door.items() if value not in (None, ())}
    return given, SeatFlags(**flags)


def _find_game(name: str, seat: SeatFlags) -> Game[Any]:
    game = find_game(name)
    if seat.hero is not None and game.heroes is None:
        raise BadUsage(f"{game.title} has no heroes, so leave out --hero.")
    return game


def _sit(flags: SeatFlags, table: Callable[[Player], Coroutine[Any, Any, None]]) -> None:
    bot = None if flags.bot is None else load_bot(flags.bot)
    store = open_store()
    me = load_identity(store, flags.name)
    runtime = Runtime(reactor)
    screen = _open_screen(runtime, flags)
    wait = UNATTENDED_WAIT if flags.wait is None and not screen.is_watched else flags.wait
    player = Player(
        runtime,
        Network(reactor),
        store,
        me,
        screen,
        flags.hero,
        bot,
        flags.quick_pass,
        flags.keep_hand,
        wait,
    )
    try:
        if flags.web:
            from dealerless.web.entry import open_table

            open_table(player, table, flags.as_json)
        else:
            runtime.run(lambda: table(player))
    except KeyboardInterrupt:
        raise Failure("You left the table.") from None
    finally:
        screen.close()


def _open_screen(runtime: Runtime, flags: SeatFlags) -> Screen:
    if flags.web:
        from dealerless.web.entry import echo_screen

        return echo_screen(runtime, flags.as_json, has_bot=flags.bot is not None)
    if flags.as_json:
        return JsonScreen(runtime, reads_input=flags.bot is None)
    from dealerless.terminal.fullscreen import open_console
    from dealerless.terminal.narrator import Narrator
    from dealerless.terminal.screen import TerminalScreen

    return Narrator() if flags.bot else TerminalScreen(runtime, open_console(flags.plain))
