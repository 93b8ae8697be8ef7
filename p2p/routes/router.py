"""Asking the home router to pass a port on, by UPnP (Internet Gateway Device, versions 1 and 2).

Every call here blocks. The library is slow to load, so import this only when it is needed.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address
from threading import Event
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from async_upnp_client.aiohttp import AiohttpRequester
from async_upnp_client.client import UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.exceptions import UpnpActionError, UpnpError
from async_upnp_client.search import SsdpSearchListener
from async_upnp_client.utils import CaseInsensitiveDict

from p2p.errors import NetError
from p2p.routes.address import IP, Address, OwnAddress, as_ip, is_inside, own_addresses

LEASE_SECONDS = 600
"""How long a port stays open if the program is killed before it can close it."""
_RENEWALS_PER_LEASE = 5
_SEARCHES = 3
_SEARCH_SECONDS = 1
_MAX_ANSWERS = 8
_REQUEST_SECONDS = 3
_PORTS_TO_TRY = 8
_GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"  # version 2 answers to it too
_CONNECTIONS = (":WANIPConnection:", ":WANPPPConnection:")
# The standard's codes come first. Some routers say only "action failed" or "invalid arguments".
_PORT_TAKEN = (718, 729, 501)
_ONLY_PERMANENT_LEASES = (725, 402)
_DEVICE_FAULTS = (UpnpError, OSError, KeyError, ValueError)
"""The last two come from descriptions and answers that lack a field or garble one."""

# Otherwise Python prints the library's grumbles about odd devices in the middle of a table.
logging.getLogger("async_upnp_client").addHandler(logging.NullHandler())


class NoMapping(NetError):
    """The router opened no port. The message says why, and leaves the remedy to the caller."""


class Router:
    """One router's UPnP service for mapping ports."""

    def __init__(self, service: UpnpService, inside: IP, outside: IP | None) -> None:
        self._service = service
        self._inside = inside
        self._outside = outside

    @property
    def is_public(self) -> bool:
        """A router that is behind another gives an inside address, or none."""
        return not (
            self._outside is None or self._outside.is_unspecified or is_inside(self._outside)
        )

    def public_host(self) -> str:
        if not self.is_public:
            raise NoMapping(
                "Your router is offline or behind another one, perhaps your internet provider's, "
                "so opening a port on it would not help."
            )
        return str(self._outside)

    def open(self, port: int, wanted: int) -> int:
        """Pass an outside port on to `port`, and give its number: `wanted`, if that is free."""
        for step in range(_PORTS_TO_TRY):
            outside = (wanted + step - 1) % 65535 + 1
            try:
                self.renew(port, outside)
            except _DEVICE_FAULTS as error:
                if _code(error) not in _PORT_TAKEN:
                    break
            else:
                return outside
        raise NoMapping("Your router would not open a port.")

    def renew(self, port: int, outside: int) -> None:
        def add(lease: int) -> None:
            self._call(
                "AddPortMapping",
                outside,
                NewInternalPort=port,
                NewInternalClient=str(self._inside),
                NewEnabled=True,
                NewPortMappingDescription="Dealerless",
                NewLeaseDuration=lease,
            )

        try:
            add(LEASE_SECONDS)
        except UpnpActionError as error:
            if _code(error) not in _ONLY_PERMANENT_LEASES:
                raise
            add(0)

    def close(self, outside: int) -> None:
        self._call("DeletePortMapping", outside)

    def _call(self, action: str, outside: int, **more: Any) -> None:
        # Not `IgdDevice`, which cannot send the empty remote host that stands for "anyone".
        call = self._service.action(action).async_call
        asyncio.run(call(NewRemoteHost="", NewExternalPort=outside, NewProtocol="TCP", **more))


def find_router(interface: IP | None = None) -> Router:
    """The router of the network that this interface is on, or of any of this machine's."""
    everywhere = interface is None or interface.is_unspecified
    own = [
        each
        for each in own_addresses()
        if each.ip.version == 4 and (everywhere or each.ip == interface)
    ]
    return asyncio.run(_search(own))


