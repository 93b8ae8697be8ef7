"""The `replay` command, which plays a log back on any screen."""

from contextlib import closing

import click

from dealerless.cli import options
from dealerless.failures import BadUsage, Failure
from dealerless.games.display import display_for
from dealerless.output import emit, say
from dealerless.reports import event_fields, names_of, result_fields
from dealerless.store.files import typed_path
from dealerless.store.home import open_store
from dealerless.store.own_hand import own_hand
from dealerless.terminal.console import PlainConsole
from dealerless.terminal.fullscreen import open_console
from dealerless.terminal.stepper import Stepper
from engine.words import counted
from replays.audit import Verdict, audit
from replays.playback import Playback
from replays.saved_page import log_in


@click.command()
@click.argument("log")
@click.option("--seat", type=int, metavar="N", help="Show only what this seat knew.")
@click.option("--step", is_flag=True, help="Step forwards and back, and jump by turn.")
@click.option("--turn", type=click.IntRange(1), metavar="N", help="Start at this turn.")
@click.option("--html", metavar="FILE", help="Write one offline page, with the log inside.")
@options.web
@options.plain
@options.as_json
def replay(
    log: str,
    seat: int | None,
    step: bool,
    turn: int | None,
    html: str | None,
    web: bool,
    plain: bool,
    as_json: bool,
) -> None:
    """Play a match back. LOG is a file, or the start of a match's id."""
    if step and as_json:
        raise BadUsage("--step is for people, so it cannot go with --json.")
    if sum((step, web, html is not None)) > 1:
        raise BadUsage("Choose one of --step, --web and --html.")
    store = open_store()
    path = store.find(log)
    found = audit(data := log_in(store.read(path)))
    referee = found.referee
    if referee is None:
        raise Failure(f"{path} cannot be replayed. {found.reason}")
    names = names_of(referee.agreement)
    if seat is not None and seat not in names:
        raise BadUsage(f"This match has seats 1 to {len(names)}, and no seat {seat}.")
    # A page has one timeline for all seats, and a seat is not told of every moment in it.
    own = own_hand(store, data, referee) if html is None else {}
    playback = Playback(referee, names, None if web or html is not None else seat, own)
    if turn and turn > len(playback.turn_starts):
        raise BadUsage(f"This match has only {counted(len(playback.turn_starts), 'turn')}.")
    start = playback.turn_starts[turn - 1] if turn else 0

    if web:
        from dealerless.web.entry import open_replay

        open_replay(data, seat, start, as_json)
        return
    if html is not None:
        from dealerless.web.replay.offline import write_page

        write_page(data, str(typed_path(html)), seat, start)
        if not as_json:
            say(f"Wrote {html}. It opens in any browser, with no network.")
    elif as_json:
        for event, text in playback.moments[start:]:
            emit(**event_fields(event, text))
    elif step and playback.moments:
        with closing(open_console(plain)) as console:
            Stepper(playback, display_for(referee.agreement.game), names, console).run(start)
    else:
        for event, text in playback.moments[start:]:
            PlainConsole().tell(text, event.tone)

    if found.verdict in (Verdict.CHEATING, Verdict.CORRUPT):
        raise Failure(f"The replay stops where {path} stops being sound. {found.reason}")
    if as_json:
        emit(**result_fields(referee, path) | {"winners": found.winners, "verdict": found.verdict})
    else:
        say()
        say(f"Verdict: {found.verdict}. {found.reason}")
        say(f"State hash: {referee.state_hash.hex()}")
