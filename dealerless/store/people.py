"""The players whom you have met, by the headers of your own logs."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from dealerless.reports import Remark
from dealerless.store.files import CannotOpen
from dealerless.store.folder import Store
from engine.words import fold
from p2p.fair.hashing import digest
from p2p.identity import fingerprint, is_signed
from p2p.match.entries import Entry, chain_head, entry_message
from p2p.match.header import Agreement, BadHeader, Header, HeaderSeat, decode_header
from p2p.wire import MAX_BODY, Malformed, decode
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
            log = Log(store.read(path, 2 * MAX_BODY))
            header = decode_header(log.header.body)
            seats = [] if header.local else list(_signers(log, header))
            if any(seat.key == my_key for seat in seats):
                yield from (seat for seat in seats if seat.key != my_key)


def _signers(log: Log, header: Header) -> Iterator[HeaderSeat]:
    """The seats that signed one of a log's opening entries. A header alone can name anyone.

    Every seat begins by signing its keys, so this needs no audit of the whole match.
    """
    match = head = digest("match", log.header.body)
    silent = dict(enumerate(header.seats, 1))
    with suppress(DamagedLog, Malformed):
        for _, signed in islice(log.records(), 2 * len(header.seats)):
            number, message = (
                decode(signed.body, Entry).seat,
                entry_message(match, head, signed.body),
            )
            if number in silent and is_signed(silent[number].key, message, signed.signature):
                yield silent.pop(number)
            head = chain_head(head, signed)
