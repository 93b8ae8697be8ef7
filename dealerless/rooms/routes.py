"""Opening a host's routes: its addresses, a LAN announcement, iroh, a mapped port and a relay."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from threading import Event

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from dealerless.failures import BadUsage
from dealerless.rooms.player import Player
from dealerless.store.host_settings import HostSettings
from dealerless.store.preferences import load_preferences, remember
from p2p.advice import Advice, Fix, Notice
from p2p.errors import NetError
from p2p.identity import Identity
from p2p.net.framing import FramedLink
from p2p.routes.address import (
    Address,
    as_ip,
    is_inside,
    is_this_machine,
    parse_address,
    parse_interface,
    reachable_hosts,
)
from p2p.routes.diagnosis import Cause
from p2p.routes.invite import MAX_ADDRESSES
from p2p.routes.iroh import (
    IrohAddress,
    endpoint_secret,
    is_installed,
    name_relays,
    parse_relay_urls,
    who_is_contacted,
)
from p2p.routes.relay import for_watchers, new_channel, parse_relay

MAX_OWN_ADDRESSES = MAX_ADDRESSES - 2
"""It leaves room for the router's and a relay's."""
_POLL_SECONDS = 0.5
_WITHOUT_ROUTER = (
    "If a friend on another network cannot get in, let them host, or both join one VPN, such as "
    "Tailscale."
)


class HostRoutes(AsyncExitStack):
    """The routes to one listening port. Making it only checks the settings; leaving it closes all.

    `game_to_announce` gives the name to show on the local network, or None while nothing should
    be shown. Another thread polls it, so it must only read.
    """

    def __init__(
        self,
        player: Player,
        settings: HostSettings,
        me: Identity,
        game_to_announce: Callable[[], str | None],
    ) -> None:
        super().__init__()
        self._player = player
        self._me = me
        self._game_to_announce = game_to_announce
        self.settings = settings
        """Once open, it holds what a resumed match needs to be found in the same places."""
        self.interface = None if settings.listen is None else parse_interface(settings.listen)
        self.notices: list[Notice] = []
        """What the host should know about the invite."""
        self._is_loopback = self.interface is not None and self.interface.is_loopback
        self._advertised = [parse_address(each, default_port=0) for each in settings.advertise]
        self._relay = None if settings.relay is None else parse_relay(settings.relay)
        self._chosen_relays = parse_relay_urls(settings.internet_relays)
        if self._chosen_relays and settings.internet is False:
            raise BadUsage("--internet-relay cannot go with --no-internet.")
        if len(self._advertised) > MAX_OWN_ADDRESSES:
            raise BadUsage(f"An invite has room for {MAX_OWN_ADDRESSES} addresses to advertise.")
        if self._is_loopback and self._relay and not is_this_machine(self._relay.host):
            raise BadUsage(
                f"Listening on {self.interface} keeps the table on this machine, so it cannot use "
                f"the relay at {self._relay}. Leave out one of the two."
            )

    async def open(
        self, port: int, on_link: Callable[[FramedLink], object]
    ) -> tuple[tuple[Address, ...], IrohAddress | None]:
        """Open each route, and give the invite's addresses in the order in which to try them."""
        offload, store, asked = self._player.runtime.offload, self._player.store, self.settings
        if (choice := asked.map_port) is not None:
            await offload(lambda: remember(store, map_port=choice))
        relays = await self._choose_iroh_relays()
        self.settings = replace(
            asked, port=port, map_port=None, internet=None, internet_relays=(), invite_relays=relays
        )
        own = [Address(each.host, each.port or port) for each in self._advertised] or [
            Address(host, port) for host in reachable_hosts(self.interface)
        ]
        relayed = [self._listen_at_relay(self._relay, on_link)] if self._relay else []
        mapped, iroh = [], None
        if self._is_loopback:
            if choice:
                self.notices.append("No port was mapped: this table listens on this machine only.")
            if asked.internet or asked.internet_relays:
                self.notices.append("No relay is used: this table listens on this machine only.")
        else:
            if asked.announce:
                self._run_until_closed(self._announce)
            if relays is not None:
                iroh = await self._listen_on_iroh(relays, on_link)
            if (await offload(lambda: load_preferences(store))).map_port:
                mapped = await self._map_port(has_relay=bool(relayed or iroh))
            elif not (relayed or iroh or self._advertised or any(map(_is_public_ipv4, own))):
                fix = Fix.USE_INTERNET if relays is None and is_installed() else Fix.MAP_PORT
                self.notices.append(
                    Advice("Friends outside your network or VPN may not get in.", fix)
                )
        return tuple(dict.fromkeys([*own[:MAX_OWN_ADDRESSES], *mapped, *relayed])), iroh

    async def _choose_iroh_relays(self) -> tuple[str, ...] | None:
        """None if the route is off. A new choice comes first, then the invite's, then the last."""
        offload, store, asked = self._player.runtime.offload, self._player.store, self.settings
        if asked.internet is None and not self._chosen_relays:
            if asked.invite_relays is not None:
                return parse_relay_urls(asked.invite_relays)
            last = await offload(lambda: load_preferences(store))
            return parse_relay_urls(last.internet_relays) if last.internet else None
        if asked.internet is False:
            await offload(lambda: remember(store, internet=False))
            return None
        relays = self._chosen_relays
        if await offload(lambda: remember(store, internet=True, internet_relays=relays)):
            self._player.screen.notice(Advice(who_is_contacted(relays), Fix.STOP_USING_INTERNET))
        return relays

    async def _listen_on_iroh(
        self, relays: tuple[str, ...], on_link: Callable[[FramedLink], object]
    ) -> IrohAddress | None:
        def report(is_online: bool) -> None:
            self._player.screen.notice(
                f"This machine reaches {name_relays(relays)} again."
                if is_online
                else f"This machine cannot reach {name_relays(relays)}, so friends on other "
                "networks may not get in. Dealerless keeps trying."
            )

        secret = endpoint_secret(self._me, bytes.fromhex(self.settings.secret))
        try:
            job = self._player.network.listen_on_iroh(
                self._me, secret, relays, self.interface, self.settings.port, on_link, report
            )
            self.callback(job.stop)
            return await job.ready
        except NetError as error:
            self.notices.append(error.advice)
            return None

    def _listen_at_relay(self, relay: Address, on_link: Callable[[FramedLink], object]) -> Address:
        relay = relay._replace(channel=bytes.fromhex(self.settings.channel) or new_channel())
        self.settings = replace(self.settings, channel=relay.channel.hex())

        def report(trouble: Cause | None) -> None:
            self._player.screen.notice(
                f"The relay at {relay.place} cannot be used: {trouble.value}. Dealerless keeps "
                "trying. Check its address, and that it is running."
                if trouble
                else f"The relay at {relay.place} is working again."
            )

        listen = partial(self._player.network.listen_at_relay, self._me)
        self.callback(listen(relay, on_link, report))
        if self.settings.spectators:
            self.callback(listen(for_watchers(relay), on_link, lambda _: None))
        return relay

    async def _map_port(self, has_relay: bool) -> list[Address]:
        if self._player.screen.is_watched:
            self._player.screen.notice("Asking your router to open a port…")
        port, port_before = self.settings.port, self.settings.mapped_port
        answer: Deferred[Address | NetError] = Deferred()

        def keep_open(stop: Event) -> None:
            from p2p.routes.router import keep_port_open

            report = partial(self._player.runtime.reactor.callFromThread, answer.callback)
            keep_port_open(self.interface, port, port_before or port, report, stop)

        done = self._run_until_closed(keep_open)
        done.addErrback(lambda failure: failure if answer.called else answer.errback(failure))
        public = await answer
        if isinstance(public, NetError):
            remedy = "Friends elsewhere will come by the relay." if has_relay else _WITHOUT_ROUTER
            self.notices.append(Advice(public.advice, remedy))
            return []
        self.notices.append(f"Your router lets friends in at {public} until this table closes.")
        if port_before not in (0, public.port):
            self.notices.append("That is another port than before, so send them the new invite.")
        self.settings = replace(self.settings, mapped_port=public.port)
        return [public]

    def _announce(self, stop: Event) -> None:
        from p2p.routes.nearby import announced

        me, player, port = self._me, self._player, self.settings.port
        try:
            while not stop.is_set():
                if (game := self._game_to_announce()) is None:
                    stop.wait(_POLL_SECONDS)
                    continue
                with announced(me.name, game, me.key, self.interface, port):
                    while not stop.wait(_POLL_SECONDS) and self._game_to_announce() == game:
                        pass
        except NetError as error:
            player.runtime.reactor.callFromThread(player.screen.notice, error.advice)

    def _run_until_closed(self, work: Callable[[Event], None]) -> Deferred[None]:
        """Run blocking work in a thread. Closing the routes sets its event, and waits for it."""
        runtime, stop = self._player.runtime, Event()
        # The reactor waits for its threads, so they must stop even if the routes never close.
        trigger = runtime.reactor.addSystemEventTrigger("before", "shutdown", stop.set)
        done = runtime.offload(lambda: work(stop))

        @self.push_async_callback
        async def close() -> None:
            if not stop.is_set():
                runtime.reactor.removeSystemEventTrigger(trigger)
                stop.set()
            await done

        return done


def _is_public_ipv4(address: Address) -> bool:
    """Most routers block incoming IPv6, so such an address promises nothing."""
    ip = as_ip(address.host)
    return ip is not None and ip.version == 4 and not is_inside(ip) and not ip.is_loopback
