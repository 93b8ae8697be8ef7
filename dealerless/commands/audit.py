"""`audit`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dealerless.home import open_store
from dealerless.output import emit, say
from dealerless.reports import seat_fields
from p2p.referee import Logged
from replays.audit import Audit, Verdict, audit, compare


def audit_logs(typed: Sequence[str], as_json: bool) -> int:
    """Report on each log, and give the exit code of the worst."""
    store = open_store()
    reports = []
    copies: defaultdict[bytes, list[tuple[dict[str, Any], list[Logged]]]] = defaultdict(list)
    for path in [store.find(each) for each in typed]:
        found = audit(store.read(path))
        reports.append(_report(path, found))
        if found.referee and found.verdict is not Verdict.CORRUPT:
            copies[found.referee.agreement.match].append((reports[-1], found.referee.chain))
    for group in copies.values():
        if len(group) > 1:
            _add_comparison(group)
    for report in reports:
        if as_json:
            emit(**report)
        else:
            _print(report)
    verdicts = {report["verdict"] for report in reports}
    if verdicts & {Verdict.CHEATING, Verdict.CORRUPT}:
        return 1
    return 3 if Verdict.UNFINISHED in verdicts else 0


def _report(path: Path, found: Audit) -> dict[str, Any]:
    referee = found.referee
    return {
        "verdict": found.verdict,
        "culprit": found.culprit,
        "reason": found.reason,
        "match": referee and referee.agreement.match.hex(),
        "log": str(path),
        "seats": seat_fields(referee.agreement) if referee else [],
        "winners": found.winners,
        "state_hash": referee and referee.state_hash.hex(),
        "due": referee.due.seat if referee and referee.due else None,
        "copies": None,
    }


def _add_comparison(group: list[tuple[dict[str, Any], list[Logged]]]) -> None:
    comparison = compare([chain for _, chain in group])
    for report, _ in group:
        report["copies"] = comparison.relation
        if comparison.culprit:
            report.update(verdict=Verdict.CHEATING, culprit=comparison.culprit, winners=())
            report["reason"] = comparison.reason
        else:
            report["reason"] += f" {comparison.reason}"


def _print(report: dict[str, Any]) -> None:
    say(f"{report['log']}: {report['verdict']}")
    say(f"  {report['reason']}")
    for number, seat in enumerate(report["seats"], 1):
        role = " won" if number in report["winners"] else ""
        role = " cheated" if number == report["culprit"] else role
        say(f"  Seat {number}{role}: {seat['name']}, with the key {seat['fingerprint']}")
    if report["match"]:
        say(f"  Match {report['match'][:16]}, state hash {report['state_hash'][:16]}")
