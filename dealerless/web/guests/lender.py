"""A program's link for browser guests: serving it while a room lasts, and revoking it."""

import secrets
from contextlib import AsyncExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

from msgspec.structs import replace
from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.task import LoopingCall, deferLater

from dealerless.failures import BadUsage, Failure
from dealerless.rooms.player import LendingRoom, LinkSettings, Player
from dealerless.screens.base import SeatLink
from dealerless.store.guests import SavedLink, load_link, save_link
from dealerless.web.guests.site import GuestSite
from p2p.errors import NetError
from p2p.net.sockets import listen_tcp
from p2p.routes.address import DEFAULT_PORT, IP, Address, parse_interface, reachable_hosts

LINK_PORT = DEFAULT_PORT + 1
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None of them looks like another."""
_CODE_LENGTH = 10  # 49 bits, which would take thousands of years of requests to guess
_CHECK_SECONDS = 10
_LAST_WORDS_SECONDS = 1
"""For the guests' seats to hear how a match ended, and their pages to fetch its log."""


class Lender:
    def __init__(self, player: Player, room: LendingRoom) -> None:
        self._player = player
        self._room = room
        self._offload = player.runtime.offload
        self._busy = DeferredLock()
        self._serving = AsyncExitStack()
        self._site: GuestSite | None = None
        self._link: SeatLink | None = None

    async def open(self, settings: LinkSettings, as_before: bool = False) -> None:
        """With `as_before`, it is only served if there was one, and what is not given stays."""
        async with self._busy, AsyncExitStack() as serving:
            if self._link is None:
                saved = await self._offload(partial(load_link, self._player.store))
                if as_before and not (saved.code or settings.is_wanted):
                    return
                if as_before:
                    listen, url = settings.listen or saved.listen, settings.url or saved.url
                    settings = settings._replace(listen=listen, url=url)
                self._link = await self._serve(serving, settings, saved)
                self._serving = serving.pop_all()
            self._player.screen.link(self._link)

    async def revoke(self) -> None:
        """Every guest is cut off. With the next link, each can come back to their seat."""
        store = self._player.store
        async with self._busy:
            if self._link is None:
                raise Failure("There is no link to revoke.")
            await self._offload(lambda: save_link(store, replace(load_link(store), code="")))
            await self._stop()
        self._player.screen.link_revoked()

    async def close(self) -> None:
        async with self._busy:
            if self._site and self._site.guests:
                await deferLater(self._player.runtime.reactor, _LAST_WORDS_SECONDS)
            await self._stop()

    async def _stop(self) -> None:
        self._site = self._link = None
        await self._serving.aclose()

    async def _serve(
        self, serving: AsyncExitStack, settings: LinkSettings, saved: SavedLink
    ) -> SeatLink:
        player, url = self._player, None if settings.url is None else read_url(settings.url)
        interface = None if settings.listen is None else parse_interface(settings.listen)
        in_use = "Another Dealerless is already lending seats from this data folder."
        serving.enter_context(player.store.lock("link", in_use))
        code = saved.code or "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        site = GuestSite(player, self._room, code, url)
        serving.push_async_callback(site.close)
        port = self._listen(serving, site, interface, settings.port, saved.port or LINK_PORT)
        link = SavedLink(code, port, settings.listen, url)
        await self._offload(partial(save_link, player.store, link))
        checks = LoopingCall(_cut_off_the_silent, site)
        checks.clock = player.runtime.reactor
        checks.start(_CHECK_SECONDS)
        serving.callback(checks.stop)
        self._site = site
        # A home's network is likelier to be the phone's than a container's or a VPN's is.
        hosts = sorted(reachable_hosts(interface), key=lambda it: not it.startswith("192.168."))
        places = [url] if url else [f"http://{Address(host, port)}" for host in hosts]
        return SeatLink(tuple(f"{place}/{code}" for place in places), port)

    def _listen(
        self,
        serving: AsyncExitStack,
        site: GuestSite,
        interface: IP | None,
        given: int | None,
        usual: int,
    ) -> int:
        listen = partial(listen_tcp, self._player.runtime.reactor, site.factory, interface)
        try:
            listener = listen(usual if given is None else given)
        except NetError as error:
            if given:
                raise Failure(error.advice.sentences, "Try another --link-port.") from error
            listener = listen(0)
        serving.callback(listener.stopListening)
        return int(listener.getHost().port)


def _cut_off_the_silent(site: GuestSite) -> None:
    for guest in list(site.guests.values()):
        Deferred.fromCoroutine(guest.cut_off_if_silent())


def read_url(typed: str) -> str:
    """As a browser would give it, with no slash at the end."""
    text = typed.strip()
    with suppress(ValueError):
        url = urlsplit(text)
        is_plain = text.isascii() and text.isprintable() and not set(text) & set(" ?#@")
        if is_plain and url.scheme in ("http", "https") and url.hostname and len(text) <= 200:
            usual = url.port == {"http": 80, "https": 443}[url.scheme]
            place = url.netloc.rpartition(":")[0] if usual else url.netloc
            return f"{url.scheme}://{place.lower()}{url.path.rstrip('/')}"
    raise BadUsage(
        f'--link-url takes an address such as https://cards.example.org, not "{text[:200]}".'
    )
