"""How an error reaches the user: as a sentence on standard error, and an exit code."""

import os
import traceback

from dealerless.output import warn
from engine.moves import MoveError
from engine.options import SetupError
from p2p.advice import Advice, Problem, for_command_line
from p2p.errors import BadAddress


class Failure(Problem):
    """A command could not do its job. The message is a sentence."""


class BadUsage(Failure):
    pass


_USAGE = BadUsage | BadAddress | SetupError


def explain(error: BaseException) -> Advice:
    """What to tell the player about any error."""
    if isinstance(error, Problem):
        return error.advice
    if isinstance(error, SetupError | MoveError):
        return Advice(str(error))
    if isinstance(error, OSError):
        return Advice(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    return Advice(f"Dealerless has a bug: {error!r}. Set DEALERLESS_DEBUG=1 to see where.")


def report(error: Exception) -> int:
    if os.environ.get("DEALERLESS_DEBUG"):
        traceback.print_exception(error)
    warn(for_command_line(explain(error)))
    return 2 if isinstance(error, _USAGE) else 1
