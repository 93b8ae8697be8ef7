"""Log sizes and audit cost over simulated matches between bots, with the whole protocol.

Run it from the checkout: python -m scripts.bench_logs [MATCHES [BOT...]]
"""

import secrets
import statistics
import sys
import time
from random import Random

from engine.bots import BOTS
from engine.registry import find_game
from p2p.entries import Record
from p2p.header import Header, Seat, read_header, sign_header
from p2p.identity import Identity, is_signed
from p2p.replica import Replica
from p2p.wire import PROTOCOL
from replays.audit import audit
from replays.logfile import pack_front, pack_record


def play_log(bot: str, frags: int) -> bytes:
    game = find_game("fps")
    players = [Identity(secrets.token_bytes(32), name) for name in ("One", "Two")]
    seats = tuple(Seat(each.name, each.key, secrets.token_bytes(32)) for each in players)
    options = game.set_up(2, {"frags": frags}).options
    header = Header(PROTOCOL, game.name, game.version, options, seats, started=0)
    agreement = read_header(sign_header(header, players[0]))
    replicas = [Replica(agreement, each, secrets.token_bytes(32)) for each in players]
    records: list[Record] = []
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
    return pack_front(agreement.signed) + b"".join(map(pack_record, records))


def seconds_to_verify() -> float:
    signer = Identity(bytes(32), "")
    signature = signer.sign(bytes(32))
    started = time.process_time()
    for _ in range(200):
        is_signed(signer.key, bytes(32), signature)
    return (time.process_time() - started) / 200


def main(matches: int, bots: list[str]) -> None:
    print(f"{matches} simulated 5-frag matches a bot. The budget is 12 kB plus 3.5 kB a turn.")
    for bot in bots:
        shares, per_turn, costs = [], [], []
        for _ in range(matches):
            log = play_log(bot, 5)
            started = time.process_time()
            referee = audit(log).referee
            spent = time.process_time() - started
            assert referee
            turns = referee.table.turns
            shares.append(len(log) / (12_000 + 3_500 * turns))
            per_turn.append(len(log) / turns)
            costs.append(spent / turns / seconds_to_verify())
        print(
            f"{bot}: {statistics.median(per_turn):.0f} bytes a turn; "
            f"{statistics.median(shares):.0%} of the budget, at worst {max(shares):.0%}; "
            f"auditing a turn takes as long as {statistics.median(costs):.0f} signature checks"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30, sys.argv[2:] or ["random", "greedy"])
