"""The deck as a match at the free table left it, with the cards that were written there."""

from dealerless.failures import Failure
from engine.free.cards import Deck
from engine.free.table import FreeTable
from replays.audit import Verdict, audit


def grown_deck(log: bytes) -> Deck:
    """An unfinished match gives its deck so far."""
    found = audit(log)
    if found.referee is None or found.verdict in (Verdict.CORRUPT, Verdict.CHEATING):
        raise Failure(f"That log is not sound, so its deck may not be whole. {found.reason}")
    if not isinstance(table := found.referee.table, FreeTable):
        raise Failure(
            f"That is a match of {found.referee.agreement.game.title}, not the free table."
        )
    if not (deck := table.current_deck()).cards:
        raise Failure("That match's deck has no cards.")
    return deck
