"""Long shuffle proofs in pieces, for a caller that has several cores and someone waiting.

This package starts no thread. Within `with spreading(pool.map)`, each long shuffle that is proved
or verified, however deep in the call, hands its multiplications to that map. The curve library
releases the GIL, so threads are enough. `reporting` gives it a progress callback likewise.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from p2p.fair.group import Point, total

T = TypeVar("T")
R = TypeVar("R")

LONG_SHUFFLE = 100
"""Cards. A shorter one is over before anyone could read of its progress."""
_PIECE = 64

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
Progress = Callable[[float], None]

_map: ContextVar[Map] = ContextVar("map", default=map)
_progress: ContextVar[Progress] = ContextVar("progress", default=lambda fraction: None)


def spreading(parallel_map: Map) -> AbstractContextManager[None]:
    """The map must give its results in order, as `Executor.map` does."""
    return _setting(_map, parallel_map)


def reporting(progress: Progress) -> AbstractContextManager[None]:
    """It is called on this thread, with a fraction that rises to 1 unless the proof fails."""
    return _setting(_progress, progress)


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


class Job:
    """The work of one proof, which goes over its cards about so many times."""

    def __init__(self, cards: int = 0, passes: int = 0) -> None:
        self._is_long = cards >= LONG_SHUFFLE
        self._size = cards * passes
        self._done = 0

    def each(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        pieces = self._in_pieces(lambda part: [*map(work, items[part])], len(items))
        return [result for piece in pieces for result in piece]

    def sum(
        self,
        add_up: Callable[[Sequence[int], Sequence[Point]], Point],
        scalars: Sequence[int],
        points: Sequence[Point],
    ) -> Point:
        """`add_up` is `secret_sum` or `public_sum`."""
        assert len(scalars) == len(points)
        return total(self._in_pieces(lambda part: add_up(scalars[part], points[part]), len(points)))

    def finish(self) -> None:
        if self._is_long:
            _progress.get()(1)

    def _in_pieces(self, work: Callable[[slice], R], size: int) -> list[R]:
        if not self._is_long:
            return [work(slice(size))]
        count = 2 * -(-size // (2 * _PIECE))  # even, so that neither of two cores idles
        parts = [slice(size * i // count, size * (i + 1) // count) for i in range(count)]
        results = []
        for part, result in zip(parts, _map.get()(work, parts), strict=True):
            results.append(result)
            self._done += part.stop - part.start
            if self._done < self._size:
                _progress.get()(self._done / self._size)
        return results
