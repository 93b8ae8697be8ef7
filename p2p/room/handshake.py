"""What passes before a guest is admitted: the safety phrase, or a refusal to put into words."""

from p2p.advice import Advice, Fix, Notice
from p2p.fair.hashing import digest
from p2p.identity import Identity, is_signed
from p2p.room.messages import Refusal, Voucher, Why
from p2p.room.state import MAX_PEOPLE, MAX_SPECTATORS
from p2p.wire import PROTOCOL

_LENGTH = 5
_WORDS = """
    acorn anchor badger bamboo basket beacon bishop bottle cactus camel candle canyon carrot
    castle cherry comet copper dolphin dragon eagle ember falcon feather fiddle forest garden
    ginger glacier hammer harbour helmet honey igloo island jacket jungle kettle lantern lemon
    lobster magnet marble meadow monkey needle ocean olive otter panda pepper pirate pumpkin
    quartz rabbit river saddle spider temple tiger tulip velvet violin walnut zebra
""".split()  # noqa: SIM905


def vouch_for(key: bytes, holder: Identity) -> Voucher:
    return Voucher(holder.key, holder.sign(digest("held seat", key)))


def is_vouched_for(key: bytes, voucher: Voucher) -> bool:
    return is_signed(voucher.holder, digest("held seat", key), voucher.signature)


def commit(guest_key: bytes, guest_nonce: bytes) -> bytes:
    return digest("phrase commitment", guest_key, guest_nonce)


def safety_phrase(host_key: bytes, guest_key: bytes, host_nonce: bytes, guest_nonce: bytes) -> str:
    """Five words of 64, or 30 bits, which two people compare to learn that nobody is in between.

    It is a short authenticated string (Vaudenay, CRYPTO 2005): the guest commits to its nonce
    before it sees the host's, so someone in the middle gets one blind guess for each try.
    """
    mixed = digest("phrase", host_key, guest_key, host_nonce, guest_nonce)
    return " ".join(_WORDS[byte % len(_WORDS)] for byte in mixed[:_LENGTH])


_REASONS: dict[str, Notice] = {
    Why.OTHER_MATCH: "The host has opened another room, which is not playing this match.",
    Why.INVITE: "That invite is for another table. Ask your friend for the one on their screen.",
    Why.TABLE_FULL: Advice("That table is full.", Fix.WATCH),
    Why.ROOM_FULL: Advice(f"That room is full: it holds {MAX_PEOPLE} people.", Fix.WATCH),
    Why.WATCH_ONLY: Advice("That invite is only for watching.", Fix.WATCH),
    Why.NO_SPECTATORS: "The host is not letting you watch. Ask them for the log, and replay that.",
    Why.TOO_MANY_SPECTATORS: f"That room already has {MAX_SPECTATORS} spectators, which is the "
    "limit. Try again when one has gone, or ask the host for the log afterwards.",
    Why.NO_BOTS: "No bot can play that table's game, since its players keep the rules.",
    Why.DECLINED: "The host did not let you in. Ask them for the invite, which needs no approval.",
    Why.SEATED: Advice(
        "Your key is already in that room. If you were just cut off, try again in 20 seconds.",
        Fix.SECOND_DATA_FOLDER,
    ),
    Why.DISPLACED: "Your seat has been taken up on another machine, so this one has stopped. Play "
    "on there.",
    Why.HOLDER: "The host does not accept the program that holds your seat.",
    Why.TURNED_OUT: "The host is not letting you into this room.",
}


def explain_refusal(refusal: Refusal, was_in: bool) -> Notice:
    if refusal.protocol != PROTOCOL:
        older = "You need" if refusal.protocol > PROTOCOL else "The host needs"
        return (
            f"The host speaks protocol {refusal.protocol}, and this program speaks protocol "
            f"{PROTOCOL}. {older} a newer version of Dealerless."
        )
    if refusal.reason == Why.RULES:
        return (
            f'The host plays version {refusal.rules} of the rules of "{refusal.game}", which '
            "this program does not have. You need a newer version of Dealerless."
        )
    if was_in and refusal.reason == Why.TURNED_OUT:
        return "The host is no longer letting you be in this room."
    if was_in and refusal.reason == Why.INVITE:
        return "That room has closed, and its host has opened another. Ask for the new invite."
    return _REASONS.get(refusal.reason, "The host refused you a seat. Ask them for a new invite.")
