"""Checks made as things happen: on each write, each frame and each screen."""

from dataclasses import dataclass, field

import msgspec

from dealerless.store.journal import ResumeState
from dealerless.store.logs import LOG_SUFFIX
from p2p.fair.group import encode_scalar
from p2p.fair.hashing import digest
from p2p.fair.secret import MatchSecret
from p2p.identity import is_signed
from p2p.match.entries import Entry, RecordKind
from p2p.match.header import Agreement, read_header
from p2p.room.bots import bot_identity
from p2p.room.messages import Append, Resign, read_message
from p2p.wire import decode
from replays.audit import audit
from replays.logfile import Log


def fork_of(one, two):
    """The first position at which two chains differ, if neither is the start of the other."""
    return next((at for at, (a, b) in enumerate(zip(one, two, strict=False)) if a != b), None)


@dataclass
class Copy:
    """One person's side of a match."""

    entries: list = field(default_factory=list)
    story: list = field(default_factory=list)
    prompts: dict = field(default_factory=dict)
    faces: dict = field(default_factory=dict)
    """Each hidden card that the screen knew: its face, and how long the log was by then."""
    is_replaced: bool = False
    """Until the screen starts afresh, it may still show the branch that was dropped."""


@dataclass
class History:
    agreement: Agreement
    copies: dict = field(default_factory=dict)
    signed: dict = field(default_factory=dict)
    """By seat and position."""
    seeds: dict = field(default_factory=dict)
    """Each seat's secret."""
    resigners: set = field(default_factory=set)
    """The people whose resignations have left their machines."""
    abandoners: set = field(default_factory=set)
    """The people who have asked to abandon it."""
    replacements: int = 0
    outgrown: set = field(default_factory=set)
    """The people whose heroes have played on from a forked copy."""

    @property
    def has_begun(self):
        return bool(self.signed)


