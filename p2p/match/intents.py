"""Intents: the signed actions of a free table, which any seat may make at any time."""

from engine.moves import FACE_DOWN, Move
from p2p.fair.hashing import digest
from p2p.match.entries import Intent
from p2p.wire import encode

MAX_INTENT = 8192
"""Bytes. The longest card, or a hand of every card, takes less."""
MAX_WAITING = 32
"""Of one seat's intents that are not yet entered."""
ROLL_CALL = "roll call"
"""The verb of an intent that only makes a seat due, which it must be before it can be removed."""


def intent_message(match: bytes, intent: Intent) -> bytes:
    action = encode((intent.verb, intent.words, intent.seal))
    return digest("intent", match, intent.seat, intent.number, intent.position, intent.head, action)


def public_move(intent: Intent) -> Move:
    return Move(intent.verb, intent.words, lays=FACE_DOWN if intent.seal else None)