def keep_port_open(
    interface: IP | None,
    port: int,
    wanted: int,
    report: Callable[[Address | NoMapping], None],
    stop: Event,
) -> None:
    """Report the public address once, then renew it until told to stop, and then close it."""
    try:
        router = find_router(interface)
        public = Address(router.public_host(), router.open(port, wanted))
    except NoMapping as refusal:
        report(refusal)
        return
    try:
        report(public)
        while not stop.wait(LEASE_SECONDS / _RENEWALS_PER_LEASE):
            try:
                router.renew(port, public.port)
            except _DEVICE_FAULTS:
                # A router that has restarted has forgotten the port, and may answer at a new URL.
                with suppress(NoMapping, *_DEVICE_FAULTS):
                    router = find_router(interface)
                    router.renew(port, public.port)
    finally:
        with suppress(*_DEVICE_FAULTS):  # the lease will run out
            router.close(public.port)


async def _search(own: Sequence[OwnAddress]) -> Router:
    """The first router with a public address, or else any."""
    answers: asyncio.Queue[tuple[str, IP]] = asyncio.Queue()
    listeners = []
    for source in own:
        listener = SsdpSearchListener(
            callback=partial(hear_answer, answers, source),
            source=(str(source.ip), 0),
            timeout=_SEARCH_SECONDS,
            search_target=_GATEWAY,
        )
        with suppress(OSError):  # an adapter that is down, or has no multicast
            await listener.async_start()
            listeners.append(listener)
    asked: set[str] = set()
    routers: list[Router] = []
    try:
        for _ in range(_SEARCHES if listeners else 0):
            for listener in listeners:
                listener.async_search()
            for _ in range(_MAX_ANSWERS):
                try:
                    location, inside = await asyncio.wait_for(answers.get(), _SEARCH_SECONDS)
                except TimeoutError:
                    break
                if location not in asked:
                    asked.add(location)
                    with suppress(*_DEVICE_FAULTS):
                        routers += await _connections(location, inside)
                if public := next((each for each in routers if each.is_public), None):
                    return public
    finally:
        for listener in listeners:
            listener.async_stop()
    if routers:
        return routers[0]
    if asked:
        raise NoMapping(
            "Your router has UPnP on, but did not say how to ask it for a port. Restarting it may "
            "help."
        )
    raise NoMapping(
        "Your router does not open ports on request: its UPnP setting is off, or it has none."
    )


def hear_answer(
    answers: asyncio.Queue[tuple[str, IP]], source: OwnAddress, answer: CaseInsensitiveDict
) -> None:
    """A device on our network may send us to itself, and to nobody else."""
    with suppress(KeyError, ValueError):
        location, sender = answer["location"], IPv4Address(answer["_host"])
        if (
            "InternetGatewayDevice" in answer["st"]  # some gadgets answer every search
            and sender in source.interface.network
            and urlsplit(location).hostname == str(sender)
        ):
            answers.put_nowait((location, source.ip))


class _ConnectionsOnly(UpnpFactory):
    """The library loads every service of a device, and gives up on it if any one fails."""

    async def _async_create_service(
        self, service_description_el: Element, base_url: str
    ) -> UpnpService | None:
        service_type = service_description_el.findtext("{*}serviceType", "")
        if any(kind in service_type for kind in _CONNECTIONS):
            with suppress(*_DEVICE_FAULTS):
                return await super()._async_create_service(service_description_el, base_url)
        return None


async def _connections(location: str, inside: IP) -> list[Router]:
    """A router may list several ways out, such as Ethernet and DSL, with only one in use."""
    factory = _ConnectionsOnly(AiohttpRequester(_REQUEST_SECONDS), non_strict=True)
    found = []
    for service in (await factory.async_create_device(location)).all_services:
        if service.has_action("AddPortMapping"):
            outside = None
            with suppress(*_DEVICE_FAULTS):
                answer = await service.action("GetExternalIPAddress").async_call()
                outside = as_ip(answer["NewExternalIPAddress"])
            found.append(Router(service, inside, outside))
    return found


def _code(error: Exception) -> int | None:
    return error.error_code if isinstance(error, UpnpActionError) else None
