"""The `standings` command, which shows a league from any logs."""

from typing import Any

import click

from dealerless.cli import options
from dealerless.output import emit, say
from dealerless.standings import RATINGS, league_rows, marks_in_words
from dealerless.store.home import open_store
from engine.words import counted, listed
from replays.standings import MISSING_LOGS, standings

_MOST_NAMES = 12


@click.command("standings")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.as_json
def standings_command(paths: tuple[str, ...], as_json: bool) -> None:
    """Show a league for each game, from logs and folders of them, or from your own matches."""
    store = open_store()
    logs = [log for each in paths for log in store.find_all(each, nested=True)]
    try:
        found = store.summaries.of_files(store, logs if paths else store.logs())
    finally:
        store.summaries.save()
    leagues, skipped = standings({str(path): summary for path, summary in found.items()})
    if as_json:
        for league in leagues:
            for row in league_rows(league):
                emit(type="standing", game=league.game, **row)
        for log, reason in skipped.items():
            emit(type="skipped", log=log, reason=reason)
        return
    for league in leagues:
        matches = "1 match" if league.matches == 1 else f"{league.matches:,} matches"
        say(f"{league.game}, {matches}")
        for place, row in enumerate(league_rows(league), 1):
            _print_row(place, row)
        say()
    by_reason: dict[str, list[str]] = {}
    for log, reason in skipped.items():
        by_reason.setdefault(reason, []).append(log)
    for reason, (first, *more) in by_reason.items():
        say(f"Left out {first}{f' and {len(more):,} more' if more else ''}: {reason}")
    say(f"{RATINGS} {MISSING_LOGS}" if leagues else "No finished network match was found.")


def _print_row(place: int, row: dict[str, Any]) -> None:
    record = f"won {row['won']} of {row['played']}"
    say(f"{place:>3}. {row['name']} ({row['fingerprint']}): rating {row['rating']:.1f}, {record}")
    against = [
        f"{each['name']} {each['won']}–{each['lost']}"
        for each in row["head_to_head"]
        if each["won"] or each["lost"]
    ]
    for label, items in (
        ("Against", against),
        ("Yet to play", [each["name"] for each in row["yet_to_play"]]),
        ("Counts", marks_in_words(row["marks"])),
    ):
        more = [counted(len(items) - _MOST_NAMES, "other")] if len(items) > _MOST_NAMES else []
        if items:
            say(f"     {label} {listed(items[:_MOST_NAMES] + more)}")
