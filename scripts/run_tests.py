"""Set Dealerless up if need be, and run its tests. Any arguments go to pytest."""

import sys

from _environment import ROOT, prepare, run

if __name__ == "__main__":
    prepare("test")
    on_every_core = ("--numprocesses=auto", "--dist=worksteal")
    sys.exit(run("-m", "pytest", *on_every_core, *sys.argv[1:], cwd=ROOT))
