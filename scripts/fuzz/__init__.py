"""Fuzzers for everything that a peer, a file or a player can hand the program."""
