"""Saving time: a pure check that every peer makes of the same bytes is worked out only once."""

import sys
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import cache
from unittest.mock import patch

from engine.cardrpg import heroes
from p2p.fair.key_switch import verify_switch
from p2p.fair.possession import verify_key
from p2p.fair.same_card import verify_same
from p2p.fair.shares import verify_shares
from p2p.fair.shuffle import verify_shuffle
from p2p.fair.tags import verify_tags
from p2p.identity import is_signed
from replays.audit import audit

_PURE = (
    is_signed,
    verify_key,
    verify_shares,
    verify_shuffle,
    verify_switch,
    verify_same,
    verify_tags,
    audit,
)


@contextmanager
def checking_once():
    """A refusal is an exception, and so is never remembered."""
    with ExitStack() as stack:
        for function in _PURE:
            remembering = _remembering(function)
            for module in _importers(function):
                stack.enter_context(patch.object(module, function.__name__, remembering))
        stack.enter_context(patch.object(heroes, "ODDS_DUELS", 1))  # only a sentence shows them
        yield


@cache
def _importers(function):
    modules = list(sys.modules.values())
    return [it for it in modules if getattr(it, "__dict__", {}).get(function.__name__) is function]


def _remembering(function):
    results = {}

    def call(*args):
        key = tuple(tuple(each) if isinstance(each, list) else each for each in args)
        if key not in results:
            results[key] = function(*args)
        return copy(results[key])

    return call
