"""Bugs to plant in the real machines, to show that the search finds them."""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from p2p.match.forks import Branch
from p2p.match.free_replica import FreeReplica
from p2p.room.absence import AbsenceTracker
from p2p.room.guest import GuestRoom
from p2p.room.negotiation import HostNegotiation
from tests.search.programs import Violation
from tests.search.scenarios import search


class Bug(NamedTuple):
    plant: Callable
    scenario: str
    faults: int


def _host_saves_first():
    def open_log(negotiation):
        negotiation._unsaved = set()
        real(negotiation)

    real = HostNegotiation._open_log_if_agreed
    return patch.object(HostNegotiation, "_open_log_if_agreed", open_log)


def _drops_an_overtaken_intent():
    def hear_intent(replica, intent):
        if intent.position == replica.referee.position:
            real(replica, intent)

    real = FreeReplica.hear_intent
    return patch.object(FreeReplica, "hear_intent", hear_intent)


BUGS = {
    "the host begins before its guests have saved the match": Bug(_host_saves_first, "starting", 0),
    "a guest that is cut off discards a match that may have begun": Bug(
        lambda: patch.object(GuestRoom, "_keep_match_in_doubt"), "starting", 1
    ),
    "a removed seat keeps its forked log": Bug(
        lambda: patch.object(Branch, "supersedes", lambda *_: False), "removal", 1
    ),
    "a new host waits for the old one, though all have voted": Bug(
        lambda: patch.object(AbsenceTracker, "excused", ()), "new-host", 1
    ),
    "an intent that crossed another is dropped": Bug(_drops_an_overtaken_intent, "intents", 0),
}


def hunt(name):
    """What the search finds with this bug in place, if anything."""
    bug = BUGS[name]
    try:
        with bug.plant():
            search(bug.scenario, bug.faults)
    except Violation as violation:
        return str(violation)
    return None
