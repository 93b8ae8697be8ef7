"""A data folder in memory, which answers a room's `Save` outputs."""

from dataclasses import dataclass, field

from p2p.match.entries import ResignationNote
from p2p.match.header import Agreement
from p2p.room.inputs import LogOpened, PastLogRead
from p2p.room.outputs import (
    CloseLog,
    LogFate,
    OpenLog,
    ReadPastLog,
    ReplaceLog,
    Save,
    SaveRecords,
    SaveResignation,
)
from replays.logfile import pack_front, pack_record
from tests.p2p.tables import seeded


@dataclass
class SavedMatch:
    agreement: Agreement
    seed: bytes | None
    records: list = field(default_factory=list)
    resignation: ResignationNote | None = None

    @property
    def log(self):
        return pack_front(self.agreement.signed) + b"".join(map(pack_record, self.records))

    def opened(self):
        note = self.resignation
        return LogOpened(self.agreement, list(self.records), self.seed, False, bool(note), note)


class Disk:
    def __init__(self, owner):
        self.owner = owner
        self.matches = {}
        self.open = None

    @property
    def last(self):
        return next(reversed(self.matches.values()))

    def backup(self, lost=0):
        """A copy, whose latest log lacks its last few records."""
        copy = Disk(self.owner)
        for match, saved in self.matches.items():
            records = saved.records[: len(saved.records) - lost * (saved is self.last)]
            copy.matches[match] = SavedMatch(
                saved.agreement, saved.seed, records, saved.resignation
            )
        return copy

    def resume(self):
        self.open = self.last
        return self.open.opened()

    def handle(self, room, event, now):
        """Give a room one input, as the driver does, and return what is left once all is saved."""
        events, rest = [event], []
        while events:
            for output in room.handle(events.pop(0), now):
                if not isinstance(output, Save):
                    rest.append(output)
                elif answer := self.save(output):
                    events.append(answer)
        return rest

    def save(self, output):
        match output:
            case OpenLog(agreement, is_new):
                assert self.open is None, "one log is open at a time"
                seed = seeded(self.owner, agreement.match) if is_new else None
                self.open = self.matches.setdefault(agreement.match, SavedMatch(agreement, seed))
                return self.open.opened()
            case ReadPastLog(peer, match):
                saved = self.matches.get(match)
                return PastLogRead(peer, match, list(saved.records) if saved else [])
            case ReplaceLog(_, records, forgets_secret):
                self.open.records = list(records)
                self.open.seed = None if forgets_secret else self.open.seed
            case SaveRecords(records):
                self.open.records += records
            case SaveResignation(note):
                self.open.resignation = note
            case CloseLog(fate):
                if fate is LogFate.NEVER_BEGAN:
                    assert not self.open.records, "only an empty log is discarded"
                    del self.matches[self.open.agreement.match]
                elif fate is LogFate.ENDED:
                    self.open.seed = None
                self.open = None
        return None
