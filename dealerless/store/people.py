"""People you know. The headers of your own logs remember them, so there is no other file."""

from collections.abc import Iterator

from dealerless.screen import Remark
from dealerless.store.folder import Store
from engine.words import fold
from p2p.identity import fingerprint
from p2p.match.header import Agreement, HeaderSeat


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
    for header in store.headers_of(my_key):
        if not header.local:
            yield from (seat for seat in header.seats if seat.key != my_key)
