"""Set Dealerless up if need be, and run its tests. Any arguments go to pytest."""

import os
import sys

from _environment import ROOT, prepare, run

if __name__ == "__main__":
    prepare("test")
    workers = (os.cpu_count() or 1) + 2  # many tests spend their time waiting for a program
    on_every_core = (f"--numprocesses={workers}", "--dist=worksteal")
    sys.exit(run("-m", "pytest", *on_every_core, *sys.argv[1:], cwd=ROOT))
