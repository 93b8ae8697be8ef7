"""Logs of simulated FPS matches, played with the whole protocol: auditing, seeking and size."""

import secrets
from collections.abc import Iterator
from functools import cache, partial
from random import Random
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from engine.bots import BOTS
from engine.registry import find_game
from p2p.identity import Identity, is_signed
from p2p.match.entries import LogRecord
from p2p.match.header import Header, HeaderHost, HeaderSeat, read_header, sign_header
from p2p.match.replica import Replica
from replays.audit import Verdict, audit
from replays.logfile import pack_front, pack_record
from replays.playback import Playback

from .measuring import Figure, ratio, timer

MATCHES = 70


class Played(NamedTuple):
    log: bytes
    turns: int
    match: str


def play(bot: str, frags: int, first: Identity | None = None) -> Played:
    game = find_game("fps")
    players = [Identity(secrets.token_bytes(32), name) for name in ("One", "Two")]
    players[0] = first or players[0]
    seats = tuple(HeaderSeat(each.name, each.key, secrets.token_bytes(32)) for each in players)
    options = game.set_up(2, {"frags": frags}).options
    host = HeaderHost(players[0].name, players[0].key)
    header = Header(game.name, game.version, options, host, seats, started=0)
    agreement = read_header(sign_header(header, players[0]))
    replicas = [Replica(agreement, each, secrets.token_bytes(32)) for each in players]
    records: list[LogRecord] = []
    while due := replicas[0].referee.due:
        speaker, listener = replicas[due.seat - 1], replicas[2 - due.seat]
        speaker.speak()
        if not (spoken := speaker.take_records()):
            update = speaker.take_update()
            assert update and update.prompt
            speaker.choose(update.prompt.number, BOTS[bot](game, update.prompt, Random()))
        for record in spoken:
            listener.hear(record.signed)
        records += listener.take_records()
    log = pack_front(agreement.signed) + b"".join(map(pack_record, records))
    return Played(log, replicas[0].referee.table.turns, agreement.match.hex())


@cache
def matches(bot: str, frags: int) -> list[Played]:
    """As many frags in all, whatever the limit."""
    return [play(bot, frags) for _ in range(MATCHES * 5 // frags)]


def auditing() -> Iterator[Figure]:
    """Greedy bots kill quickly, and so shuffle often: their turns cost more than random ones."""
    signer, message = Identity(bytes(32), ""), bytes(32)
    unit = timer(partial(is_signed, signer.key, message, signer.sign(message)), repeats=500)

    def verifications_a_turn(played: list[Played]) -> float:
        before, started = unit(), process_time()
        assert all(audit(each.log).verdict is Verdict.COMPLETE for each in played)
        seconds = (process_time() - started) / sum(each.turns for each in played)
        return seconds / fmean([before, unit()])

    shorts, longs = [], []
    for number, played in enumerate(matches("greedy", 50)):
        shorts.append(verifications_a_turn(matches("greedy", 5)[10 * number : 10 * number + 10]))
        longs.append(verifications_a_turn([played]))
    short, long = median(shorts), median(longs)
    yield Figure("Auditing a turn of 5-frag FPS, in Ed25519 verifications", short, at_most=45)
    yield Figure("  of 50-frag FPS", long, at_most=45)
    yield Figure("  the second over the first", long / short, at_most=1)


def seeking() -> Iterator[Figure]:
    referee = audit(matches("greedy", 50)[0].log).referee
    assert referee
    game, setup, events = referee.agreement.game, referee.agreement.setup, list(referee.news)
    playback = Playback(referee, {1: "One", 2: "Two"})

    def from_the_start() -> None:
        """The quickest replay that there is: nothing is checked, and nothing told."""
        table = game.new_table(setup)
        for event in events:
            event.apply(table)

    seeks = (timer(partial(playback.table_at, each), 10) for each in range(len(playback.moments)))
    slowest = max(seeks, key=lambda seek: min(seek(), seek()))
    share = ratio(slowest, timer(from_the_start, repeats=5))
    yield Figure("The slowest seek in 50 frags, over replaying from the start", share, at_most=0.1)


def sizes() -> Iterator[Figure]:
    for bot in ("random", "greedy"):
        played = matches(bot, 5)
        a_turn = median(len(each.log) / each.turns for each in played)
        worst = max(len(each.log) / (12_000 + 3_500 * each.turns) for each in played)
        yield Figure(f"A log of {bot} bots, bytes a turn", a_turn)
        yield Figure("  the largest, over 12 kB plus 3.5 kB a turn", worst, at_most=1)
