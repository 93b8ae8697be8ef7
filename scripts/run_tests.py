"""Set Dealerless up if need be, and run its tests. Any arguments go to pytest."""

import sys

from _environment import ROOT, prepare, run

if __name__ == "__main__":
    prepare("test")
    sys.exit(run("-m", "pytest", "--numprocesses=auto", *sys.argv[1:], cwd=ROOT))
