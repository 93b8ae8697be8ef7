"""The log file: a stream of msgpack objects, a front and then records.

The envelopes around the signed bytes have one encoding only, and each states its size twice. So
no byte can change unnoticed, and a changed byte never passes for a file that was cut short.
"""

from collections.abc import Iterator
from typing import Annotated

import msgpack
from msgspec import Meta, Struct

from p2p.match.entries import LogRecord, RecordKind, Signed
from p2p.match.formats import LOG_FORMAT
from p2p.match.header import format_of, later_format
from p2p.wire import MAX_BODY, Body, Malformed, Signature, decode, encode
from p2p.wire import MAX_LOG as MAX_LOG

_RECORD_START = b"\x94\xc4\x04"  # an array of four, then four bytes that give the body's size
_SIZE_END = len(_RECORD_START) + 4
_AFTER_BODY = len(encode(bytes(64))) + 1
_Envelope = tuple[Annotated[bytes, Meta(max_length=4)], Body, Signature, RecordKind]


class _Format(Struct):
    dealerless: int


class _Front(_Format, forbid_unknown_fields=True):
    header: Body
    signature: Signature


class DamagedLog(ValueError):
    """A file cannot be read as a log. The message says what is wrong, and where."""


class UnsupportedLog(DamagedLog):
    """The log is in a later format. The message says what is needed."""


def pack_front(header: Signed) -> bytes:
    return encode(_Front(format_of(header.body), header.body, header.signature))


def pack_record(record: LogRecord) -> bytes:
    body, signature = record.signed.body, record.signed.signature
    return encode((len(body).to_bytes(4), body, signature, record.kind))


class Log:
    """A log's bytes, read lazily and once. Raises `DamagedLog`, here or among the records."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_LOG:
            raise DamagedLog(f"This file is over {MAX_LOG >> 20} MB, the limit for a log.")
        self._data = data
        self.header, self.end = _read_front(data)
        """`end` is the offset just past the last whole record that has been read."""
        self.torn = False
        """Once all records are read: whether part of another follows them."""
        self.zero_filled = False
        """Likewise: whether the file ends in zeros, as a power cut can leave it."""

    def records(self) -> Iterator[LogRecord]:
        # A whole record ends with its kind, which is never zero.
        data = self._data.rstrip(b"\0")
        self.zero_filled = len(self._data) > max(len(data), self.end)
        while (offset := self.end) < len(data):
            size = int.from_bytes(data[offset + len(_RECORD_START) : offset + _SIZE_END])
            blank = pack_record(
                LogRecord(RecordKind.ENTRY, Signed(bytes(min(size, MAX_BODY)), bytes(64)))
            )
            chunk = data[offset : offset + len(blank)]
            if len(chunk) < len(blank) and _could_start(chunk, blank, size):
                self.torn = True
                return
            record = _read_record(chunk, offset)
            self.end += len(chunk)
            yield record


def _read_front(data: bytes) -> tuple[Signed, int]:
    stream = msgpack.Unpacker()
    stream.feed(data[: MAX_BODY + 256])
    try:
        stream.skip()
        packed = data[: stream.tell()]
        version = decode(packed, _Format).dealerless
        front: _Front | None = decode(packed, _Front) if version <= LOG_FORMAT else None
    except (msgpack.UnpackException, ValueError) as error:
        raise DamagedLog("This is not a Dealerless log, or its start is damaged.") from error
    if front is None:
        raise UnsupportedLog(later_format(version))
    if encode(front) != packed or format_of(front.header) not in (0, version):
        raise DamagedLog("The start of this log has been altered.")
    return Signed(front.header, front.signature), len(packed)


def _could_start(chunk: bytes, blank: bytes, size: int) -> bool:
    """Whether a chunk agrees with a blank record in all that comes before the body."""
    if len(chunk) < _SIZE_END:
        return blank.startswith(chunk[: len(_RECORD_START)])
    return size <= MAX_BODY and blank.startswith(chunk[: len(blank) - _AFTER_BODY - size])


def _read_record(chunk: bytes, offset: int) -> LogRecord:
    try:
        _, body, signature, kind = decode(chunk, _Envelope)
    except Malformed as error:
        raise DamagedLog(f"The record at byte {offset} is damaged.") from error
    record = LogRecord(kind, Signed(body, signature))
    if pack_record(record) != chunk:
        raise DamagedLog(f"The record at byte {offset} has been altered.")
    return record
