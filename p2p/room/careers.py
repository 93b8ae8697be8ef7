"""Passing the logs behind each seat's hero between the players, in pieces."""

from collections.abc import Iterable, Iterator

from p2p.room.inputs import Career
from p2p.room.messages import CareerPart
from p2p.wire import PIECE_BYTES, Malformed, decode, encode

MAX_CAREER = 8 * 2**20
"""Bytes of logs. A longer career is not sent, and is shown as unverified."""


def within_limit(logs: Iterable[bytes]) -> Career:
    """These logs, or nothing as soon as they pass the limit."""
    career, size = [], 0
    for log in logs:
        career.append(log)
        if (size := size + len(log)) > MAX_CAREER:
            return None
    return career


def career_parts(attempt: int, seat: int, career: Career) -> Iterator[CareerPart]:
    data = encode(career)
    for start in range(0, len(data), PIECE_BYTES):
        end = start + PIECE_BYTES
        yield CareerPart(attempt, seat, data[start:end], end >= len(data))


class CareerCollector:
    """Joins the pieces that arrive for some seats."""

    def __init__(self, seats: Iterable[int]) -> None:
        self.arriving = {seat: bytearray() for seat in seats}
        self.careers: dict[int, Career] = {}

    def add(self, part: CareerPart) -> None:
        """Take a piece for a seat in `arriving`. Raises `Malformed`."""
        if len(part.data) > PIECE_BYTES or (len(part.data) < PIECE_BYTES and not part.is_last):
            raise Malformed("not a whole piece")
        self.arriving[part.seat] += part.data
        if len(self.arriving[part.seat]) > MAX_CAREER + PIECE_BYTES:
            raise Malformed("too large")
        if part.is_last:
            data = bytes(self.arriving.pop(part.seat))
            self.careers[part.seat] = decode(data, list[bytes] | None)
