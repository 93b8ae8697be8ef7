"""Peers over Twisted: addresses, TLS, the lobby and the running of a match."""
