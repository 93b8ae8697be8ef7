"""Each target takes any bytes. It raises only if the program does worse than refuse them."""

from base64 import b32encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from dealerless.decks.export import write_sheet
from dealerless.decks.formats import read_deck
from dealerless.decks.reading import NotADeck
from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.zip_disk import ZipDisk
from engine.game import Prompt
from engine.moves import Move, MoveError
from engine.needs import Played
from engine.table import Knowledge
from p2p.errors import BadAddress
from p2p.fair.hashing import digest
from p2p.match.endings import abandonment
from p2p.match.entries import Entry, LogRecord, RecordKind, Signed, entry_message
from p2p.match.header import BadHeader, read_header
from p2p.match.referee import Foul, Referee, Unsound
from p2p.net.framing import FramedLink
from p2p.room import messages
from p2p.room.state import Attendance, MatchTerms, Person, Phase, RoomState
from p2p.routes.address import Address
from p2p.routes.invite import Invite, parse_target
from p2p.wire import PROTOCOL, Malformed, decode, encode
from replays.audit import Verdict, audit
from replays.logfile import pack_front, pack_record
from replays.summary import summarise

from . import free_table, rooms
from .guest_requests import guest_request, guest_requests
from .samples import PLAYERS, openings, positions


class Target(NamedTuple):
    run: Callable[[bytes], None]
    samples: Callable[[], Iterable[bytes]]


def frame(data: bytes) -> None:
    """Both as a stream, and as one frame's content. What is read can be passed on unchanged."""
    for stream in (data, len(data).to_bytes(4) + data):
        link = FramedLink(Clock())
        link.makeConnection(StringTransport())  # type: ignore[no-untyped-call]
        link.dataReceived(stream)
    with suppress(Malformed):
        message = messages.read_message(data)
        assert encode(messages.read_message(encode(message))) == encode(message)


def _frames() -> Iterator[bytes]:
    agreement, records = openings()[-1]
    seat, match = agreement.header.seats[0], agreement.match
    terms, people = MatchTerms.of(agreement.game, agreement.setup), (Person("Ann", seat.key),)
    room = RoomState(seat.key, Phase.PLAYING, terms, 1, 1, False, people, (), (), Attendance(match))
    return map(
        encode,
        (
            messages.Hello(PROTOCOL, "Ann", (("game", 1),), bytes(16), bytes(32)),
            messages.RoomUpdate(room),
            messages.Ready(1, seat.nonce, match),
            messages.HeroClaim(1, seat.hero),
            messages.Proposal(1, agreement.signed),
            messages.CareerPart(1, 1, b"logs", True),
            messages.Append(match, (records[0].signed,)),
            messages.Have(match, 1, match),
            messages.Probe(match, 1.5, 1),
            messages.Vote(match, (2,), bytes(64)),
            messages.Chat(seat.key, 1, (bytes(16),), "hello", bytes(64)),
        ),
    )


def log(data: bytes) -> None:
    """The samples are honest, so nothing that is made from them may blame a seat."""
    assert summarise(audit(data)).verdict is not Verdict.CHEATING


def _logs() -> Iterator[bytes]:
    for agreement, records in openings():
        ending = abandonment(Referee(agreement), PLAYERS[0])
        evidence = LogRecord(RecordKind.EVIDENCE, records[0].signed)
        for chosen in (records[:4], [ending], [records[0], evidence]):
            yield pack_front(agreement.signed) + b"".join(map(pack_record, chosen))


def header(data: bytes) -> None:
    """Truly signed, as a host that cheats would send it."""
    with suppress(BadHeader):
        Referee(read_header(Signed(data, PLAYERS[0].sign(digest("header", data)))))


def _headers() -> Iterator[bytes]:
    return (each.agreement.signed.body for each in openings())


def entry(data: bytes) -> None:
    """Truly signed. The first three bytes choose the match, the position and the seat."""
    which, position, seat = data[:3].ljust(3)
    try:
        decode(data[3:], Entry)
    except Malformed:
        position = 0  # it is refused alike anywhere, and most of the time goes on getting there
    agreement, records = openings()[which % len(openings())]
    referee, seat = Referee(agreement), seat % agreement.setup.seats
    for record in records[: position % len(records)]:
        referee.receive(record.signed)
    signature = PLAYERS[seat].sign(entry_message(agreement.match, referee.head, data[3:]))
    try:
        referee.receive(Signed(data[3:], signature))
    except Foul as foul:
        assert foul.seat == seat + 1
    except Unsound:
        pass


def _entries() -> Iterator[bytes]:
    for which, (_, records) in enumerate(openings()):
        for position, record in enumerate(records):
            body = record.signed.body
            yield bytes([which, position, decode(body, Entry).seat - 1]) + body


