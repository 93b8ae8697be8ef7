"""An invite: the host's key, a secret that admits its holder, and where to find the table."""

import re
from base64 import b32decode, b32encode
from ipaddress import ip_address
from typing import Annotated, NamedTuple

import msgpack
from msgspec import Meta

from p2p.errors import BadAddress
from p2p.fair.hashing import digest
from p2p.routes.address import Address, as_ip, find_address, parse_address, visible
from p2p.routes.iroh import MAX_DIRECT, MAX_RELAYS, IrohAddress, Route
from p2p.wire import Bytes32, decode, encode

SECRET_SIZE = 16
MAX_ADDRESSES = 16
MAX_PASTE = 20_000
"""Characters. The longest invite has about 9,000, and a usual one 130, or 210 with iroh."""

_CHECK_SIZE = 3
_Secret = Annotated[bytes, Meta(min_length=SECRET_SIZE, max_length=SECRET_SIZE)] | None
_Places = Annotated[
    list[tuple[bool, bytes, int, bytes]], Meta(min_length=1, max_length=MAX_ADDRESSES)
]
_Iroh = tuple[
    Bytes32,
    Annotated[list[str], Meta(max_length=MAX_RELAYS)],
    Annotated[list[tuple[bytes, int]], Meta(max_length=MAX_DIRECT)],
]
_VERSIONS = {
    "1": tuple[Bytes32, _Secret, bool, _Places],
    "2": tuple[Bytes32, _Secret, bool, _Places, _Iroh],
}


class Invite(NamedTuple):
    key: bytes
    secret: bytes | None
    """None for a table found on the local network, whose host is asked to approve each guest."""
    addresses: tuple[Address, ...]
    watch_only: bool = False
    """Tells its holder that the secret seats nobody. The host goes by the secret alone."""
    iroh: IrohAddress | None = None

    def __str__(self) -> str:
        places = [
            (bool(ip := as_ip(host)), ip.packed if ip else host.encode(), port, channel)
            for host, port, channel in self.addresses[:MAX_ADDRESSES]
        ]
        fields: list[object] = [self.key, self.secret, self.watch_only, places]
        if self.iroh:
            direct = [(ip_address(each.host).packed, each.port) for each in self.iroh.direct]
            fields.append((self.iroh.key, self.iroh.relays, direct))
        packed = encode(fields)
        # No host name has an underscore there, and a double click selects past it.
        prefix = "dl2_" if self.iroh else "dl1_"
        return prefix + b32encode(packed + _check(packed)).decode().lower().rstrip("=")


def parse_target(typed: str) -> Invite | Address:
    """Find the invite in whatever chat or mail made of it, or else read an address."""
    if len(typed) > MAX_PASTE:
        raise BadAddress(f"That is over {MAX_PASTE:,} characters. Paste only the invite.")
    text = visible(typed).lower()
    # Anything at all may have been put between its letters, and its underscore taken for markup.
    runs = re.findall(r"dl([12])(?=([a-z2-7]+))", re.sub(r"[^a-z0-9]", "", text))
    if found := {invite for run in runs if (invite := _invite_at_start(*run))}:
        # A host's screen shows both of a table's invites. The one with a seat can also watch.
        best = [each for each in found if not each.watch_only] or list(found)
        if len(best) > 1 or any(each.key != best[0].key for each in found):
            raise BadAddress("That holds more than one invite. Paste only the one that you want.")
        return best[0]
    if marked := re.search(r"(?<![a-z0-9.-])dl([0-9]+)\\?_", text):
        if marked[1] not in _VERSIONS:
            raise BadAddress("That invite is from a newer Dealerless. Upgrade to use it.")
        raise BadAddress("That invite is cut short or mistyped. Copy the whole of it again.")
    return find_address(re.sub(r"(?i)^\W*dealerless (join|watch) ", "", visible(typed)))


def _invite_at_start(version: str, letters: str) -> Invite | None:
    """The invite that these letters begin with, if its checksum holds. It tells its own length."""
    data = b32decode(letters + "a" * (-len(letters) % 8), casefold=True)[: len(letters) * 5 // 8]
    stream = msgpack.Unpacker()
    stream.feed(data)
    try:
        stream.skip()
        packed = data[: stream.tell()]
        if not data.startswith(_check(packed), len(packed)):
            return None
        key, secret, watch_only, places, *more = decode(packed, _VERSIONS[version])
        addresses = tuple(_address(*place) for place in places)
        return Invite(key, secret, addresses, watch_only, _iroh(*more[0]) if more else None)
    except (msgpack.UnpackException, ValueError):
        return None


def _address(is_ip: bool, host: bytes, port: int, channel: bytes) -> Address:
    name = str(ip_address(host)) if is_ip else host.decode()
    return parse_address(str(Address(name, port, channel)))


def _iroh(key: bytes, relays: list[str], direct: list[tuple[bytes, int]]) -> IrohAddress:
    places = [Address(str(ip_address(host)), port).place for host, port in direct]
    return IrohAddress.checked(key, relays, places)


def _check(packed: bytes) -> bytes:
    return digest("invite", packed)[:_CHECK_SIZE]


def addresses_of(target: Invite | Address) -> tuple[Route, ...]:
    if isinstance(target, Address):
        return (target,)
    return (*target.addresses, target.iroh) if target.iroh else target.addresses
