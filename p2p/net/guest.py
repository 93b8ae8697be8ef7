"""Asking a host for a seat."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from twisted.internet import defer
from twisted.internet.task import deferLater

from engine.options import SetupError
from engine.registry import ALL_VERSIONS, find_rules
from p2p.advice import Advice, Fix, Notice, Resume
from p2p.errors import NetError, Refused
from p2p.identity import Identity
from p2p.match.header import Agreement
from p2p.net.link import Link, M
from p2p.net.messages import Admitted, Hello, Nonce, Refusal, Welcome
from p2p.net.party import Party, Terms
from p2p.net.sockets import CONNECT_SECONDS, Network
from p2p.phrase import commit, safety_phrase
from p2p.routes.address import Address
from p2p.routes.invite import Invite
from p2p.wire import PROTOCOL

_REFUSALS: dict[str, Notice] = {
    "playing": Advice("You already have a seat in the match at that table.", Resume()),
    "match": "The table there is not playing this match. Its host needs to resume it.",
    "invite": "That invite is for another table. Ask your friend for the one on their screen now.",
    "full": Advice("That table is full.", Fix.WATCH),
    "watch-only": Advice("That invite is only for watching.", Fix.WATCH_ONLY),
    "unwatched": "The host is not letting you watch. Ask them for the log, and replay that.",
    "declined": "The host did not let you in. Ask them for the invite, which needs no approval.",
    "seated": Advice(
        "Your key already has a seat at that table. If you were just cut off, try again in "
        "20 seconds.",
        Fix.SECOND_DATA_FOLDER,
    ),
}


class Trouble(NamedTuple):
    """Why the last try at reaching the host failed."""

    why: Notice
    is_disowned: bool = False
    """The seat that proposed the match answered, from another table."""


class _Disowned(Refused):
    pass


async def join(
    network: Network, me: Identity, target: Invite | Address, show_phrase: Callable[[str], None]
) -> Party:
    link, welcome = await _call(network, me, target, show_phrase, Welcome)
    link.name = welcome.name
    try:
        game = find_rules(welcome.game, welcome.rules)
        setup = game.set_up(welcome.seats, welcome.options, cards=welcome.cards)
    except SetupError as error:
        link.abort()
        raise NetError(
            f"The host offers a match that cannot be played. {error} Check that you both have the "
            "latest version of Dealerless."
        ) from error
    party = guest_party(network, me, Terms(game, setup, welcome.clock), addresses_of(target))
    party.attach(link)
    return party


async def ask_to_watch(
    network: Network, me: Identity, target: Invite | Address, show_phrase: Callable[[str], None]
) -> Link:
    link, _ = await _call(network, me, target, show_phrase, Admitted)
    return link


def pauses() -> Iterator[float]:
    """Seconds before each try at reaching the host again."""
    return chain((0.1, 0.5, 1), repeat(2))


def addresses_of(target: Invite | Address) -> tuple[Address, ...]:
    return target.addresses if isinstance(target, Invite) else (target,)


def guest_party(
    network: Network, me: Identity, terms: Terms, addresses: Sequence[Address]
) -> Party:
    """A party that finds its way back to these addresses, for as long as a match lasts."""

    async def redial(agreement: Agreement) -> None:
        for pause in pauses():
            await deferLater(network.reactor, pause)
            try:
                party.attach(await _rejoin(network, me, addresses, agreement))
            except NetError as error:
                party.post(Trouble(error.advice, isinstance(error, _Disowned)))
            else:
                return

    party = Party(me, terms, is_host=False)
    party.redial = redial
    return party


async def _rejoin(
    network: Network, me: Identity, addresses: Sequence[Address], agreement: Agreement
) -> Link:
    """Any other seat may be hosting by now."""
    names = {seat.key: seat.name for seat in agreement.header.seats if seat.key != me.key}
    link = await network.dial(me, addresses, names)
    try:
        link.send(Hello(PROTOCOL, me.name, _rules(), resume=agreement.match))
        reply = await _first_reply(network, link)
        is_founder = agreement.seat_of(link.key) == 1
        if is_founder and isinstance(reply, Refusal) and reply.reason == "match":
            raise _Disowned(_explain(reply))
        _expect(reply, Admitted)
    except BaseException:
        link.abort()
        raise
    link.name = names[link.key]
    return link


async def _call(
    network: Network,
    me: Identity,
    target: Invite | Address,
    show_phrase: Callable[[str], None],
    welcome: type[M],
) -> tuple[Link, M]:
    """Ask to be let in. A new seat is granted with `Welcome`, and a view with `Admitted`."""
    keys, secret = ([target.key], target.secret) if isinstance(target, Invite) else ([], None)
    link = await network.dial(me, addresses_of(target), keys)
    try:
        nonce, watch = secrets.token_bytes(32), welcome is Admitted
        link.send(Hello(PROTOCOL, me.name, _rules(), secret, commit(me.key, nonce), watch=watch))
        reply = await _first_reply(network, link)
        if secret is None and isinstance(reply, Nonce):
            link.send(Nonce(nonce))
            show_phrase(safety_phrase(link.key, me.key, reply.nonce, nonce))
            reply = await link.next_message()  # as long as the host's player takes to decide
        elif secret is None and isinstance(reply, welcome):
            raise NetError(
                "The host skipped the safety phrase, so it may not be your friend. Ask your friend "
                "for their invite, and use that instead."
            )
        return link, _expect(reply, welcome)
    except BaseException:
        link.abort()
        raise


def _rules() -> tuple[tuple[str, int], ...]:
    return tuple((game.name, game.version) for game in ALL_VERSIONS)


async def _first_reply(network: Network, link: Link) -> object:
    reply = defer.Deferred.fromCoroutine(link.next_message())
    try:
        return await reply.addTimeout(CONNECT_SECONDS, network.reactor)
    except defer.TimeoutError:
        raise NetError(
            "The host's program took the call, and then said nothing. Ask whether their table is "
            "still open, and try again."
        ) from None


def _expect(reply: object, kind: type[M]) -> M:
    if isinstance(reply, Refusal):
        raise Refused(_explain(reply))
    if not isinstance(reply, kind):
        raise NetError(
            "The host hung up before giving you a seat. Ask whether their table is still open, and "
            "try again."
        )
    return reply


def _explain(refusal: Refusal) -> Notice:
    if refusal.protocol != PROTOCOL:
        older = "You need" if refusal.protocol > PROTOCOL else "The host needs"
        return (
            f"The host speaks protocol {refusal.protocol}, and this program speaks protocol "
            f"{PROTOCOL}. {older} a newer version of Dealerless."
        )
    if refusal.reason == "rules":
        return (
            f'The host plays version {refusal.rules} of the rules of "{refusal.game}", which '
            "this program does not have. You need a newer version of Dealerless."
        )
    return _REFUSALS.get(refusal.reason, "The host refused you a seat. Ask them for a new invite.")
