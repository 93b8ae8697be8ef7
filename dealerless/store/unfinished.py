"""Saved matches that have not ended: finding them, reopening one, and closing one for good."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dealerless.failures import Failure
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore
from dealerless.store.journal import Journal
from p2p.identity import Identity
from p2p.match.endings import abandonment, ending_record, resignation
from p2p.match.entries import LogRecord, RecordKind, ResignationNote
from p2p.match.header import Agreement, BadHeader, read_header
from p2p.match.referee import Foul, Referee, Unsound
from replays.audit import Verdict, audit
from replays.logfile import DamagedLog


def resumable(store: Store) -> list[Path]:
    """The most recently played first. Last come those that lack only someone's signature."""
    saved = [each for each in store.saved_matches(only_with_secrets=True) if each.summary.standing]
    saved.sort(key=lambda each: each.summary.status != Verdict.UNFINISHED)
    return [each.path for each in saved]


def is_local(store: Store, path: Path) -> bool:
    standing = store.summaries.of(store.read(path)).standing
    return standing is not None and standing.header.local


def abandon(store: Store, me: Identity, path: Path) -> str:
    """Close a match for good, which frees its hero, and say what that meant."""
    with reopen_own(store, me, path) as (agreement, journal, records):
        found = audit(store.read(path))
        if found.referee is None or found.verdict is Verdict.CORRUPT:
            raise Failure(f"{path} is damaged. {found.reason}")
        table = found.referee.table
        has_resume_state = store.disk.exists(store.resume_state_path(path))
        if table.over or agreement.seat_of(me.key) in table.gone:
            meant = "That match was already decided."
        elif has_resume_state and (note := _saved_resignation(journal, found.referee, me)):
            journal.append([ending_record(note)])
            meant = "You had already resigned, so the match is closed with your resignation."
        elif not records:
            journal.discard()
            meant = "That match had not begun, so nothing is kept of it."
        elif not agreement.seat_of(me.key):
            meant = "You had no seat, so you only stop hosting. A player can take that over."
        elif agreement.header.local:  # or leaving would be a way out of any lost battle
            journal.append([ending_record(resignation(found.referee, me))])
            meant = "A match on this machine is closed by resigning, so you have resigned."
        else:
            journal.append([abandonment(found.referee, me)])
            meant = "The match is closed as abandoned. It awards nothing."
            if found.referee.settled_table():
                meant = "The match is closed. Its result was already certain, and stands."
        journal.forget_resume_state()
    heroes = HeroStore(store)
    for hero in heroes.survey()[0]:
        if hero.pending == agreement.match.hex():
            with heroes.hold(hero):
                meant += f" {hero.name} can play again."
    return meant


@contextmanager
def reopen_own(
    store: Store, me: Identity, path: Path
) -> Iterator[tuple[Agreement, Journal, list[LogRecord]]]:
    """Lock and read this player's own log of a match that has not been closed."""
    try:
        with store.reopen(path) as (journal, log, records):
            agreement = read_header(log.header)
            if me.key not in agreement.signers.values():
                raise Failure("Your key has no seat in that match.")
            if path.resolve() != (own := store.log_path(agreement.match.hex())).resolve():
                raise Failure(f"Only your own copy of a match can go on, which is {own}.")
            if any(record.kind is not RecordKind.ENTRY for record in records):
                journal.forget_resume_state()
                raise Failure(f"That match is closed. {audit(store.read(path)).reason}")
            yield agreement, journal, records
    except (DamagedLog, BadHeader) as error:
        raise Failure(f"{path} cannot be resumed. {error}") from error
    except (Foul, Unsound) as error:
        raise Failure(f"{path} cannot be resumed. {audit(store.read(path)).reason}") from error


def _saved_resignation(journal: Journal, referee: Referee, me: Identity) -> ResignationNote | None:
    """Nothing if the log is older than the note: a new one would move it back in time."""
    saved = journal.load_resume_state()
    note = saved.resignation or (resignation(referee, me) if saved.resigned else None)
    return note if note and referee.dealer.has_seen(note) else None
