"""The deck as a match at the free table left it, with the cards that were written there."""

from msgspec.structs import replace

from dealerless.failures import Failure
from engine.free.cards import Deck, pack_deck
from engine.free.table import FreeTable
from engine.options import SetupError
from p2p.match.referee import Referee
from p2p.room.state import MatchTerms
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


def grown_terms(terms: MatchTerms, referee: Referee) -> MatchTerms | None:
    """The next match with the cards written in this one, unless the host has chosen another."""
    table, setup = referee.table, referee.agreement.setup
    if not (isinstance(table, FreeTable) and table.over and table.layout.written):
        return None
    if (terms.options, terms.cards) != (setup.options, setup.cards):
        return None
    try:
        cards = pack_deck(table.current_deck())
    except SetupError:
        return None
    return replace(terms, options=terms.options | {"copies": 1}, cards=cards)
