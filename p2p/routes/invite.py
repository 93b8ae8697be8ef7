"""An invite: the host's key, a secret that admits its holder, and where to find the table."""

import re
from base64 import b32decode, b32encode
from ipaddress import ip_address
from typing import Annotated, NamedTuple

from msgspec import Meta

from p2p.errors import BadAddress
from p2p.fair.hashing import digest
from p2p.routes.address import Address, as_ip, parse_address
from p2p.wire import Bytes32, decode, encode

SECRET_SIZE = 16
MAX_ADDRESSES = 16

_PREFIX = "dl1_"  # no host name has an underscore there, and a double click selects past it
_CHECK_SIZE = 3
_Packed = tuple[
    Bytes32,
    Annotated[bytes, Meta(min_length=SECRET_SIZE, max_length=SECRET_SIZE)] | None,
    bool,
    Annotated[list[tuple[bool, bytes, int, bytes]], Meta(min_length=1, max_length=MAX_ADDRESSES)],
]


class Invite(NamedTuple):
    key: bytes
    secret: bytes | None
    """None for a table found on the local network, whose host is asked to approve each guest."""
    addresses: tuple[Address, ...]
    watch_only: bool = False
    """Tells its holder that the secret seats nobody. The host goes by the secret alone."""

    def __str__(self) -> str:
        places = [
            (bool(ip := as_ip(host)), ip.packed if ip else host.encode(), port, channel)
            for host, port, channel in self.addresses[:MAX_ADDRESSES]
        ]
        packed = encode((self.key, self.secret, self.watch_only, places))
        return _PREFIX + b32encode(packed + _check(packed)).decode().lower().rstrip("=")


def parse_target(typed: str) -> Invite | Address:
    """An invite, even one that a chat program wrapped or quoted, or else an address."""
    typed = re.sub(r"(?i)^\W*dealerless\s+(join|watch)\s", "", typed)  # the whole line, pasted
    word = "".join(typed.split()).strip("\"'`<>“”‘’.").lower()  # noqa: RUF001
    if word.startswith(_PREFIX):
        return _parse_invite(word.removeprefix(_PREFIX))
    if re.match(r"dl[0-9]+_", word):
        raise BadAddress("That invite is from a newer Dealerless. Upgrade to use it.")
    return parse_address(typed)


def _parse_invite(letters: str) -> Invite:
    try:
        data = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        packed = data[:-_CHECK_SIZE]
        if data[-_CHECK_SIZE:] != _check(packed):
            raise ValueError("wrong checksum")
        key, secret, watch_only, places = decode(packed, _Packed)
        return Invite(key, secret, tuple(_address(*place) for place in places), watch_only)
    except ValueError as error:
        raise BadAddress(
            "That invite is cut short or mistyped. Copy the whole of it again."
        ) from error


def _address(is_ip: bool, host: bytes, port: int, channel: bytes) -> Address:
    name = str(ip_address(host)) if is_ip else host.decode()
    return parse_address(str(Address(name, port, channel)))


def _check(packed: bytes) -> bytes:
    return digest("invite", packed)[:_CHECK_SIZE]
