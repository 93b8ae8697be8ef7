"""The signed notes that can end a log when the chain itself cannot go on."""

from p2p.identity import Identity, is_signed
from p2p.match.entries import (
    Kind,
    Record,
    Resignation,
    Signed,
    abandonment_message,
    resignation_message,
)
from p2p.match.header import Agreement
from p2p.match.referee import Referee, Unsound
from p2p.wire import encode


def resignation(agreement: Agreement, me: Identity) -> Resignation:
    seat = agreement.seat_of(me.key)
    assert seat is not None
    return Resignation(seat, me.sign(resignation_message(agreement.match, seat)))


def ending_record(note: Resignation) -> Record:
    return Record(Kind.RESIGNATION, Signed(encode(note.seat), note.signature))


def abandonment(referee: Referee, me: Identity) -> Record:
    """Says that this seat will wait no longer. It awards nothing, so it needs nobody's consent."""
    agreement = referee.agreement
    seat = agreement.seat_of(me.key)
    assert seat is not None
    signature = me.sign(abandonment_message(agreement.match, referee.head, seat))
    return Record(Kind.ABANDONMENT, Signed(encode(seat), signature))


def apply_ending(referee: Referee, record: Record) -> int:
    """Check a resignation or an abandonment, and give the seat that signed it."""
    seats = referee.agreement.header.seats
    by_body = {encode(number): number for number in range(1, len(seats) + 1)}
    seat, signature = by_body.get(record.signed.body), record.signed.signature
    if seat is None:
        raise Unsound("names no seat")
    if record.kind is Kind.RESIGNATION:
        referee.end_with(Resignation(seat, signature))
        return seat
    message = abandonment_message(referee.agreement.match, referee.head, seat)
    if referee.table.over or not is_signed(seats[seat - 1].key, message, signature):
        raise Unsound("is not an abandonment of this match")
    return seat
