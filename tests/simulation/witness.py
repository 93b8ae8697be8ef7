"""Checks made as things happen: on each write, each frame and each screen."""

from dataclasses import dataclass, field

import msgspec

from dealerless.store.journal import ResumeState
from dealerless.store.logs import LOG_SUFFIX
from p2p.fair.group import encode_scalar
from p2p.fair.secret import MatchSecret
from p2p.identity import is_signed
from p2p.match.entries import Entry, RecordKind
from p2p.match.header import Agreement, read_header
from p2p.room.messages import Append, Resign, read_message
from p2p.wire import decode
from replays.logfile import Log


@dataclass
class Copy:
    """One person's side of a match."""

    entries: list = field(default_factory=list)
    is_closed: bool = False
    story: list = field(default_factory=list)
    prompts: dict = field(default_factory=dict)
    faces: dict = field(default_factory=dict)
    """Each hidden card that the screen knew: its face, and how long the log was by then."""


@dataclass
class History:
    agreement: Agreement
    copies: dict = field(default_factory=dict)
    signed: dict = field(default_factory=dict)
    """By seat and position."""
    tickets: dict = field(default_factory=dict)
    resigners: set = field(default_factory=set)
    """The people whose resignations have left their machines."""

    @property
    def has_begun(self):
        return bool(self.signed)


class Witness:
    def __init__(self, internet):
        self.matches = {}
        self._require = internet.world.require
        self._tickets = {}
        self._saved = {}
        self._secrets = []
        internet.on_send = self._sent

    def wrote(self, person, path, data):
        if data is not None and path.suffix == LOG_SUFFIX:
            self._logged(person, path, data)
        elif path.suffix == LOG_SUFFIX:
            (history,) = (it for key, it in self.matches.items() if person.log_path(key) == path)
            is_empty = not history.copies.pop(person, Copy()).entries
            self._require(is_empty, f"{person.name}'s log was deleted with entries in it.")
        elif data is not None and path == person.store.resume_state_path(path):
            ticket = msgspec.json.decode(data, type=ResumeState)
            first = self._tickets.setdefault(path, ticket)
            self._require(ticket.seed == first.seed, f"{person.name}'s secret changed.")

    def restored(self, person, match):
        """An old backup forgets what nobody else was given, and no program can know better."""
        history = self.matches[match]
        history.copies[person] = Copy()
        history.resigners.discard(person)
        self._logged(person, person.log_path(match), person.log(match))
        held = {signed for each in history.copies.values() for signed in each.entries}
        history.signed = {place: it for place, it in history.signed.items() if it in held}

    def started(self, window):
        person, match = window.person, window.match
        self._require(person.log(match), f"{person.name} sat down before the match was saved.")

    def shown(self, window, update):
        name, copy = window.person.name, self.matches[window.match].copies[window.person]
        told = copy.story[window.events_told :]
        same = all(old == new for old, new in zip(told, update.events, strict=False))
        self._require(same, f"{name} was told another story after a restart.")
        copy.story += update.events[len(told) :]
        for handle, face in update.known.faces.items():
            first, _ = copy.faces.setdefault(handle, (face, len(copy.entries)))
            self._require(first == face, f"{name}'s {first} became {face}.")
        if prompt := update.prompt:
            seen = (prompt.need, prompt.table, prompt.hand, [*prompt.moves])
            same = copy.prompts.setdefault(prompt.number, seen) == seen
            self._require(same, f"{name}'s decision {prompt.number} came back changed.")
            is_latest = prompt.number == max(copy.prompts) and len(told) <= len(update.events)
            self._require(is_latest, f"{name}'s decision {prompt.number} was reopened.")

    def _logged(self, person, path, data):
        log = Log(data)
        history = self._history(person, path, log)
        copy = history.copies.setdefault(person, Copy())
        records = list(log.records())
        entries = [record.signed for record in records if record.kind is RecordKind.ENTRY]
        grew = entries[: len(copy.entries)] == copy.entries
        self._require(grew, f"{person.name}'s log lost or changed an entry.")
        for signed in entries[len(copy.entries) :]:
            entry = decode(signed.body, Entry)
            is_first = history.signed.setdefault((entry.seat, entry.position), signed) == signed
            self._require(is_first, f"Seat {entry.seat} signed twice at {entry.position}.")
            self._saved.setdefault(person.name, set()).add(signed)
        copy.entries, copy.is_closed = entries, len(records) > len(entries)

    def _history(self, person, path, log):
        known = (each for each in self.matches.values() if each.agreement.signed == log.header)
        history = next(known, None) or History(read_header(log.header))
        match = history.agreement.match
        self.matches[match] = history
        seat = history.agreement.seat_of(person.me.key)
        if seat and seat not in history.tickets:
            ticket = history.tickets[seat] = self._tickets[person.store.resume_state_path(path)]
            self._secrets.append(seed := bytes.fromhex(ticket.seed))
            if ticket.keep_hand:
                self._secrets.append(encode_scalar(MatchSecret(seed, match).deck_key))
        return history

    def _sent(self, name, frame):
        self._require(not any(each in frame for each in self._secrets), f"{name} sent a secret.")
        if isinstance(message := read_message(frame[4:]), Append):
            is_saved = self._saved.get(name, set()).issuperset(message.entries)
            self._require(is_saved, f"{name} sent an entry before saving it.")
        elif isinstance(message, Resign):
            for history in self.matches.values():
                for person in history.copies:
                    if person.name == name and _is_own(message.note, history.agreement, person):
                        history.resigners.add(person)


def _is_own(note, agreement, person):
    is_seated = agreement.seat_of(person.me.key) == note.seat
    message = agreement.format.resignation_message(agreement.match, note)
    return is_seated and is_signed(person.me.key, message, note.signature)
