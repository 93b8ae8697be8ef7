"""People you know. The headers of your own logs remember them, so there is no other file."""

from collections.abc import Iterator
from contextlib import suppress

from dealerless.screen import Remark
from dealerless.store.files import CannotOpen
from dealerless.store.folder import Store
from engine.words import fold
from p2p.identity import fingerprint
from p2p.match.header import Agreement, BadHeader, HeaderSeat, decode_header
from p2p.wire import MAX_BODY
from replays.logfile import DamagedLog, Log


class Acquaintances:
    def __init__(self, store: Store, my_key: bytes) -> None:
        self._my_key = my_key
        self._met = list(_opponents(store, my_key))

    def warning(self, name: str, key: bytes) -> str:
        """Empty unless we have played someone of this name, and never with this key."""
        keys = {seat.key for seat in self._met if fold(seat.name) == fold(name)}
        if not keys or key in keys:
            return ""
        return (
            f"Warning: you have played {name} before, but with the key "
            f"{fingerprint(min(keys))}. This is a new machine, or someone else."
        )

    def introduce(self, agreement: Agreement) -> list[Remark]:
        remarks = []
        for number, seat in enumerate(agreement.header.seats, 1):
            if seat.key != self._my_key:
                who = f"Seat {number} is {seat.name}, with the key {fingerprint(seat.key)}."
                remarks.append(Remark(who + self._history(seat)))
                if warning := self.warning(seat.name, seat.key):
                    remarks.append(Remark(warning, is_warning=True))
        return remarks

    def _history(self, seat: HeaderSeat) -> str:
        names = [each.name for each in self._met if each.key == seat.key]
        if not names:
            return ""
        times = "once" if len(names) == 1 else f"{len(names)} times"
        alias = "" if seat.name in names else f", when they were called {names[-1]}"
        return f" You have played them {times}{alias}."


def _opponents(store: Store, my_key: bytes) -> Iterator[HeaderSeat]:
    for path in store.logs():
        with suppress(CannotOpen, DamagedLog, BadHeader):
            header = decode_header(Log(store.read(path, 2 * MAX_BODY)).header.body)
            others = [seat for seat in header.seats if seat.key != my_key]
            if not header.local and len(others) < len(header.seats):
                yield from others
