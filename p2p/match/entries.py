"""The data types of a log: records, entries, and the steps that make up an entry."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from p2p.fair.hashing import digest
from p2p.wire import MAX_SEATS, Body, Bytes32, Count, SeatNumber, SeatOrHost, Signature, Word

MAX_STEPS = 64
STATE_CHECK = 8
"""Bytes of the state hash in each entry: enough to catch a divergence, which is an accident."""


class _Step(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class KeysStep(_Step, frozen=True, tag="keys"):
    """A seat's deck key with its proof of possession, and its promise of a first dice link."""

    deck_key: bytes
    promise: Bytes32


class ShuffleStep(_Step, frozen=True, tag="shuffle"):
    """A shuffled pile with its proof."""

    deck: bytes


class RebuildStep(_Step, frozen=True, tag="rebuild"):
    """A seat's next part in rebuilding the pile without a key, with its proof."""

    blob: bytes


class LinkStep(_Step, frozen=True, tag="link"):
    """A seat's promised share of the dice's seed, and its promise of the next."""

    link: Bytes32
    next_promise: Bytes32


class SharesStep(_Step, frozen=True, tag="shares"):
    """Decryption shares for the cards that the rules say are due."""

    shares: bytes


class MoveStep(_Step, frozen=True, tag="move"):
    """A move. The cards that it shows are not named: everyone decrypts them."""

    verb: Word
    words: Annotated[tuple[Word, ...], Meta(max_length=32)]
    handles: Annotated[tuple[Count, ...], Meta(max_length=32)]
    shares: bytes
    seal: Bytes32 | None


class OpeningStep(_Step, frozen=True, tag="opening"):
    """The reveal of a card that was laid face down."""

    handle: Count
    salt: Bytes32
    shares: bytes


class ResignationNote(_Step, frozen=True, tag="resign"):
    """A seat's signed resignation. It is made out of turn, and whoever is due enters it."""

    seat: SeatNumber
    signature: Signature
    position: Count = 0
    head: Bytes32 | None = None
    """With `position`, the chain that the signer had seen. Format 1 names none."""


class Format1Resignation(_Step, frozen=True, tag="resignation"):
    """The step that enters a `ResignationNote` in format 1."""

    seat: SeatNumber
    signature: Signature


class Removal(_Step, frozen=True, tag="removal"):
    """The removal of these seats, one of which was due, with the vote of every other."""

    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    votes: Annotated[tuple[Signature, ...], Meta(max_length=MAX_SEATS)]


class ClosingStep(_Step, frozen=True, tag="closing"):
    """A seat's agreement to the result, with its deck key unless it keeps its hand secret."""

    winners: tuple[SeatNumber, ...]
    state_hash: Bytes32
    deck_secret: Bytes32 | None


_Blobs = Annotated[tuple[bytes, ...], Meta(max_length=MAX_SEATS)]


class Intent(_Step, frozen=True, tag="intent"):
    """A seat's signed action at a free table. It is made out of turn, and the orderer enters it."""

    seat: SeatNumber
    number: Count
    """Of that seat's intents before it, so that none can be repeated, skipped or moved."""
    position: Count
    head: Bytes32
    """With `position`, the chain that the signer had seen."""
    verb: Word
    words: Annotated[tuple[str, ...], Meta(max_length=32)]
    seal: bytes
    signature: Signature


class SwitchStep(_Step, frozen=True, tag="switch"):
    """A seat's part in showing cards at a free table, with a blob for each viewer."""

    blobs: _Blobs


class Switches(_Step, frozen=True, tag="switches"):
    """The same, on its way to the orderer. Its proof names its seat, so it needs no signature."""

    seat: SeatNumber
    exposure: Bytes32
    blobs: _Blobs


class CollectedStep(_Step, frozen=True, tag="collected"):
    """The `Switches` that reached the orderer in time."""

    switches: Annotated[tuple[tuple[SeatNumber, _Blobs], ...], Meta(max_length=MAX_SEATS)]


class UnsealStep(_Step, frozen=True, tag="unseal"):
    key: Bytes32


class PresentStep(_Step, frozen=True, tag="present"):
    """The answer to a roll call."""


Step = (
    KeysStep
    | ShuffleStep
    | RebuildStep
    | LinkStep
    | SharesStep
    | MoveStep
    | OpeningStep
    | ResignationNote
    | Format1Resignation
    | Removal
    | ClosingStep
    | (Intent | SwitchStep | CollectedStep | UnsealStep | PresentStep)
)


class Entry(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The steps that one seat takes before another is due, or before its player must think."""

    position: Count
    seat: SeatOrHost
    state: Annotated[bytes, Meta(min_length=STATE_CHECK, max_length=STATE_CHECK)]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MAX_STEPS)]


class Signed(Struct, frozen=True):
    """Packed bytes, and a signature that covers them."""

    body: Body
    signature: Signature


class RecordKind(IntEnum):
    """The kinds of record in a log. All but entries stand outside the chain, and end the log."""

    ENTRY = 1
    EVIDENCE = 2
    RESIGNATION = 3
    ABANDONMENT = 4


class LogRecord(NamedTuple):
    """One item of a log after its header."""

    kind: RecordKind
    signed: Signed


def entry_message(match: bytes, parent: bytes, body: bytes) -> bytes:
    """What an entry's seat signs. The parent, a hash of all earlier entries, is never sent."""
    return digest("entry", match, parent, body)


def chain_head(parent: bytes, signed: Signed) -> bytes:
    """The hash of a chain that ends with this entry."""
    return digest("chain", parent, signed.body, signed.signature)


def resignation_step(note: ResignationNote) -> Step:
    return note if note.head else Format1Resignation(note.seat, note.signature)


def abandonment_message(match: bytes, head: bytes, seat: int) -> bytes:
    return digest("abandonment", match, head, seat)
