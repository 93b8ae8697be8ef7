"""A program's whole state as one value, which can be compared, stored and restored."""

import pickle
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from io import BytesIO
from itertools import repeat

from msgspec import Struct

from engine.game import Game
from p2p.identity import Identity
from p2p.match.forks import Branch
from p2p.match.free_replica import new_replica
from p2p.match.header import Agreement
from p2p.match.replica import Replica
from p2p.room.chat import RoomChat
from p2p.room.context import RateLimit
from tests.p2p.tables import seeded

_SCALARS = {type(None), bool, int, float, str, bytes}
_DERIVED = ("referee", "_dealer", "_secrets")
"""A replica's fields that follow from its entries and its secret."""
_NAMED_BY = {
    Agreement: lambda agreement: (tuple, ([agreement.match],)),
    Identity: lambda me: (tuple, ([me.key],)),
}


class _Shared:
    """A value that is never changed. Equal ones have the same wrapper."""

    __slots__ = ("value",)

    def __init__(self, value):
        self.value = value


class Snapshots:
    """Takes and restores snapshots. Equal states give the very same snapshot.

    Rules are generators, which cannot be copied. So a replica is rebuilt from its entries.
    """

    def __init__(self):
        self._by_content, self._by_id, self._parts = {}, {}, {}
        self._spare_replicas = {}
        """By their logs. One is lent to each restored program, which seldom adds an entry."""

    def take(self, root):
        """A snapshot of all that `root` refers to. Its rooms must take no more inputs."""
        seen = {}

        def freeze(it):
            kind = type(it)
            if shared := self._by_id.get(id(it)):
                return shared
            if _is_unchanging(kind):
                return self._share(it)
            if id(it) in seen:
                return None, seen[id(it)]
            seen[id(it)] = len(seen)
            if kind in (list, set):
                names, values = None, it if kind is list else sorted(it, key=hash)
            elif kind is dict:
                names, values = None, [each for pair in it.items() for each in pair]
            elif kind is RateLimit:  # no limit is reached, though the clock stands still
                names, values = ("_burst", "_seconds", "_full_at"), (it._burst, it._seconds, 0)
            elif kind is RoomChat:  # nobody chats
                names, values = (), ()
            elif kind is Branch:
                names, values = None, (it.referee.agreement, tuple(it.entries), it._fork)
            elif isinstance(it, Replica):
                seen[id(it.referee)] = len(seen)
                self._spare_replicas[_log_key(it.referee.agreement, vars(it))] = it
                fields = {name: each for name, each in vars(it).items() if name not in _DERIVED}
                names, values = tuple(fields), (*fields.values(), it.referee.agreement)
            else:
                names, values = tuple(vars(it)), vars(it).values()
            names = self._parts.setdefault(names, names)
            part = (kind, names, *[v if type(v) in _SCALARS else freeze(v) for v in values])
            if (shared := self._parts.get(part)) is None:
                shared = self._parts[part] = _Part(part)
            return shared

        return freeze(root)

    def restore(self, snapshot):
        made = []

        def thaw(it):
            if type(it) is _Shared:
                return it.value
            if type(it) is tuple:
                return made[it[1]]
            kind, names, *frozen = it.value
            made.append(new := kind.__new__(kind))
            if is_replica := issubclass(kind, Replica):
                referee_at = len(made)
                made.append(None)
            values = [each if type(each) in _SCALARS else thaw(each) for each in frozen]
            if kind is list:
                new.extend(values)
            elif kind is set:
                new.update(values)
            elif kind is dict:
                new.update(zip(values[::2], values[1::2], strict=True))
            elif kind is Branch:
                new.__init__(*values[:2])
                new._fork = values[2]
            else:
                vars(new).update(zip(names, values, strict=not is_replica))
            if is_replica:
                source = self._replica_like(values[-1], vars(new))
                vars(new).update({name: vars(source)[name] for name in _DERIVED})
                made[referee_at] = new.referee
            return new

        return thaw(snapshot)

    def _share(self, value):
        pickler = pickle.Pickler(packed := BytesIO())
        pickler.dispatch_table = _NAMED_BY
        pickler.fast = True  # so that equal values give equal bytes, shared or not
        pickler.dump(value)
        shared = self._by_content.setdefault(packed.getvalue(), _Shared(value))
        self._by_id[id(shared.value)] = shared
        return shared

    def _replica_like(self, agreement, fields):
        if replica := self._spare_replicas.pop(_log_key(agreement, fields), None):
            return replica
        me = fields["_identity"]
        replica = new_replica(agreement, me, seeded(me.key, agreement.match))
        replica.restore(fields["entries"])
        if fields["_is_closed"]:
            replica._resignations = fields["_resignations"]
            replica.give_up_waiting()
        return replica


class _Part(_Shared):
    """One object's type and fields. Equal ones are kept once, so they compare by identity."""

    __slots__ = ()


def _log_key(agreement, fields):
    closed_by = fields["_is_closed"] and tuple(fields["_resignations"])
    return agreement.match, fields["seat"], closed_by, *fields["entries"]


@cache
def _is_unchanging(kind):
    if is_dataclass(kind):
        return kind.__dataclass_params__.frozen
    return issubclass(kind, tuple | Struct | Enum | Exception | Identity | Game | repeat)
