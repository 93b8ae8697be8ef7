"""The ways to a host's door besides its own addresses: its network, its router and a relay."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from threading import Event

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from dealerless.failures import BadUsage
from dealerless.store.host_settings import HostSettings
from dealerless.store.preferences import port_mapping_choice, remember_port_mapping
from dealerless.tables.player import Player
from p2p.errors import NetError
from p2p.net.framing import FramedLink
from p2p.net.party import Party
from p2p.routes.address import (
    Address,
    as_ip,
    is_inside,
    is_this_machine,
    parse_address,
    parse_interface,
    reachable_hosts,
)
from p2p.routes.advice import Why
from p2p.routes.background import in_background
from p2p.routes.invite import MAX_ADDRESSES
from p2p.routes.relay import new_channel, parse_relay, watchers_channel

MAX_OWN_ADDRESSES = MAX_ADDRESSES - 2
"""It leaves room for the router's and a relay's."""
_GLANCE_SECONDS = 0.5
_REMEDIES = (
    "If a friend on another network cannot get in, let them host, or both join one VPN, such as "
    "Tailscale."
)


class Routes(AsyncExitStack):
    """Each is closed with the stack. Making one checks the door, and touches nothing."""

    def __init__(self, player: Player, party: Party, door: HostSettings) -> None:
        super().__init__()
        self._player = player
        self._party = party
        self.door = door
        """With what a resumed match needs to be found in the same places."""
        self.interface = None if door.listen is None else parse_interface(door.listen)
        self.news: list[str] = []
        """What the host should know about the invite."""
        self._is_sealed = self.interface is not None and self.interface.is_loopback
        self._advertised = [parse_address(each, default_port=0) for each in door.advertise]
        self._relay = None if door.relay is None else parse_relay(door.relay)
        if len(self._advertised) > MAX_OWN_ADDRESSES:
            raise BadUsage(f"An invite has room for {MAX_OWN_ADDRESSES} uses of --advertise.")
        if self._is_sealed and self._relay and not is_this_machine(self._relay.host):
            raise BadUsage(
                f"--listen {door.listen} keeps the table on this machine, so it cannot use the "
                f"relay at {self._relay}. Leave out one of the two."
            )

    async def open(self, port: int, knock: Callable[[FramedLink], object]) -> tuple[Address, ...]:
        """Gives the addresses for the invite, in the order in which to try them."""
        store, reactor = self._player.store, self._player.runtime.reactor
        if (choice := self.door.map_port) is not None:
            await self._player.runtime.offload(lambda: remember_port_mapping(store, choice))
        self.door = replace(self.door, port=port, map_port=None)
        own = [Address(each.host, each.port or port) for each in self._advertised] or [
            Address(host, port) for host in reachable_hosts(self.interface)
        ]
        relayed = [self._attend(self._relay, knock)] if self._relay else []
        mapped = []
        if self._is_sealed:
            if choice:
                self.news.append("No port was mapped: --listen keeps this table on this machine.")
        else:
            if self.door.announce and not self._party.agreement:
                await self.enter_async_context(in_background(reactor, self._announce))
            if port_mapping_choice(store):
                mapped = await self._map_port(has_relay=bool(relayed))
            elif not (relayed or self._advertised or any(map(_is_public_ipv4, own))):
                self.news.append(
                    "Friends outside your network or VPN may not get in. For them, host again "
                    'with --map-port, or run "dealerless doctor" to see what else would work.'
                )
        return tuple(dict.fromkeys([*own[:MAX_OWN_ADDRESSES], *mapped, *relayed]))

    def _attend(self, relay: Address, knock: Callable[[FramedLink], object]) -> Address:
        relay = relay._replace(channel=bytes.fromhex(self.door.channel) or new_channel())
        self.door = replace(self.door, channel=relay.channel.hex())

        def report(trouble: Why | None) -> None:
            self._player.screen.notice(
                f"The relay at {relay.place} cannot be used: {trouble.value}. Dealerless keeps "
                "trying. Check its address, and that it is running."
                if trouble
                else f"The relay at {relay.place} is working again."
            )

        listen = partial(self._player.network.listen_at_relay, self._party.me)
        self.callback(listen(relay, knock, report))
        if self.door.spectators:
            self.callback(listen(for_watchers(relay), knock, lambda _: None))
        return relay

    async def _map_port(self, has_relay: bool) -> list[Address]:
        from p2p.routes.router import keep_port_open

        if self._player.screen.is_watched:
            self._player.screen.notice("Asking your router to open a port…")
        reactor, door = self._player.runtime.reactor, self.door
        answer: Deferred[Address | NetError] = Deferred()
        report = partial(reactor.callFromThread, answer.callback)
        keep = partial(
            keep_port_open, self.interface, door.port, door.mapped_port or door.port, report
        )
        done = await self.enter_async_context(in_background(reactor, keep))
        done.addErrback(lambda failure: failure if answer.called else answer.errback(failure))
        public = await answer
        if isinstance(public, NetError):
            remedy = "Friends elsewhere will come by the relay." if has_relay else _REMEDIES
            self.news.append(f"{public} {remedy}")
            return []
        self.news.append(f"Your router lets friends in at {public} until this table closes.")
        if door.mapped_port not in (0, public.port):
            self.news.append("That is another port than before, so send them the new invite.")
        self.door = replace(door, mapped_port=public.port)
        return [public]

    def _announce(self, stop: Event) -> None:
        """In a thread, for as long as the table waits for its first match."""
        from p2p.routes.nearby import announced

        party, reactor = self._party, self._player.runtime.reactor
        me, game = party.me, party.terms.game
        try:
            with announced(me.name, game.name, me.key, self.interface, self.door.port):
                while not (stop.wait(_GLANCE_SECONDS) or party.agreement or party.has_played):
                    pass
        except NetError as error:
            reactor.callFromThread(self._player.screen.notice, str(error))


def for_watchers(address: Address) -> Address:
    if not address.channel:
        return address
    return address._replace(channel=watchers_channel(address.channel))


def _is_public_ipv4(address: Address) -> bool:
    """Most routers block incoming IPv6, so such an address promises nothing."""
    ip = as_ip(address.host)
    return ip is not None and ip.version == 4 and not is_inside(ip) and not ip.is_loopback
