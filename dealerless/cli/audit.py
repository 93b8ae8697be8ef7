"""The `audit` command, which checks logs and compares copies of one match."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from dealerless.cli import options
from dealerless.cli.heroes import audit_career
from dealerless.cores import on_two_cores
from dealerless.output import emit, say
from dealerless.parallel import work_through
from dealerless.reports import local_time, seat_fields
from dealerless.store.files import Files
from dealerless.store.home import open_store
from engine.options import spelled
from engine.words import listed
from p2p.match.referee import Logged
from replays.audit import Verdict, audit, compare
from replays.saved_page import log_in
from replays.summary import Summary, summarise


@click.command("audit")
@click.argument("logs", nargs=-1, metavar="LOG...")
@click.option("--hero", metavar="NAME", help="Check this hero's whole career instead.")
@options.as_json
def audit_command(logs: tuple[str, ...], hero: str | None, as_json: bool) -> None:
    """Check every signature, proof, roll and rule of a match, or of a folder of them.

    Exits 0 if it is complete or decided, 3 if unfinished, and 1 for cheating or damage.
    """
    if bool(logs) == (hero is not None):
        raise click.UsageError("Give some logs to check, or else --hero NAME.")
    sys.exit(audit_logs(logs, as_json) if hero is None else audit_career(hero, as_json))


def audit_logs(typed: Sequence[str], as_json: bool) -> int:
    """Report on each log, and give the exit code of the worst."""
    store = open_store()
    reports = []
    copies: defaultdict[bytes, list[tuple[dict[str, Any], list[Logged]]]] = defaultdict(list)
    files = Files(store.home)
    paths = [log for each in typed for log in store.find_all(each)]
    for path, found, chain in work_through(partial(_audit, files), paths, "Auditing logs"):
        reports.append(_report(path, found))
        if found.standing and found.verdict is not Verdict.CORRUPT:
            copies[found.standing.match].append((reports[-1], chain))
    for group in copies.values():
        if len(group) > 1:
            _add_comparison(group)
    for report in reports:
        if as_json:
            emit(**report)
        else:
            _print(report)
    verdicts = Counter(report["verdict"] for report in reports)
    if len(reports) > 1 and not as_json:
        say(f"{len(reports):,} logs: {listed(f'{n:,} {each}' for each, n in verdicts.items())}.")
    if verdicts.keys() & {Verdict.CHEATING, Verdict.CORRUPT, Verdict.UNSUPPORTED}:
        return 1
    return 3 if Verdict.UNFINISHED in verdicts else 0


def _audit(files: Files, path: Path) -> tuple[Path, Summary, list[Logged]]:
    """Always afresh: this command never trusts the cache."""
    found = on_two_cores(lambda: audit(log_in(files.read(path))))
    return path, summarise(found), found.referee.chain if found.referee else []


def _report(path: Path, found: Summary) -> dict[str, Any]:
    standing = found.standing
    return {
        "verdict": found.verdict,
        "culprit": found.culprit,
        "reason": found.reason,
        "match": standing and standing.match.hex(),
        "log": str(path),
        "game": standing and standing.header.game,
        "options": standing and standing.header.options,
        "started": standing and standing.header.started,
        "seats": seat_fields(standing.header) if standing else [],
        "winners": found.winners,
        "score": standing and standing.score,
        "state_hash": standing and standing.state_hash.hex(),
        "due": standing and standing.due,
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
    names = {seat["fingerprint"]: seat["name"] for seat in report["seats"]}
    for number, seat in enumerate(report["seats"], 1):
        role = " won" if number in report["winners"] else ""
        role = " cheated" if number == report["culprit"] else role
        say(f"  Seat {number}{role}: {seat['name']}, with the key {seat['fingerprint']}")
        if seat["bot"]:
            say(f"    Played by the bot {seat['bot']}")
        if holder := seat["held_by"]:
            who = f"{names[holder]}, with the key" if holder in names else "the key"
            say(f"    Held by the program of {who} {holder}, which could read this hand")
    if report["match"]:
        options = ", ".join(f"{key}={spelled(value)}" for key, value in report["options"].items())
        say(f"  Game {report['game']} ({options}), started {local_time(report['started'])}")
        say(f"  Score: {report['score']}")
        say(f"  Match {report['match'][:16]}, state hash {report['state_hash'][:16]}")
