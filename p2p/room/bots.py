"""The names and keys of the bots that a host's program runs."""

from collections.abc import Collection
from itertools import count

from engine.words import fold
from p2p.fair.hashing import digest
from p2p.identity import MAX_NAME, Identity


def bot_identity(seed: bytes, name: str) -> Identity:
    return Identity(digest("bot", seed), name)


def declared_name(bot: str) -> str:
    """What the others are told plays a seat. The path to someone's own bot stays private."""
    return bot.rpartition(":")[2].strip()[:MAX_NAME] if ":" in bot else fold(bot)


def bot_name(bot: str, taken: Collection[str], first_number: int = 1) -> str:
    """Such as "Greedy bot", and then "Greedy bot 2"."""
    title = declared_name(bot) if ":" in bot else fold(bot).capitalize()
    stem = f"{title[: MAX_NAME - 8]} bot"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(first_number))
    return next(name for name in names if name not in taken)
