"""The steps by which the remaining seats rebuild the pile, once a seat has gone with its key."""

from collections.abc import Callable, Generator

from p2p.fair.dropout import Dropout
from p2p.match.due import Due
from p2p.match.entries import RebuildStep


class Rebuilding:
    """Runs a `Dropout` over the log. A run that a removal cuts short is simply never finished."""

    _dropout: Dropout

    def __init__(self, context: Callable[[], bytes]) -> None:
        self._context = context

    def run(self, dropout: Dropout) -> Generator[Due, RebuildStep, None]:
        self._dropout = dropout
        while (seat := dropout.due) is not None:
            step = yield Due(seat, RebuildStep)
            dropout.take(self._context(), step.blob)

    def owed_step(self, deck_key: int) -> RebuildStep:
        return RebuildStep(self._dropout.prove(self._context(), deck_key))
