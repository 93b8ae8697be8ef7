"""Asking a host for a seat."""

import secrets
from collections.abc import Callable
from typing import Any

from twisted.internet import defer

from engine.options import SetupError
from engine.registry import ALL_VERSIONS, find_rules
from p2p.identity import Identity
from p2p.net.address import Address
from p2p.net.errors import NetError
from p2p.net.invite import Invite
from p2p.net.link import Link
from p2p.net.messages import Hello, Nonce, Refusal, Welcome
from p2p.net.party import GuestParty
from p2p.net.sockets import CONNECT_SECONDS, dial
from p2p.phrase import commit, safety_phrase
from p2p.wire import PROTOCOL

_REFUSALS = {
    "invite": "That invite is for another table. Ask your friend for the one on their screen now.",
    "full": "That table is full: its match has started.",
    "declined": "The host did not let you in. Ask them for the invite, which needs no approval.",
    "seated": "Your key already has a seat at that table. To play from two windows on one "
    "machine, set DEALERLESS_HOME to another folder in one of them.",
}


async def join(
    reactor: Any, me: Identity, target: Invite | Address, show_phrase: Callable[[str], None]
) -> GuestParty:
    if isinstance(target, Invite):
        link, secret = await dial(reactor, me, target.addresses, target.key), target.secret
    else:
        link, secret = await dial(reactor, me, [target], None), None
    try:
        return await _ask_for_seat(reactor, me, link, secret, show_phrase)
    except BaseException:
        link.abort()
        raise


async def _ask_for_seat(
    reactor: Any, me: Identity, link: Link, secret: bytes | None, show_phrase: Callable[[str], None]
) -> GuestParty:
    nonce = secrets.token_bytes(32)
    rules = tuple((game.name, game.version) for game in ALL_VERSIONS)
    link.send(Hello(PROTOCOL, me.name, rules, secret, commit(me.key, nonce)))
    first_reply = defer.Deferred.fromCoroutine(link.next_message())
    try:
        reply = await first_reply.addTimeout(CONNECT_SECONDS, reactor)
    except defer.TimeoutError:
        raise NetError("The host's program took the call, and then said nothing.") from None
    if secret is None and isinstance(reply, Nonce):
        link.send(Nonce(nonce))
        show_phrase(safety_phrase(link.key, me.key, reply.nonce, nonce))
        reply = await link.next_message()  # as long as the host's player takes to decide
    elif secret is None and isinstance(reply, Welcome):
        raise NetError("The host skipped the safety phrase, so it may not be your friend.")
    if isinstance(reply, Refusal):
        raise NetError(_explain(reply))
    if not isinstance(reply, Welcome):
        raise NetError("The host hung up before giving you a seat.")
    link.name = reply.name
    try:
        game = find_rules(reply.game, reply.rules)
        return GuestParty(me, game, game.set_up(reply.seats, reply.options), [link])
    except SetupError as error:
        raise NetError(f"The host offers a match that cannot be played. {error}") from error


def _explain(refusal: Refusal) -> str:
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
    return _REFUSALS.get(refusal.reason, "The host refused you a seat.")
