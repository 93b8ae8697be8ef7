"""Set Dealerless up if need be, and run it with the arguments given."""

import sys

from _environment import prepare, run

if __name__ == "__main__":
    prepare()
    sys.exit(run("-P", "-m", "dealerless", *sys.argv[1:]))
