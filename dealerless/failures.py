"""How an error reaches the user: as a sentence on standard error, and an exit code."""

import os
import traceback

from dealerless.output import warn
from engine.moves import MoveError
from engine.options import SetupError
from p2p.net.errors import BadAddress, NetError
from replays.store import CannotOpen, StoreError


class Failure(Exception):
    """A command could not do its job. The message is a sentence."""


class BadUsage(Failure):
    pass


def report(error: Exception) -> int:
    if os.environ.get("DEALERLESS_DEBUG"):
        traceback.print_exception(error)
    if isinstance(error, BadUsage | BadAddress | SetupError | CannotOpen):
        warn(str(error))
        return 2
    if isinstance(error, Failure | NetError | MoveError | StoreError):
        warn(str(error))
    elif isinstance(error, OSError):
        warn(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    else:
        warn(f"Dealerless has a bug: {error!r}. Set DEALERLESS_DEBUG=1 to see where.")
    return 1
