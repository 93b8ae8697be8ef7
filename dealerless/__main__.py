import os
import sys

from dealerless.cli import main
from dealerless.name_clash import ROOT

# `python -m` looks in the working folder first, where someone's `engine.py` would hide ours.
if sys.path[0] == os.getcwd() != ROOT:  # noqa: PTH109
    sys.path.append(sys.path.pop(0))
main()
