"""A private virtual environment for this checkout, made on first use. Standard library only."""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the checkout and these extras, unless that was done since they last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit(f"Dealerless needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamps = [VENV / f"has-{part}-{wanted}" for part in ("dealerless", *extras)]
    if PYTHON.exists() and all(stamp.exists() for stamp in stamps):
        return
    print("Setting up Dealerless. This takes a minute, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or not any(VENV.glob("has-*")):
        _set_up(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Python could not make a virtual environment. On Debian or Ubuntu, install "
            "python3-venv and try again.",
        )
    target = f".[{','.join(extras)}]" if extras else "."
    flags = ["-q", "--disable-pip-version-check", "--prefer-binary"]
    _set_up(
        [str(PYTHON), "-m", "pip", "install", *flags, "-e", target],
        "The packages that Dealerless needs did not install. If the lines above speak of the "
        "network, check it and try again. If they speak of building, a package has no wheel for "
        "this Python: use one from 3.11 to 3.14.",
    )
    for stamp in stamps:
        stamp.touch()


def run(*arguments: str, cwd: Path | None = None) -> int:
    """Run the environment's Python in this terminal, and give its exit code."""
    command = [str(PYTHON), *arguments]
    if cwd:
        os.chdir(cwd)
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches both processes, and is the child's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def _set_up(command: list[str], advice: str) -> None:
    # Standard input and output belong to the game, which may be speaking JSON on them.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)
