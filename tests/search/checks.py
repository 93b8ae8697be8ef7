"""What must be true of the three players' logs: always, and in the end."""

from functools import cache
from itertools import combinations

from replays.audit import Verdict, audit, compare
from tests.search.programs import PLAYERS, Violation

audited = cache(audit)


@cache
def check_agreement(all_logs):
    """`all_logs` has the logs on each player's disk. Raises `Violation`."""
    audits = [[audited(log) for log in logs] for logs in all_logs]
    if any(it.verdict in (Verdict.CHEATING, Verdict.CORRUPT) for each in audits for it in each):
        raise Violation("A log is corrupt, or blames an honest player.")
    referees = [[it.referee for it in each] for each in audits]
    begun = {it.agreement.match for each in referees for it in each if it.chain}
    if any(begun - {it.agreement.match for it in each} for each in referees):
        raise Violation("A seat has not kept a match in which another has signed.")
    for one, other in combinations([it for each in referees for it in each if it.chain], 2):
        if one.agreement.match == other.agreement.match:
            fork = compare([one.chain, other.chain])
            if fork.culprit is not None:
                raise Violation("An honest seat has signed two histories.")
            if fork.relation == "forked" and not (one.dealer.removed or other.dealer.removed):
                raise Violation("Two logs differ, and not by a removal.")


@cache
def has_outcome(logs):
    """The game is over in this player's copy."""
    return any(audited(log).referee.table.over for log in logs)


@cache
def are_settled(logs_by_player):
    """Each of these players has an outcome, no two logs differ, and all results are the same."""
    if not all(logs for _, logs in logs_by_player):
        return False
    referees = {player: audited(logs[-1]).referee for player, logs in logs_by_player}
    return (
        all(
            it.table.over or it.agreement.seat_of(PLAYERS[player].key) in it.table.gone
            for player, it in referees.items()
        )
        and len({it.table.winners for it in referees.values() if it.table.over}) == 1
        and compare([it.chain for it in referees.values()]).relation != "forked"
    )
