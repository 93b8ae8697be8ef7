"""Writing to the user. Other people's text passes through `printable`, and so stays text."""

import json
import os
import sys
from typing import Any

from engine.words import printable as printable
from engine.words import seat_names as seat_names


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32":  # where `isatty` is true of any device, NUL included
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return os.isatty(descriptor)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(**fields: Any) -> None:
    """One line of `--json` output. It is ASCII, so no name in it can drive a terminal."""
    print(json.dumps(fields), flush=True)
