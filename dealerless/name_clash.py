"""Noticing that someone's own module hides one of our top-level packages, such as `engine`."""

# ruff: noqa: PTH118, PTH120 - importing pathlib would slow `--help`
from importlib.util import find_spec
from os.path import dirname, join, realpath

ROOT = realpath(dirname(dirname(__file__)))


def refuse_clash(*packages: str) -> None:
    """Raise `ImportError`, naming the file, if any of these names is not our package."""
    for name in packages:
        origin = spec.origin if (spec := find_spec(name)) else None
        if origin and realpath(origin) != realpath(join(ROOT, name, "__init__.py")):
            raise ImportError(
                f'Dealerless has a package called "{name}", and {origin} hides it. '
                "Give that module another name."
            )
