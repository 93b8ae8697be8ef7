"""Bugs to plant in the real code, to show that the simulator finds them."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from unittest.mock import patch

from p2p.net.sync import Sync

from dealerless.store.files import StoreError
from dealerless.store.journal import Journal
from p2p.match.seat_secrets import SeatSecrets
from p2p.room.messages import Have
from tests.simulation.evening import simulate
from tests.simulation.plans import plan_for
from tests.simulation.world import Violation


class Bug(NamedTuple):
    plant: Callable
    needs: str | None = None
    """The fault that is likeliest to bring it out. Seeds without it are skipped, to save time."""


def _signs_before_catching_up():
    return patch.object(Sync, "may_sign", True)


def _appends_after_a_torn_tail():
    def start_at_the_end(journal, store, path, end, secret):
        end = len(store.read(path)) if store.disk.exists(path) else end
        real(journal, store, path, end, secret)

    real = Journal.__init__
    return patch.object(Journal, "__init__", start_at_the_end)


def _skips_an_entry_when_catching_up():
    def answer(sync, link, have):
        referee = sync._replica.referee
        if (position := have.position + 1) <= referee.position:
            have = Have(position, referee.parent(position))
        real(sync, link, have)

    real = Sync.answer
    return patch.object(Sync, "answer", answer)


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
                simulate(seed)
        except Violation as violation:
            return seed, str(violation)
    return None
