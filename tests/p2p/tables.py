"""Replicas wired to each other with no network, for tests of the protocol and the log."""

from hashlib import sha256
from random import Random
from typing import NamedTuple

from engine.bots import BOTS
from engine.registry import find_game
from p2p.identity import Identity
from p2p.match.entries import STATE_CHECK, Entry, RecordKind, Removal
from p2p.match.format1 import Header1
from p2p.match.free_replica import new_replica
from p2p.match.header import Header, HeaderHost, HeaderSeat, hero_kind, read_header, sign_header
from p2p.match.hero import make_claim
from p2p.match.seat_secrets import SeatSecrets
from p2p.wire import decode, encode
from replays.logfile import pack_front, pack_record

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
STARTED = 1_800_000_000


def seeded(*parts):
    return sha256(repr(parts).encode()).digest()


def identity(name):
    return Identity(seeded("identity", name), name)


class Veteran(NamedTuple):
    """What a seat claims for its hero."""

    identity: Identity
    sheet: dict | None = None
    previous: bytes | None = None


def header(
    game="fps",
    seats=2,
    seed=0,
    first=None,
    names=NAMES,
    heroes=None,
    local=False,
    clock=None,
    host=None,
    held_by=None,
    cards=None,
    **options,
):
    """A seat that needs a hero, and has none in `heroes`, brings a new one.

    The host, by default seat 1's player, and the holders in `held_by` are given by name.
    """
    rules = find_game(game)
    setup, players = rules.set_up(seats, options, cards=cards), []
    for number, name in enumerate(names[:seats], 1):
        key, nonce = identity(name).key, seeded(seed, name)
        hero = (heroes or {}).get(number) or Veteran(identity(f"{name}'s hero"))
        claim = make_claim(*hero, key, nonce) if hero_kind(rules, setup, number) else None
        holder = (held_by or {}).get(number)
        held = ("greedy", identity(holder).key) if holder else ()
        players.append(HeaderSeat(name, key, nonce, claim, *held))
    signer = HeaderHost(host or names[0], identity(host or names[0]).key)
    terms = {"first": first, "clock": clock, "local": local, "cards": cards}
    return Header(game, rules.version, setup.options, signer, tuple(players), STARTED, **terms)


def in_format_1(header):
    fields = decode(encode(header), dict)
    del fields["format"], fields["host"]
    return decode(encode(fields | {"protocol": 1}), Header1)


class Peers:
    """Seats count from 1. Shuffles use real randomness, so no two tables with hands play alike."""

    def __init__(
        self, game="fps", seats=2, seed=0, bot="greedy", keep_hand=(), log_format=2, **options
    ):
        proposed = header(game, seats, seed, **options)
        self.identities = {n: identity(seat.name) for n, seat in enumerate(proposed.seats, 1)}
        stored = in_format_1(proposed) if log_format == 1 else proposed
        self.agreement = read_header(sign_header(stored, identity(proposed.host.name)))
        self.seeds = {seat: seeded("secret", seed, seat) for seat in self.identities}
        self.replicas = {
            seat: new_replica(self.agreement, each, self.seeds[seat], seat in keep_hand)
            for seat, each in self.identities.items()
        }
        self.records = {seat: [] for seat in self.replicas}
        self.updates = {seat: [] for seat in self.replicas}
        self.bot = BOTS[bot]
        self.chance = Random(seed)
        self.away = set()
        """Seats that hear nothing."""

    @property
    def referee(self):
        return self.replicas[min(self.replicas.keys() - self.away)].referee

    @property
    def due(self):
        return self.referee.due

    def log(self, seat=1):
        self.records[seat] += self.replicas[seat].take_records()
        return pack_front(self.agreement.signed) + b"".join(map(pack_record, self.records[seat]))

    def prompt(self):
        """The decision that is open, if one is."""
        update = self.due and self.replicas[self.due.seat].take_update()
        if update:
            self.updates[self.due.seat].append(update)
        return update and update.prompt

    def step(self, move=None):
        """The seat that is due says all that it owes, and the others hear it."""
        speaker = self.replicas[self.due.seat]
        if (prompt := self.prompt()) and (move or not prompt.need.idle):
            chosen = move or self.bot(self.agreement.game, prompt, self.chance)
            speaker.choose(prompt.number, chosen)
        speaker.speak()
        self.spread(speaker)

    def bystander(self, name="Hal"):
        """A replica for someone with no seat, which has heard everything so far."""
        replica = new_replica(self.agreement, identity(name), b"")
        replica.restore(self.entries(min(self.replicas.keys() - self.away)))
        return replica

    def removal(self, *seats, entered_by=1):
        voters = (seat for seat in self.referee.dealer.seats if seat not in seats)
        return Removal(
            seats, tuple(self.replicas[voter].vote(seats, entered_by) for voter in voters)
        )

    def remove(self, *seats):
        """These seats go away, and the first of the others enters everyone's votes."""
        self.away |= set(seats)
        host = self.replicas[min(self.replicas.keys() - self.away)]
        host.enter_removal(self.removal(*seats, entered_by=host.seat))
        self.spread(host)

    def spread(self, speaker):
        spoken = speaker.take_records()
        self.records[speaker.seat] += spoken
        for seat, replica in self.replicas.items():
            if seat in self.away:
                continue
            if replica is not speaker:
                for record in spoken:
                    replica.hear(record.signed)
                self.records[seat] += replica.take_records()
            if update := replica.take_update():
                self.updates[seat].append(update)

    def play_until(self, stop):
        while self.due and not stop(self):
            self.step()
        return self

    def finish(self):
        return self.play_until(lambda peers: False)

    def entries(self, seat=1):
        return [record.signed for record in self.records[seat] if record.kind is RecordKind.ENTRY]

    def restarted(self, seat, entries=None):
        """A new replica for a seat, from its log or from these entries."""
        replica = new_replica(self.agreement, self.identities[seat], self.seeds[seat])
        replica.restore(self.entries(seat) if entries is None else entries)
        return replica

    def holder(self, seat):
        """The real maker of a seat's steps, for a cheat to build on."""
        dealer = self.replicas[seat].referee.dealer
        holder = SeatSecrets(dealer, self.agreement.match, seat, self.seeds[seat], keep_hand=False)
        holder.look()
        return holder

    def forge(self, seat, /, *steps, **fields):
        """Any steps at all, truly signed by a seat as the next entry."""
        replica = self.replicas[seat]
        state = replica.referee.state_hash[:STATE_CHECK]
        entry = {"position": replica.referee.position, "seat": seat, "state": state} | fields
        return replica.sign(encode(Entry(steps=steps, **entry)))


def owes(step):
    return lambda peers: peers.due.step is step


def steps_of(signed):
    return decode(signed.body, Entry).steps


def reach(stop, **settings):
    """A table at a moment when `stop` holds. Deals differ, so it may take a few matches."""
    for seed in range(50):
        peers = Peers(seed=seed, **settings).play_until(stop)
        if peers.due:
            return peers
    raise AssertionError("no match reached that moment")
