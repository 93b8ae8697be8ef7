"""Sound matches and positions, from which the fuzzers start."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any, NamedTuple

from engine.bots import find_bot
from engine.game import Game
from engine.match import Match
from engine.options import Setup
from engine.plain import PlainDealer
from engine.registry import current_games
from p2p.fair.hashing import digest
from p2p.identity import Identity
from p2p.match.entries import LogRecord, Removal
from p2p.match.header import (
    Agreement,
    Header,
    HeaderHost,
    HeaderSeat,
    hero_kind,
    read_header,
    sign_header,
)
from p2p.match.hero import make_claim
from p2p.match.replica import Replica

PLAYERS = [Identity(digest("fuzz player", seat), f"Seat {seat}") for seat in (1, 2, 3)]
_ENTRIES = 16


class Opening(NamedTuple):
    agreement: Agreement
    records: list[LogRecord]


def _tables() -> Iterator[tuple[Game[Any], Setup]]:
    for game in current_games().values():
        if game.has_bots:
            yield game, game.set_up(min(game.seats[-1], len(PLAYERS)), {})


@cache
def openings() -> list[Opening]:
    """The first entries of a match of each game, with a removal where one is allowed."""
    return [_opening(game, setup) for game, setup in _tables()]


def _opening(game: Game[Any], setup: Setup) -> Opening:
    players, nonce = PLAYERS[: setup.seats], bytes(32)
    seats = []
    for number, player in enumerate(players, 1):
        claim = make_claim(player, None, None, player.key, nonce)
        seats.append(
            HeaderSeat(
                player.name, player.key, nonce, claim if hero_kind(game, setup, number) else None
            )
        )
    host = HeaderHost(players[0].name, players[0].key)
    header = Header(game.name, game.version, setup.options, host, tuple(seats), 0)
    agreement = read_header(sign_header(header, players[0]))
    replicas = [Replica(agreement, player, player.key) for player in players]
    referee, bot, chance = replicas[0].referee, find_bot("greedy"), Random(0)
    while (due := referee.due) and referee.position < _ENTRIES:
        speaker, voters = replicas[due.seat - 1], referee.voters((due.seat,))
        if voters and referee.position > _ENTRIES - 4:
            speaker = replicas[voters[0] - 1]
            votes = tuple(replicas[voter - 1].vote((due.seat,), speaker.seat) for voter in voters)
            speaker.enter_removal(Removal((due.seat,), votes))
        elif (update := speaker.take_update()) and update.prompt:
            speaker.choose(update.prompt.number, bot(game, update.prompt, chance))
        speaker.speak()
        for replica in replicas:
            for signed in speaker.entries[replica.referee.position :]:
                replica.hear(signed)
    return Opening(agreement, replicas[0].take_records())


@cache
def positions() -> list[tuple[Match[Any], PlainDealer]]:
    """Three of each kind of decision in each game. The dealer knows every card in them."""
    found: list[tuple[Match[Any], PlainDealer]] = []
    for game, setup in _tables():
        by_kind: dict[str, list[tuple[Match[Any], PlainDealer]]] = {}
        for seed, name in enumerate(("greedy", "random", "greedy")):
            match, dealer = Match(game, game.new_table(setup)), PlainDealer(Random(seed))
            while prompt := dealer.next_prompt(match):
                by_kind.setdefault(prompt.need.about, []).append((match.copy(), dealer))
                dealer.play(match, prompt, find_bot(name)(game, prompt, dealer.chance))
        for each in by_kind.values():
            found += (each[0], each[len(each) // 2], each[-1])
    return found
