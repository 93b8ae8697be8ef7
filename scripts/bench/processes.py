"""The real program in real processes: its memory, and how long it takes to start."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from .measuring import Figure, Timer, ratio

DEALERLESS = [sys.executable, "-m", "dealerless"]
# A child's peak starts at its parent's size, so a small parent stands between us.
_WEIGH = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
_BYTES_IN_UNIT = 1 if sys.platform == "darwin" else 1024


def weighed(command: list[str]) -> list[str]:
    """A command whose output ends with its peak memory."""
    return [sys.executable, "-c", _WEIGH, *command]


def megabytes(printed: str) -> float:
    return int(printed.split()[-1]) * _BYTES_IN_UNIT / 1e6


def memory() -> Iterator[Figure]:
    """Not on Windows, which has no `resource` module."""
    short, long = _peak_megabytes(5), _peak_megabytes(50)
    yield Figure("The larger peer's peak memory in a 50-frag match, MB", long, at_most=100)
    yield Figure("  over that in a 5-frag match", long / short, at_most=1.2)


def _peak_megabytes(frags: int) -> float:
    with TemporaryDirectory() as folder:

        def seat(*arguments: str) -> subprocess.Popen[str]:
            return subprocess.Popen(
                weighed([*DEALERLESS, *arguments, "--bot=greedy", "--json"]),
                env=os.environ | {"DEALERLESS_HOME": str(Path(folder, arguments[0]))},
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
            )

        host = seat("host", "fps", f"--set=frags={frags}", "--listen=127.0.0.1", "--port=0")
        assert host.stdout
        guest = seat("join", json.loads(host.stdout.readline())["invite"])
        with ThreadPoolExecutor() as readers:  # neither may stall on a full pipe
            printed = readers.map(lambda each: each.communicate()[0], (host, guest))
            return max(map(megabytes, printed))


def start_up() -> Iterator[Figure]:
    with TemporaryDirectory() as cache:
        ours = _starter([*DEALERLESS, "--help"], cache)
        slower = ratio(ours, _starter([sys.executable, "-c", "pass"], cache))
    yield Figure("dealerless --help, over starting bare Python", slower, at_most=7)


def keeping_bytecode(cache: str) -> dict[str, str]:
    """An environment in which a program starts as after `pip install`, from its second run."""
    return os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}


def _starter(command: list[str], cache: str) -> Timer:
    environment = keeping_bytecode(cache)

    def once() -> float:
        started = perf_counter()
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        return perf_counter() - started

    return lambda: min(once() for _ in range(3))
