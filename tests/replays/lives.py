"""Saved heroes who play real matches, and a disk that dies at a chosen write."""

from contextlib import suppress
from functools import cache

from dealerless.store.disk import Disk
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore
from dealerless.store.journal import ResumeState
from engine.moves import Move
from replays.career import read_career
from tests.p2p.tables import Peers, Veteran, identity

ANN, BOB = identity("Ann's hero"), identity("Bob's hero")
DISPOSABLE = ("locks", "cache")
DUEL = {"game": "cardrpg", "mode": "pvp"}


def veteran(hero, logs=()):
    last = logs and read_career(hero.key, logs)[-1]
    return Veteran(hero, last.sheet, last.agreement.match) if last else Veteran(hero)


def hunt(hero, seed=0, seats=1, **settings):
    """One battle of CardRPG, with this hero in seat 1."""
    peers = Peers("cardrpg", seats, seed, heroes={1: hero}, **settings)
    peers.play_until(lambda p: (q := p.prompt()) and q.need.about == "rest" and q.table.battles)
    peers.step(Move("stop"))
    return peers.finish()


@cache
def three_matches():
    """The logs of Ann's hero: alone, with a bot, and in a duel."""
    logs = [hunt(Veteran(ANN)).log()]
    logs.append(hunt(veteran(ANN, logs), seats=2, local=True).log())
    logs.append(Peers(**DUEL, heroes={1: veteran(ANN, logs)}).finish().log())
    return tuple(logs)


def claim_of(hero):
    previous = bytes.fromhex(hero.matches[-1]) if hero.matches else None
    return Veteran(hero.identity, hero.sheet, previous)


def save_match(heroes, hero, peers, seat=1):
    """What a table writes for one match, in the order that it writes it."""
    with heroes.hold(hero) as held:
        held.pending = peers.agreement.match.hex()
        heroes.save(held)
        peers.log(seat)
        records = peers.records[seat]
        with heroes.store.new_match(
            peers.agreement, ResumeState(peers.seeds[seat].hex())
        ) as journal:
            for part in (records[:1], records[1:-1], records[1:][-1:]):
                journal.append(part)
            heroes.settle(held)
            if not held.pending:
                journal.forget_resume_state()
    return held


def home_with_hero(path, name="Zoë", matches=1):
    heroes = HeroStore(Store(path))
    heroes.store.profile("Ann")
    hero = heroes.create(name, "cardrpg", "cardrpg")
    for seed in range(matches):
        hero = save_match(heroes, hero, hunt(claim_of(hero), seed))
    return heroes, hero


def flipped(data, at):
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def files_in(home):
    paths = (
        path for path in home.rglob("*") if path.is_file() and path.parent.name not in DISPOSABLE
    )
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}


class Killed(BaseException):
    pass


class DyingDisk(Disk):
    """Dies at a write: before it, after it, or with half of an append torn or zeroed."""

    WAYS = ("before", "torn", "zeroed", "after")

    def __init__(self, writes, way):
        self.writes_left, self.way = writes, way

    def write_all(self, files):
        for file in files:
            dying = self._is_last()
            if not dying or self.way == "after":
                super().write_all([file])
            if dying:
                raise Killed

    def write_at(self, path, offset, data):
        if not self._is_last():
            return super().write_at(path, offset, data)
        half = data[: len(data) // 2]
        left = {"before": b"", "torn": half, "zeroed": half.ljust(len(data), b"\0"), "after": data}
        super().write_at(path, offset, left[self.way])
        raise Killed

    def _is_last(self):
        self.writes_left -= 1
        return self.writes_left == -1


def dies(home, writes, way, work):
    """Whether `work`, given a store on such a disk, was cut short."""
    with suppress(Killed):
        work(HeroStore(Store(home, DyingDisk(writes, way))))
        return False
    return True