class Monitor:
    def __init__(self, internet):
        self.matches = {}
        self._require = internet.world.require
        self._resume_states = {}
        self._saved = {}
        self._parsed = {}
        """Each person's last written log, and its records, so that only what it gains is read."""
        self._secrets = []
        internet.on_send = self._sent

    def wrote(self, person, path, data):
        if data is not None and path.suffix == LOG_SUFFIX:
            self._logged(person, data)
        elif path.suffix == LOG_SUFFIX:
            (history,) = (it for key, it in self.matches.items() if person.log_path(key) == path)
            is_empty = not history.copies.pop(person, Copy()).entries
            self._require(is_empty, f"{person.name}'s log was deleted with entries in it.")
            # The same header may be agreed again within the second, with a fresh secret.
            self._resume_states.pop(person.store.secret_path(history.agreement.match.hex()), None)
            history.seeds.pop(history.agreement.seat_of(person.me.key), None)
        elif data is not None and path == person.store.secret_path(path.stem):
            state = msgspec.json.decode(data, type=ResumeState)
            first = self._resume_states.setdefault(path, state)
            self._require(state.seed == first.seed, f"{person.name}'s secret changed.")

    def restored(self, person, match):
        """An old backup forgets what nobody else was given, and no program can know better."""
        history = self.matches[match]
        history.copies[person] = Copy()
        history.resigners.discard(person)
        self._logged(person, person.log(match))
        held = {signed for each in history.copies.values() for signed in each.entries}
        history.signed = {place: it for place, it in history.signed.items() if it in held}

    def moved(self, person, old):
        """The old machine has all that the person's new one has."""
        self._saved[old] = set(self._saved.get(person, ()))
        for history in self.matches.values():
            if it := history.copies.get(person):
                parts = it.entries, it.story, it.prompts, it.faces
                history.copies[old] = Copy(*(part.copy() for part in parts))

    def started(self, screen):
        person, match = screen.person, screen.match
        self._require(person.log(match), f"{person.name} sat down before the match was saved.")
        if (copy := self.matches[match].copies[person]).is_replaced:
            self.matches[match].copies[person] = Copy(copy.entries)

    def shown(self, screen, update):
        name, copy = screen.person.name, self.matches[screen.match].copies[screen.person]
        if copy.is_replaced:
            return
        told = copy.story[screen.events_told :]
        same = all(old == new for old, new in zip(told, update.events, strict=False))
        self._require(same, f"{name} was told another story after a restart.")
        copy.story += update.events[len(told) :]
        for handle, face in update.known.faces.items():
            first, _ = copy.faces.setdefault(handle, (face, len(copy.entries)))
            self._require(first == face, f"{name}'s {first} became {face}.")
        if prompt := not screen.seating.agreement.game.is_free and update.prompt:
            seen = (prompt.need, prompt.table, prompt.hand, [*prompt.moves])
            same = copy.prompts.setdefault(prompt.number, seen) == seen
            self._require(same, f"{name}'s decision {prompt.number} came back changed.")
            is_latest = prompt.number == max(copy.prompts) and len(told) <= len(update.events)
            self._require(is_latest, f"{name}'s decision {prompt.number} was reopened.")

    def _logged(self, person, data):
        log = Log(data)
        history = self._history(person, log)
        copy = history.copies.setdefault(person, Copy())
        whole, records = self._parsed.get(person, (b"-", []))
        if data.startswith(whole):
            log.end = len(whole)
        records = [*(records if data.startswith(whole) else ()), *log.records()]
        self._parsed[person] = data[: log.end], records
        entries = [record.signed for record in records if record.kind is RecordKind.ENTRY]
        if (fork := fork_of(copy.entries, entries)) is not None:
            signers = {decode(each.body, Entry).seat for each in copy.entries[fork:]}
            referee, agreement = audit(data).referee, history.agreement
            if referee.table.over and not person.has_resume_state(agreement.match):
                signers.discard(agreement.seat_of(person.me.key))  # it can never sign again
            are_out = not signers & {*referee.dealer.seats}
            self._require(are_out, f"{person.name}'s log dropped an entry by a seat that plays on.")
            copy = history.copies[person] = Copy(entries[:fork], is_replaced=True)
            history.replacements += 1
        grew = entries[: len(copy.entries)] == copy.entries
        self._require(grew, f"{person.name}'s log lost or changed an entry.")
        for signed in entries[len(copy.entries) :]:
            entry = decode(signed.body, Entry)
            is_first = history.signed.setdefault((entry.seat, entry.position), signed) == signed
            self._require(is_first, f"Seat {entry.seat} signed twice at {entry.position}.")
            self._saved.setdefault(person, set()).add(signed)
        copy.entries = entries
        is_abandoned = any(record.kind is RecordKind.ABANDONMENT for record in records)
        was_asked = person in history.abandoners
        self._require(was_asked or not is_abandoned, f"{person.name}'s program abandoned unasked.")

    def _history(self, person, log):
        known = (each for each in self.matches.values() if each.agreement.signed == log.header)
        history = next(known, None) or History(read_header(log.header))
        match = history.agreement.match
        self.matches[match] = history
        seat = history.agreement.seat_of(person.me.key)
        state = self._resume_states.get(person.store.secret_path(match.hex()))
        if seat and state and seat not in history.seeds:
            history.seeds[seat] = seed = bytes.fromhex(state.seed)
            self._secrets.append(seed)
            if state.keep_hand or history.agreement.game.is_free:
                self._secrets.append(encode_scalar(MatchSecret(seed, match).deck_key))
        for seed in (bytes.fromhex(seed) for _, seed in (state.bots if state else ())):
            if (seat := history.agreement.seat_of(bot_identity(seed, "").key)) not in history.seeds:
                history.seeds[seat] = digest("bot match", seed, match)
                self._secrets += [seed, history.seeds[seat]]
        return history

    def _sent(self, transport, frame):
        person, name = transport.process.owner, transport.process.owner.name
        self._require(not any(each in frame for each in self._secrets), f"{name} sent a secret.")
        if transport.key != person.me.key:  # a bot keeps no log
            return
        if isinstance(message := read_message(frame[4:]), Append):
            is_saved = self._saved.get(person, set()).issuperset(message.entries)
            self._require(is_saved, f"{name} sent an entry before saving it.")
        elif isinstance(message, Resign):
            for history in self.matches.values():
                if _is_own(message.note, history.agreement, person):
                    history.resigners.add(person)


def _is_own(note, agreement, person):
    is_seated = agreement.seat_of(person.me.key) == note.seat
    message = agreement.format.resignation_message(agreement.match, note)
    return is_seated and is_signed(person.me.key, message, note.signature)
