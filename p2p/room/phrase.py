"""The safety phrase, which two people compare to learn that nobody sits between them.

It is a short authenticated string (Vaudenay, CRYPTO 2005): the guest commits to its nonce before
it sees the host's, so someone in the middle gets one blind guess for each try.
"""

from p2p.fair.hashing import digest

_LENGTH = 5
_WORDS = """
    acorn anchor badger bamboo basket beacon bishop bottle cactus camel candle canyon carrot
    castle cherry comet copper dolphin dragon eagle ember falcon feather fiddle forest garden
    ginger glacier hammer harbour helmet honey igloo island jacket jungle kettle lantern lemon
    lobster magnet marble meadow monkey needle ocean olive otter panda pepper pirate pumpkin
    quartz rabbit river saddle spider temple tiger tulip velvet violin walnut zebra
""".split()  # noqa: SIM905


def commit(guest_key: bytes, guest_nonce: bytes) -> bytes:
    return digest("phrase commitment", guest_key, guest_nonce)


def safety_phrase(host_key: bytes, guest_key: bytes, host_nonce: bytes, guest_nonce: bytes) -> str:
    """Five words of 64, which makes 30 bits."""
    mixed = digest("phrase", host_key, guest_key, host_nonce, guest_nonce)
    return " ".join(_WORDS[byte % len(_WORDS)] for byte in mixed[:_LENGTH])