def invite(data: bytes) -> None:
    """Both as typed, and packed behind a true checksum. What is read prints as its equal."""
    packed = b32encode(data + digest("invite", data)[:3]).decode().rstrip("=")
    for typed in (data.decode(errors="surrogateescape"), f"dl1_{packed}"):
        try:
            target = parse_target(typed)
        except BadAddress:
            continue
        assert parse_target(str(target)) == target


def _invites() -> Iterator[bytes]:
    places = Address("192.0.2.7", 7373), Address("::1", 1), Address("a.example", 9, bytes(12))
    yield from (str(each).encode() for each in (*places, Invite(bytes(32), None, places)))
    yield encode((bytes(32), bytes(16), False, [(True, bytes(4), 1, b""), (False, b"a", 2, b"")]))


@cache
def _prompt(index: int) -> Prompt[Any]:
    match, dealer = positions()[index]
    return match.prompt(Knowledge(dealer.faces))


def move(data: bytes) -> None:
    """As a player types it. The first byte chooses the position."""
    index = data[0] % len(positions()) if data else 0
    game, prompt = positions()[index][0].game, _prompt(index)
    try:
        read = game.read(data[1:].decode(errors="replace"), prompt)
    except MoveError:
        return
    _play(index, read)


def _typed_moves() -> Iterator[bytes]:
    for index, (match, _) in enumerate(positions()):
        for each in _prompt(index).moves[:8]:
            yield bytes([index]) + match.game.spell(each).encode()


def forged_move(data: bytes) -> None:
    """As a peer sends it: a position, a flag for a face-down card, and then a field a line."""
    index, lays = data[:2].ljust(2)
    index %= len(positions())
    prompt = _prompt(index)
    verb, *fields = data[2:].decode(errors="replace").split("\n")
    shows = tuple(field[1:] for field in fields if field.startswith("*"))
    words = tuple(field for field in fields if not field.startswith("*"))
    forged = Move(verb, words, shows, prompt.hand[0] if lays % 2 and prompt.hand else None)
    try:
        positions()[index][0].game.check(prompt, forged)
    except MoveError:
        return
    _play(index, forged)


def _forged_moves() -> Iterator[bytes]:
    for index in range(len(positions())):
        for each in _prompt(index).moves[:8]:
            fields = [each.verb, *each.words, *(f"*{card}" for card in each.shows)]
            yield bytes([index, each.lays is not None]) + "\n".join(fields).encode()


def _play(index: int, accepted: Move) -> None:
    """A move that is accepted is a listed one, but for its order, and the rules can make it."""
    (match, dealer), prompt = positions()[index], _prompt(index)
    assert _unordered(accepted) in map(_unordered, prompt.moves), accepted
    hand = match.table.hand(prompt.need.seat)
    handles = Knowledge(dealer.faces).handles_for(accepted.shows, hand)
    seal = prompt.number if accepted.lays else None
    match.copy().answer(Played(accepted.in_public(), handles, seal))


def _unordered(each: Move) -> object:
    return each.verb, sorted(each.words), sorted(each.shows), each.lays


def archive(data: bytes) -> None:
    with suppress(StoreError):
        disk = ZipDisk(Path("/archive"), data)
        store = Store(disk.find_home(), disk)
        store.log_paths()
        store.saved_profile()


def _archives() -> Iterator[bytes]:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as file:
        file.writestr("identity.json", b'{"format": 1}' * 5)
        with file.open(f"matches/{'0' * 16}.dlog", "w", force_zip64=True) as member:
            member.write(b"log")
    yield packed.getvalue()


def deck(data: bytes) -> None:
    """What is read as a deck reads back the same from its export."""
    try:
        read = read_deck(data.decode(errors="surrogateescape")).deck
    except NotADeck:
        return
    assert read_deck(write_sheet(read)).deck == read


def _decks() -> Iterator[bytes]:
    files = Path(__file__).parents[2] / "tests" / "fixtures" / "decks"
    return (path.read_bytes() for path in sorted(files.iterdir()))


TARGETS = {
    "frame": Target(frame, _frames),
    "room": Target(rooms.room_messages, rooms.conversations),
    "log": Target(log, _logs),
    "header": Target(header, _headers),
    "entry": Target(entry, _entries),
    "invite": Target(invite, _invites),
    "move": Target(move, _typed_moves),
    "forged_move": Target(forged_move, _forged_moves),
    "intent": Target(free_table.intent, free_table.intents),
    "free_move": Target(free_table.typed_line, free_table.typed_lines),
    "archive": Target(archive, _archives),
    "deck": Target(deck, _decks),
    "guest_request": Target(guest_request, guest_requests),
}
