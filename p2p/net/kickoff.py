"""The last step before a match: every guest saves it, and only then does the host.

So whatever the host signs, every seat can resume. A guest may be left with a match that the host
never saved, but then its log is empty, and it can be discarded.
"""

from p2p.errors import CalledOff
from p2p.match.header import Agreement
from p2p.net.link import Lost
from p2p.net.messages import MAX_REASON, CallOff, Stored
from p2p.net.muster import Muster
from p2p.net.party import Arrived, Party, Wish, departure


async def await_guests(party: Party, muster: Muster, agreement: Agreement) -> bool:
    """Call before saving. False if our player leaves instead. Raises `CalledOff`."""
    seated = list(party.links) if party.is_host and not party.terms.local else []
    unsaved = set(seated)
    while unsaved:
        source, item = await party.inbox.get()
        if item is Wish.LEAVE:
            party.send(CallOff(f"{party.me.name} has left."))
            return False
        if source and item == Stored(agreement.match):
            unsaved.discard(source)
        elif source and isinstance(item, Lost if source in seated else Arrived):
            source.abort()  # if it has just come back, it is already waiting for entries
            reason = str(departure(source))
            party.send(CallOff(reason[:MAX_REASON], again=True))
            await muster.hear(source, Lost(None))
            raise CalledOff(f"The match is off. {reason}", again=True)
        else:
            await muster.hear(source, item)
    return True


async def await_host(party: Party, muster: Muster, agreement: Agreement) -> None:
    """Call after saving. Raises `CalledOff`."""
    if party.terms.local:
        return
    party.send(stored := Stored(agreement.match))
    while not party.is_host:
        source, item = await party.inbox.get()
        if item == stored:
            return
        if isinstance(item, CallOff):
            raise CalledOff(f"The match is off. {item.reason}", item.again)
        if item is Wish.LEAVE or isinstance(item, Lost):
            party.inbox.pending.insert(0, (source, item))  # for the session: it may have begun
            return
        await muster.hear(source, item)
