"""`play`, `host`, `join`, `watch` and `resume`: the commands that put you in a room."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from dealerless.cli import options
from dealerless.cli.connecting import choose_nearby, offer_remote_route
from dealerless.cli.inputs import parse_settings, read_cards
from dealerless.cli.review import own_seat
from dealerless.cli.seat import SeatFlags, run_room
from dealerless.failures import BadUsage, Failure
from dealerless.output import emit, say
from dealerless.practice import PracticeStart, find_start
from dealerless.rooms import resume as resuming
from dealerless.rooms import start
from dealerless.rooms.practice import practise
from dealerless.store import unfinished
from dealerless.store.home import load_identity, open_store
from dealerless.store.host_settings import HostSettings
from engine.game import Game
from engine.registry import find_game
from p2p.routes.address import DEFAULT_PORT
from p2p.routes.invite import parse_target
from replays.saved_page import log_in

_stay = click.option(
    "--stay",
    is_flag=True,
    help="Under --bot or --json, stay in the room after a match, and read its commands.",
)
_screen = options.together(options.web, options.plain, options.as_json, _stay)
_name = click.option("--name", metavar="NAME", help="Your name, for this table only.")
_wait = click.option(
    "--wait",
    type=click.IntRange(0, 10**6),
    metavar="SECONDS",
    help="Save and go if someone stays away this long. 60 under --bot or --json.",
)
_link = options.together(
    click.option("--link", is_flag=True, help="Let friends join from a browser, through you."),
    click.option("--link-url", metavar="URL", help="As --link, giving out this tunnel's address."),
    click.option(
        "--link-port",
        type=click.IntRange(0, 65535),
        metavar="N",
        help="As --link, on this port in place of 7374.",
    ),
)
_moves = options.together(
    click.option(
        "--bot",
        metavar="BOT",
        help="A bot takes your seat: random, greedy, search or module:Class.",
    ),
    click.option(
        "--quick-pass",
        is_flag=True,
        help="Pass at once when you hold no response. Your opponent can then tell from any "
        "pause that you hold one.",
    ),
)
_new_seat = options.together(
    _name,
    click.option("--hero", metavar="NAME", help="The hero to play, who is made on first use."),
    _moves,
    click.option(
        "--keep-hand",
        is_flag=True,
        help="Keep your deck key back at the end, so that replays do not show your last hand.",
    ),
    _screen,
)
_new_match = options.together(
    click.argument("game"),
    click.option("--seats", type=int, metavar="N", help="How many play."),
    options.settings,
    options.cards,
    options.columns,
)


@click.command()
@_new_match
@click.option(
    "--against",
    default="greedy",
    metavar="BOT",
    help="For any other seats: easy (random), normal (greedy, the default) or hard (search).",
)
@click.option("--from", "log", metavar="LOG", help="Practise from a point in this match.")
@click.option("--turn", type=click.IntRange(0), metavar="N", help="With --from: the turn.")
@click.option("--seat", "number", type=int, metavar="N", help="With --from: the seat to play.")
@_new_seat
def play(
    game: str,
    seats: int | None,
    settings: Sequence[str],
    cards: str | None,
    columns: Sequence[str],
    against: str,
    log: str | None,
    turn: int | None,
    number: int | None,
    **flags: Any,
) -> None:
    """Play on this machine, alone or with bots."""
    seat = SeatFlags(**flags)
    rules = _find_game(game, seat)
    if log is not None:
        if settings or columns or (seats, cards, seat.hero) != (None, None, None):
            raise BadUsage("With --from, the log gives the seats, options, cards and heroes.")
        run_room(
            seat,
            partial(practise, start=_practice_start(rules, log, turn, number), against=against),
        )
        return
    if (turn, number) != (None, None):
        raise BadUsage("--turn and --seat go with --from LOG. For how many play, use --seats.")
    setup = start.set_up(rules, parse_settings(settings), seats, read_cards(rules, cards, columns))
    run_room(seat, lambda player: start.play(player, rules, setup, against))


@click.command()
@_new_match
@click.option(
    "--clock",
    type=click.IntRange(1, 7 * 24 * 3600),
    metavar="SECONDS",
    help="The time for a move, after which the others may stop waiting.",
)
@click.option("--bots", default="", metavar="A,B", help="Bots to seat. They count towards --seats.")
@options.hosting
@_link
@_wait
@_new_seat
def host(
    game: str,
    seats: int | None,
    settings: Sequence[str],
    cards: str | None,
    columns: Sequence[str],
    clock: int | None,
    bots: str,
    **flags: Any,
) -> None:
    """Open a room, and print an invite for your friends."""
    changes, seat = _split(flags)
    rules, hosting = _find_game(game, seat), replace(HostSettings(DEFAULT_PORT), **changes)
    kinds = [each.strip() for each in bots.split(",") if each.strip()]
    setup = start.set_up(
        rules, parse_settings(settings), seats, read_cards(rules, cards, columns), True, len(kinds)
    )
    offer_remote_route(hosting, seat.bot, seat.as_json)
    run_room(seat, lambda player: start.host(player, rules, setup, hosting, clock, kinds))


@click.command()
@click.argument("target", nargs=-1, metavar="[TARGET]")
@_link
@click.option("--listen", metavar="ADDRESS", help="Serve your link on this address only.")
@_wait
@_new_seat
def join(target: Sequence[str], **flags: Any) -> None:
    """Join a room by its invite, or by an address such as host:port.

    With neither, it lists the tables on your network.
    """
    seat = SeatFlags(**flags)
    table = parse_target(" ".join(target)) if target else choose_nearby(seat.bot, seat.as_json)
    if table:
        run_room(seat, partial(start.join, target=table))


@click.command()
@click.argument("target", nargs=-1, required=True, metavar="INVITE")
@_name
@_wait
@_screen
def watch(target: Sequence[str], **flags: Any) -> None:
    """Follow a match as a spectator, checking all of it yourself."""
    table = partial(start.join, target=parse_target(" ".join(target)), only_to_watch=True)
    run_room(SeatFlags(**flags), table, only_to_watch=True)


@click.command()
@click.argument("match", required=False)
@click.option("--join", "target", metavar="TARGET", help="The host's new invite or address.")
@click.option("--host", "take_over", is_flag=True, help="Take over hosting.")
@click.option("--abandon", is_flag=True, help="Close the match for good, and free its hero.")
@options.hosting
@_link
@_wait
@_moves
@_screen
def resume(
    match: str | None, target: str | None, take_over: bool, abandon: bool, **flags: Any
) -> None:
    """Go on with an unfinished match, by default the latest."""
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
    way = resuming.ResumeRoute(None if target is None else parse_target(target), take_over, changes)
    run_room(seat, lambda player: resuming.resume(player, paths[0], way))


def _practice_start(game: Game[Any], log: str, turn: int | None, seat: int | None) -> PracticeStart:
    store = open_store()
    data = log_in(store.read(store.find(log)))
    found = find_start(data, own_seat(store, data) if seat is None else seat, turn or 0)
    if (played := found.referee.agreement.game).name != game.name:
        raise BadUsage(
            f'That is a match of {played.title}, so use "dealerless play {played.name}".'
        )
    return found


def _split(flags: dict[str, Any]) -> tuple[dict[str, Any], SeatFlags]:
    """The hosting flags that were given, and the seat's."""
    hosting = {name: flags.pop(name) for name in HostSettings.__struct_fields__ if name in flags}
    given = {name: value for name, value in hosting.items() if value not in (None, ())}
    return given, SeatFlags(**flags)


def _find_game(name: str, seat: SeatFlags) -> Game[Any]:
    game = find_game(name)
    if seat.bot is not None:
        game.require_bots()
    if seat.hero is not None and game.heroes is None:
        raise BadUsage(f"{game.title} has no heroes, so leave out --hero.")
    return game
