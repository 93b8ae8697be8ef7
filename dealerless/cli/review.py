"""The `review` command, which grades one seat's choices."""

from collections import Counter

import click

from dealerless.cli import options
from dealerless.output import emit, say
from dealerless.reports import names_of
from dealerless.review import Review
from dealerless.store.folder import Store
from dealerless.store.home import open_store, saved_key
from engine.words import counted
from replays.saved_page import log_in


def own_seat(store: Store, log: bytes) -> int:
    """A log that does not open gives seat 1, and is refused when it is read."""
    standing = store.summaries.of(log).standing
    if seat := standing.seat_of(saved_key(store)) if standing else 1:
        return seat
    raise click.UsageError("You had no seat in this match. Choose one with --seat N.")


@click.command()
@click.argument("log")
@click.option("--seat", type=int, metavar="N", help="Whose choices. By default, your own.")
@options.as_json
def review(log: str, seat: int | None, as_json: bool) -> None:
    """Have the hard bot grade a seat's choices, knowing only what that seat knew."""
    store = open_store()
    data = log_in(store.read(store.find(log)))
    seat = own_seat(store, data) if seat is None else seat
    graded = Review(data, seat)
    decisions = [fields for _, fields in graded.decisions()]
    if as_json:
        for fields in decisions:
            emit(type="decision", **fields)
        return
    for it in decisions:
        if it["grade"] != "fine":
            turn = f"Turn {it['turn']}, " if it["turn"] else ""
            say(f"{turn}{it['move']}: {it['grade']}. Better was {it['best']}, by {it['cost']}.")
    grades, name = Counter(it["grade"] for it in decisions), names_of(graded.referee.agreement)
    say(
        f"{name[seat]} made {counted(len(decisions), 'real choice')}: {grades['fine']} fine, "
        f"{grades['doubtful']} doubtful and {counted(grades['mistake'], 'mistake')}."
    )
    say(graded.note)
