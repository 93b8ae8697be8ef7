"""How an error reaches the user: as a sentence on standard error, and an exit code."""

import os
import traceback

from dealerless.output import warn
from dealerless.store.folder import CannotOpen, StoreError
from engine.moves import MoveError
from engine.options import SetupError
from p2p.net.errors import BadAddress, NetError


class Failure(Exception):
    """A command could not do its job. The message is a sentence."""


class BadUsage(Failure):
    pass


class Cheated(Failure):
    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message)
        self.seat = seat


_USAGE = BadUsage | BadAddress | SetupError | CannotOpen


def explain(error: BaseException) -> str:
    if isinstance(error, _USAGE | Failure | NetError | MoveError | StoreError):
        return str(error)
    if isinstance(error, OSError):
        return f"Cannot use {error.filename or 'a file'}: {error.strerror or error}."
    return f"Dealerless has a bug: {error!r}. Set DEALERLESS_DEBUG=1 to see where."


def report(error: Exception) -> int:
    if os.environ.get("DEALERLESS_DEBUG"):
        traceback.print_exception(error)
    warn(explain(error))
    return 2 if isinstance(error, _USAGE) else 1
