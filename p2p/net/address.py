"""Network addresses, as people type them."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

from p2p.net.errors import BadAddress

DEFAULT_PORT = 7373
CHANNEL_SIZE = 12
IP = IPv4Address | IPv6Address

_LABEL = re.compile(r"[a-z0-9_]([a-z0-9_-]*[a-z0-9_])?")


class Address(NamedTuple):
    host: str
    port: int
    channel: bytes = b""
    """If set, the host and port are a relay's, and this tells the table from others there."""

    @property
    def place(self) -> str:
        """What to show a player. It leaves out the channel, which is for the invited alone."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.place}/{self.channel.hex()}" if self.channel else self.place


def as_ip(text: str) -> IP | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def parse_address(typed: str, default_port: int = DEFAULT_PORT) -> Address:
    """`host`, `host:port`, `[::1]:port`, `[::1]`, a bare IPv6 address or `relay:port/channel`."""
    text, channel = typed.strip(), b""
    if relayed := re.fullmatch(rf"(.*)/([0-9a-fA-F]{{{2 * CHANNEL_SIZE}}})", text):
        text, channel = relayed[1], bytes.fromhex(relayed[2])
    port: str | None = None
    if bracketed := re.fullmatch(r"\[([^]]*)\]\s*(?::(.*))?", text):
        text, port = bracketed.groups()
    elif text.count(":") == 1:
        text, port = text.split(":")
    host = _host(text.strip())
    if host is None:
        raise BadAddress(
            f'"{typed.strip()}" is not an address. Write it like 192.0.2.7, '
            "example.org:7373 or [2001:db8::7]:7373."
        )
    if port is None:
        return Address(host, default_port, channel)
    if not re.fullmatch(r"[0-9]{1,5}", port.strip()) or not 1 <= int(port) <= 65535:
        raise BadAddress(f'The port in "{typed.strip()}" must be a number from 1 to 65535.')
    return Address(host, int(port), channel)


def parse_interface(typed: str) -> IP:
    """One of this machine's own addresses, to listen on."""
    text = typed.strip().removeprefix("[").removesuffix("]")
    if ip := as_ip("127.0.0.1" if text.lower() == "localhost" else text):
        return ip
    raise BadAddress(
        f'"{typed.strip()}" is not an address to listen on. Give an IP address of this machine '
        "with no port, such as 127.0.0.1 or ::1."
    )


def reachable_hosts(interface: IP | None) -> list[str]:
    """Where a friend might find a table that listens on this interface, or on all of them."""
    if interface and not interface.is_unspecified:
        return [str(interface)]
    own = [
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    ]
    usable = [
        ip
        for ip in sorted(own, key=lambda ip: ip.version)
        if not (ip.is_loopback or ip.is_link_local)
        and not (isinstance(interface, IPv4Address) and ip.version == 6)
    ]
    return list(dict.fromkeys(map(str, usable))) or ["127.0.0.1"]


def _host(text: str) -> str | None:
    if ip := as_ip(text):
        return str(ip)
    try:
        name = text.encode("idna").decode().lower()
    except UnicodeError:
        return None
    labels = name.removesuffix(".").split(".")
    # A name that ends in a number is a mistyped IPv4 address.
    if len(name) > 253 or labels[-1].isdigit() or not all(map(_LABEL.fullmatch, labels)):
        return None
    return name
