"""A relay's address, and the channels that tell one table from another there."""

import re
import secrets

from p2p.fair.hashing import digest
from p2p.routes.address import CHANNEL_SIZE, Address, parse_address

DEFAULT_RELAY_PORT = 4001


def parse_relay(typed: str) -> Address:
    """Read a relay's address, with no channel. magic-wormhole's `tcp:HOST:PORT` also works."""
    text = re.sub(r"^\s*tcp:(?=.+:)", "", typed, flags=re.IGNORECASE)
    return parse_address(text, DEFAULT_RELAY_PORT)._replace(channel=b"")


def new_channel() -> bytes:
    return secrets.token_bytes(CHANNEL_SIZE)


def for_watchers(address: Address) -> Address:
    """The address for a watch-only invite. Whoever knows a relay's channel can crowd it."""
    if not address.channel:
        return address
    return address._replace(channel=digest("watchers' channel", address.channel)[:CHANNEL_SIZE])
