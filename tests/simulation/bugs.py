"""Bugs to plant in the real code, to show that the simulator finds them."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from dealerless.store.files import StoreError
from dealerless.store.journal import Journal
from p2p.match.forks import Branch
from p2p.match.seat_secrets import SeatSecrets
from p2p.room import sync
from p2p.room.play import MatchPlay
from p2p.room.sync import ChainSync
from tests.simulation.plans import plan_for
from tests.simulation.run import simulate
from tests.simulation.world import Violation


class Bug(NamedTuple):
    plant: Callable
    needs: str | None = None
    """The fault that is likeliest to bring it out. To save time, only that one strikes."""


def _signs_before_catching_up():
    return patch.object(ChainSync, "may_sign", property(lambda self: not self._only_watches))


def _lease_never_ends():
    def may_sign(self):
        with patch.object(sync, "LEASE_SECONDS", 10**9):
            return real.fget(self)

    real = ChainSync.may_sign
    return patch.object(ChainSync, "may_sign", property(may_sign))


def _signs_at_once_after_moving():
    def start(sync, context, replica, is_host, is_new, has_moved):
        real(sync, context, replica, is_host, is_new, False)

    real = ChainSync.__init__
    return patch.object(ChainSync, "__init__", start)


def _never_gives_way():
    return patch.object(Branch, "supersedes", lambda branch, ours: False)


def _always_gives_way():
    return patch.object(Branch, "supersedes", lambda branch, ours: True)


def _abandons_unasked():
    def stop(play, *args, **kwargs):
        play.replica.abandon()
        real(play, *args, **kwargs)

    real = MatchPlay.stop
    return patch.object(MatchPlay, "stop", stop)


def _appends_after_a_torn_tail():
    def start_at_the_end(journal, store, path, end, secret):
        end = len(store.read(path)) if store.disk.exists(path) else end
        real(journal, store, path, end, secret)

    real = Journal.__init__
    return patch.object(Journal, "__init__", start_at_the_end)


def _skips_an_entry_when_catching_up():
    def hear_have(self, peer, have):
        referee = self._referee
        if (position := have.position + 1) <= referee.position:
            have = replace(have, position=position, head=referee.parent(position))
        real(self, peer, have)

    real = ChainSync.hear_have
    return patch.object(ChainSync, "hear_have", hear_have)


def _ignores_a_full_disk():
    def append(journal, records):
        with suppress(StoreError):
            real(journal, records)

    real = Journal.append
    return patch.object(Journal, "append", append)


def _publishes_a_kept_key():
    def forget_the_flag(holder, dealer, match, seat, seed, keep_hand):
        real(holder, dealer, match, seat, seed, False)

    real = SeatSecrets.__init__
    return patch.object(SeatSecrets, "__init__", forget_the_flag)


BUGS = {
    "the deck key is published despite --keep-hand": Bug(_publishes_a_kept_key),
    "a restarted seat signs before it has caught up": Bug(_signs_before_catching_up, "old backup"),
    "the lease on signing never ends": Bug(_lease_never_ends, "two machines"),
    "a seat that has moved does not outwait the old lease": Bug(
        _signs_at_once_after_moving, "two machines"
    ),
    "a forked log never gives way": Bug(_never_gives_way, "lost entry"),
    "a forked log always gives way": Bug(_always_gives_way, "lost entry"),
    "a program that stops signs an abandonment": Bug(_abandons_unasked, "new host"),
    "a resumed log grows after its torn tail": Bug(_appends_after_a_torn_tail, "power cut"),
    "catching up leaves out one entry": Bug(_skips_an_entry_when_catching_up, "silent cut"),
    "a failed write is ignored": Bug(_ignores_a_full_disk, "full disk"),
}


def hunt(name, seeds=range(1000)):
    """The first seed that fails with this bug in place, and how."""
    bug = BUGS[name]
    for seed in (seed for seed in seeds if bug.needs in (None, *plan_for(seed).faults)):
        try:
            with bug.plant():
                simulate(seed, only=bug.needs)
        except Violation as violation:
            return seed, str(violation)
    return None
