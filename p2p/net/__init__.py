"""Twisted: TLS, framing, sockets, and the driver that runs a room on them."""
