"""Commands that sum up the saved matches: `matches` and `record`."""

from dataclasses import asdict

import click

from dealerless.cli import options
from dealerless.output import emit, say
from dealerless.reports import local_time, seat_fields
from dealerless.store.home import open_store, saved_key
from dealerless.store.match_list import list_matches
from dealerless.store.record import Score, read_record
from engine.words import counted, listed


@click.command()
@options.as_json
def matches(as_json: bool) -> None:
    """List your saved matches, the last played first."""
    store = open_store()
    found = list_matches(store, saved_key(store))
    if not found and not as_json:
        say('No matches are saved yet. Try "dealerless play fps".')
    for match in found:
        saved, standing = match.saved, match.saved.summary.standing
        if as_json:
            emit(
                match=standing and standing.match.hex(),
                log=str(saved.path),
                game=standing and standing.header.game,
                started=standing and standing.header.started,
                seats=seat_fields(standing.header) if standing else [],
                status=saved.summary.status,
                winners=saved.summary.winners,
                seat=match.seat,
                outcome=match.outcome,
                due=match.due,
                can_resume=match.can_resume,
                last_played=int(saved.modified),
            )
        elif standing:
            date, players = local_time(saved.started), listed(match.names.values())
            say(f"{saved.short_id[:8]}  {date}  {standing.header.game}  {players}: {match.text}")
        else:
            say(f"{saved.short_id[:8]}  {match.text}")


@click.command()
@options.as_json
def record(as_json: bool) -> None:
    """Show your record by game and by opponent, from audited logs."""
    store = open_store()
    counts = read_record(store, saved_key(store))
    games = sorted(counts.games.items())
    opponents = sorted(counts.opponents.items(), key=lambda each: -each[1].played)
    if as_json:
        for game, score in games:
            emit(type="game", game=game, **asdict(score))
        for key, score in opponents:
            emit(type="opponent", name=counts.names[key], fingerprint=key, **asdict(score))
        return
    say("By game" if games else 'You have no record yet. Try "dealerless play fps".')
    for game, score in games:
        say(f"  {game}: {_spell(score)}")
    if opponents:
        say("By opponent or partner")
    for key, score in opponents:
        say(f"  {counts.names[key]} ({key}): {_spell(score)}")
    if counts.unsound:
        say(f"Left out, for failing the audit: {counted(counts.unsound, 'log')}.")


def _spell(score: Score) -> str:
    unfinished = f", {score.unfinished} unfinished" if score.unfinished else ""
    return f"{score.played} played, {score.won} won, {score.lost} lost{unfinished}"
