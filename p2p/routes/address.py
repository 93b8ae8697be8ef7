"""Network addresses, as people type them."""

import re
import sys
import unicodedata
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv6Address,
    IPv6Interface,
    ip_address,
    ip_interface,
    ip_network,
)
from typing import NamedTuple

import ifaddr

from engine.words import quoted
from p2p.errors import BadAddress

DEFAULT_PORT = 7373
CHANNEL_SIZE = 12
IP = IPv4Address | IPv6Address

_ZONE = re.compile(r"[\w.-]{1,64}", re.ASCII)
_LABEL = re.compile(r"[a-z0-9_]([a-z0-9_-]*[a-z0-9_])?")
_WRAPPERS = " \"'`*~<>(){}«»„“”‘’"  # noqa: RUF001
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # from East Asian keyboards
_WORD = re.compile(r"[^\s,;|()]+(?:(?: ?: ?|,? port:? | )[0-9]+(?![\w:]|\.\w))?", re.IGNORECASE)
_SHARED = ip_network("100.64.0.0/10")  # carriers' and mesh VPNs', which `is_private` leaves out
_INSIDE = (
    _SHARED,
    *map(ip_network, ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]),
)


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


class OwnAddress(NamedTuple):
    """An address of this machine, with its network and the name of its adapter."""

    interface: IPv4Interface | IPv6Interface
    adapter: str

    @property
    def ip(self) -> IP:
        return self.interface.ip

    def shares_network(self, ip: IP) -> bool:
        # Tailscale gives each machine a network of one address, and routes the rest of the range.
        return ip in self.interface.network or (ip in _SHARED and self.ip in _SHARED)


def as_ip(text: str) -> IP | None:
    if "%" in text and not _ZONE.fullmatch(text.partition("%")[2]):  # the library takes any text
        return None
    try:
        return ip_address(text)
    except ValueError:
        return None


def is_inside(ip: IP | None) -> bool:
    """Whether an address means something only inside one home, office, carrier or VPN."""
    return ip is not None and (ip.is_link_local or any(ip in network for network in _INSIDE))


def is_this_machine(host: str) -> bool:
    return ip.is_loopback if (ip := as_ip(host)) else host == "localhost"


def parse_address(typed: str, default_port: int = DEFAULT_PORT) -> Address:
    """Read `host`, `host:port`, `host port`, `[::1]:port`, bare IPv6 or `relay:port/channel`."""
    text, channel = _unwrapped(typed), b""
    if spaced := re.fullmatch(r"(\S*[^\s:,])(?:,? port:?)? ([0-9]+)", text, re.IGNORECASE):
        text = f"[{spaced[1].strip('[]')}]:{spaced[2]}"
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
            f"{quoted(typed.strip())} is not an address. Write it like 192.0.2.7, "
            "example.org:7373 or [2001:db8::7]:7373."
        )
    if port is None:
        return Address(host, default_port, channel)
    if not re.fullmatch(r"[0-9]{1,5}", port := port.strip()) or not 1 <= int(port) <= 65535:
        raise BadAddress(f"The port in {quoted(typed.strip())} must be a number from 1 to 65535.")
    return Address(host, int(port), channel)


def split_addresses(typed: str) -> list[str]:
    """The words of a text, with any port that stands apart kept beside its host."""
    return _WORD.findall(visible(typed))


def find_address(typed: str) -> Address:
    """Read an address, even from a sentence in which nothing else could be one, or its port."""
    found: set[Address | None] = set()
    for word in split_addresses(typed):
        try:
            address = parse_address(word, default_port=0)
        except BadAddress:
            address = None
        if address and (as_ip(address.host) or ("." in address.host and address.port)):
            found.add(address._replace(port=address.port or DEFAULT_PORT))
        elif re.search("[0-9]", word):
            found.add(None)
    return (len(found) == 1 and found.pop()) or parse_address(typed)


def visible(typed: str) -> str:
    """Text with narrow letters and single spaces, and no zero-width or direction marks."""
    plain = typed.translate(_NARROW)
    return " ".join("".join(each for each in plain if unicodedata.category(each) != "Cf").split())


def parse_interface(typed: str) -> IP:
    """One of this machine's own addresses, to listen on."""
    text = _unwrapped(typed).removeprefix("[").removesuffix("]")
    if ip := as_ip("127.0.0.1" if text.lower() == "localhost" else text):
        return ip
    raise BadAddress(
        f'"{typed.strip()}" is not an address to listen on. Give an IP address of this machine '
        "with no port, such as 127.0.0.1 or ::1."
    )


def own_addresses() -> list[OwnAddress]:
    """Those that another machine could use, IPv4 first."""
    down = _adapters_down()
    found = [
        OwnAddress(_interface(each), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.nice_name not in down
    ]
    usable = [each for each in found if not (each.ip.is_loopback or each.ip.is_link_local)]
    # Two machines on one cable, with no router, have nothing but link-local addresses.
    cabled = [each for each in found if each.ip.is_link_local and each.ip.version == 4]
    return sorted(usable or cabled, key=lambda each: each.ip.version)


def _interface(own: ifaddr.IP) -> IPv4Interface | IPv6Interface:
    """Windows gives 255 for a prefix length that it does not know."""
    ip = ip_address(own.ip if isinstance(own.ip, str) else own.ip[0])
    return ip_interface((ip, min(own.network_prefix, ip.max_prefixlen)))


def _adapters_down() -> set[str]:
    """Windows keeps the address of an adapter that is unplugged or off the air."""
    if sys.platform == "win32":
        import psutil

        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return set()


def reachable_hosts(interface: IP | None) -> list[str]:
    """Where a friend might find a table that listens on this interface, or on all of them."""
    if interface and not interface.is_unspecified:
        return [str(interface)]
    versions = (4,) if isinstance(interface, IPv4Address) else (4, 6)
    hosts = (str(each.ip) for each in own_addresses() if each.ip.version in versions)
    return list(dict.fromkeys(hosts)) or ["127.0.0.1"]


def _unwrapped(typed: str) -> str:
    """Without the quotes, markup and punctuation round it, or the parts that make it a link."""
    text = visible(typed).lstrip(_WRAPPERS).rstrip(f"{_WRAPPERS}.,;!?/")
    return re.sub(r"(?i)^(https?|tcp|dealerless)://", "", text)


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
