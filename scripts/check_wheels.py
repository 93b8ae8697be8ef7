"""Check that Dealerless installs with no compiler on each system and Python that it supports."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def lacking_wheels(system: str, python: str) -> list[str]:
    """A plain `pip install` takes the newest versions, so those are the ones that need wheels."""
    target = ["--python-platform", system, "--python-version", python, "--python", sys.executable]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "--format", "pylock.toml"]
    run = subprocess.run([*command, *target, str(PROJECT)], capture_output=True, encoding="utf-8")
    if run.returncode:
        return [f"On {system} with Python {python}: {run.stderr}"]
    return [
        f"{each['name']} {each['version']} has no wheel for {system} and Python {python}."
        for each in tomllib.loads(run.stdout)["packages"]
        if not each.get("wheels")  # uv lists only those that suit the target
    ]


if __name__ == "__main__":
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda target: lacking_wheels(*target), product(SYSTEMS, PYTHONS)))
    if faults := [fault for each in found for fault in each]:
        sys.exit("\n".join(faults))
    print(f"Everything has a wheel on {len(SYSTEMS)} systems, for Python {', '.join(PYTHONS)}.")
