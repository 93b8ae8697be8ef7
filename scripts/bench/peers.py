"""The libraries that we compare with, in an environment and a process of their own."""

import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .measuring import Timer

# RLCard imports distutils, which only setuptools has from Python 3.12.
PACKAGES = [
    "mentalpoker==0.5.0",
    "ecdsa==0.19.2",
    "rlcard==1.2.0",
    "open_spiel==2.0.2",
    "setuptools",
]
_HERE = Path(__file__).resolve().parent
_VENV = _HERE.parents[1] / ".venv-peers"
_PYTHON = _VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


@contextmanager
def peer(task: str) -> Iterator[Timer]:
    """A timer for one of the tasks in peer_tasks.py."""
    _install()
    command = [str(_PYTHON), "-I", str(_HERE / "peer_tasks.py"), task]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def seconds() -> float:
            assert process.stdin and process.stdout
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def _install() -> None:
    stamp, wanted = _VENV / "packages.txt", "\n".join(PACKAGES)
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print(f"Installing the other libraries in {_VENV}.", file=sys.stderr)
        venv.create(_VENV, clear=True, with_pip=True)
        pip = [str(_PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
        subprocess.run([*pip, *PACKAGES], check=True)
        stamp.write_text(wanted, encoding="utf-8")
