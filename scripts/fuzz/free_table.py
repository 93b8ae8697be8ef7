"""Targets at a free table: an intent as a peer signs it, and a line as a player types it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random

from msgspec.structs import replace

from engine.free.cards import Deck, Face, pack_deck
from engine.free.game import FreeGame
from engine.free.plain import PlainTable
from engine.moves import MoveError
from p2p.match.entries import Intent, Signed
from p2p.match.free_replica import FreeReplica
from p2p.match.header import Agreement, Header, HeaderHost, HeaderSeat, read_header, sign_header
from p2p.match.intents import intent_message
from p2p.wire import Malformed, decode, encode

from .samples import PLAYERS

_GAME = FreeGame()
_SETUP = _GAME.set_up(2, {"hand": 2}, cards=pack_deck(Deck((Face("Ace to go", copies=8),))))
_POSITION = ((2, "play #2 down"), (1, "turn"), (1, "seal a"), (1, "create B"))
_LINES = (
    *("draw 2", "deal 1", "turn", "peek", "peek #2", "search", "play #4 down to 1", "discard #4"),
    *("aside #5", "take #5", "put ace on top", "give #4 to 1", "show hand to 1", "steal 1"),
    *("shuffle", "shuffle all", "shuffle hand", "flip #2", "tap #5", "count #5 a +1", "end"),
    *("count 1 a =-1", "roll 2d6", "seal b", "unseal", "create A | B | C", "change #5 | A"),
    *("repeal #5", "undo", "win 1 2", "yes", "no 1"),
)


def _settle(replicas: list[FreeReplica]) -> None:
    position = -1
    while position < (position := replicas[0].referee.position):
        for speaker, listener in (replicas[::-1], replicas):
            speaker.speak()
            for signed in speaker.entries[listener.referee.position :]:
                listener.hear(signed)
            for item in speaker.for_orderer():
                if isinstance(item, Intent):
                    listener.hear_intent(item)


@cache
def _opening() -> tuple[Agreement, list[Signed]]:
    seats = tuple(HeaderSeat(each.name, each.key, bytes(32)) for each in PLAYERS[:2])
    host = HeaderHost(seats[0].name, seats[0].key)
    header = Header(_GAME.name, _GAME.version, _SETUP.options, host, seats, 0, cards=_SETUP.cards)
    agreement = read_header(sign_header(header, PLAYERS[0]))
    _settle(replicas := _replicas(agreement, []))
    for seat, line in _POSITION:
        _type(replicas[seat - 1], line)
        _settle(replicas)
    return agreement, replicas[0].entries


def _replicas(agreement: Agreement, entries: list[Signed]) -> list[FreeReplica]:
    replicas = [FreeReplica(agreement, player, player.key) for player in PLAYERS[:2]]
    for replica in replicas:
        replica.restore(entries)
    return replicas


def _type(replica: FreeReplica, line: str) -> None:
    update = replica.take_update()
    assert update and update.prompt
    replica.choose(0, _GAME.read(line, update.prompt))


def intent(data: bytes) -> None:
    """Truly signed by a guest. Whatever it says, the orderer commits no foul, and play goes on."""
    try:
        read = decode(data, Intent)
    except Malformed:
        return
    agreement, entries = _opening()
    replicas = _replicas(agreement, entries)
    read = replace(read, head=replicas[0].referee.head)
    signature = PLAYERS[1].sign(intent_message(agreement.match, read))
    replicas[0].hear_intent(replace(read, signature=signature))
    if read.seal:  # the guest's own replica could not open a seal that it did not make
        replicas[0].speak()
    else:
        _settle(replicas)
    update = replicas[0].take_update()
    assert update and (due := replicas[0].referee.due) and due.step is Intent
    agreement.game.view(update.table, update.known, [1])


def intents() -> Iterator[bytes]:
    for line in _LINES:
        guest = _replicas(*_opening())[1]
        _type(guest, line)
        guest.speak()
        yield encode(guest.for_orderer()[0])


def typed_line(data: bytes) -> None:
    """A move that is accepted is spelled as itself, and every seat can agree to it."""
    plain = PlainTable(_SETUP, Random(0))
    for seat, line in _POSITION:
        plain.play(seat, line)
    try:
        move = _GAME.read(data.decode(errors="surrogateescape"), prompt := plain.prompt(2))
    except MoveError:
        return
    assert _GAME.read(_GAME.spell(move), prompt) == move
    plain.make(2, move)
    with suppress(MoveError):
        plain.play(1, "yes")
    encode(_GAME.summary(plain.table))


def typed_lines() -> Iterator[bytes]:
    return (line.encode() for line in _LINES)
