"""Build the stock `iroh-relay` from its crate, for tests/routes, and print the program's path.

The tests find it on PATH, or at DEALERLESS_IROH_RELAY. Building needs Rust 1.91 and a few minutes.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

VERSION = "1.4.1"
"""That of the relay client within iroh 1.2 for Python."""


def install_iroh_relay(folder: Path) -> Path:
    """The one that is already installed, or else a new one under this folder."""
    program = folder.absolute() / "bin" / "iroh-relay"
    if found := os.environ.get("DEALERLESS_IROH_RELAY") or shutil.which("iroh-relay"):
        return Path(found)
    if not program.exists():
        if not shutil.which("cargo"):
            sys.exit("Building iroh-relay needs Rust: see https://rustup.rs.")
        crate = ["iroh-relay", "--version", VERSION, "--locked", "--features", "server"]
        # Unoptimised, it builds several times faster, and still keeps up with a card game.
        built = subprocess.run(
            ["cargo", "install", *crate, "--debug", "--root", str(folder)],
            env=os.environ | {"CARGO_PROFILE_DEV_DEBUG": "false"},
        )
        if built.returncode:
            sys.exit("iroh-relay could not be built.")
    return program


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to install it, under bin/")
    print(install_iroh_relay(parser.parse_args().folder))
