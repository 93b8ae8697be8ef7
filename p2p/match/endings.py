"""Resignations and abandonments: the signed records that close a log outside its chain."""

from contextlib import suppress

from msgspec.structs import replace

from p2p.identity import Identity, is_signed
from p2p.match.entries import (
    LogRecord,
    RecordKind,
    ResignationNote,
    Signed,
    abandonment_message,
)
from p2p.match.referee import Referee, Unsound
from p2p.wire import Bytes32, Count, Malformed, SeatNumber, decode, encode


def resignation(referee: Referee, me: Identity) -> ResignationNote:
    """This seat's resignation, valid from the chain's present end and not before."""
    agreement = referee.agreement
    seat = agreement.seat_of(me.key)
    assert seat is not None
    note = ResignationNote(seat, b"")
    if agreement.format.binds_resignations:
        note = replace(note, position=referee.position, head=referee.head)
    message = agreement.format.resignation_message(agreement.match, note)
    return replace(note, signature=me.sign(message))


def ending_record(note: ResignationNote) -> LogRecord:
    body = (note.seat, note.position, note.head) if note.head else note.seat
    return LogRecord(RecordKind.RESIGNATION, Signed(encode(body), note.signature))


def note_in(record: LogRecord) -> ResignationNote | None:
    """The resignation that a closing record holds, if it holds one. It is not yet checked."""
    # One shape at a time: msgspec 0.23 crashes on a union of a bounded number and a fixed tuple.
    for shape in (tuple[SeatNumber, Count, Bytes32], SeatNumber):
        with suppress(Malformed):
            body = decode(record.signed.body, shape)
            seat, *history = body if isinstance(body, tuple) else (body,)
            note = ResignationNote(seat, record.signed.signature, *history)
            if ending_record(note) == record:
                return note
    return None


def abandonment(referee: Referee, me: Identity) -> LogRecord:
    """Says that this seat will wait no longer. It decides nothing, so it needs nobody's consent."""
    agreement = referee.agreement
    seat = agreement.seat_of(me.key)
    assert seat is not None
    signature = me.sign(abandonment_message(agreement.match, referee.head, seat))
    return LogRecord(RecordKind.ABANDONMENT, Signed(encode(seat), signature))


def apply_ending(referee: Referee, record: LogRecord) -> int:
    """Check a resignation or an abandonment, and give the seat that signed it."""
    seats = referee.agreement.header.seats
    if (note := note_in(record)) and note.seat <= len(seats):
        referee.end_with(note)
        return note.seat
    by_body = {encode(number): number for number in range(1, len(seats) + 1)}
    seat, signature = by_body.get(record.signed.body), record.signed.signature
    if seat is None:
        raise Unsound("names no seat")
    message = abandonment_message(referee.agreement.match, referee.head, seat)
    if referee.table.over or not is_signed(seats[seat - 1].key, message, signature):
        raise Unsound("is not an abandonment of this match")
    referee.conclude()
    return seat
