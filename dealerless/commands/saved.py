"""`matches` and `record`."""

from dataclasses import asdict

from dealerless.output import emit, say, seat_names
from dealerless.reports import local_time, seat_fields
from dealerless.store.folder import SavedMatch
from dealerless.store.home import open_store, saved_key
from dealerless.store.record import Score, read_record
from engine.words import counted, listed


def list_matches(as_json: bool) -> None:
    store = open_store()
    saved = store.saved_matches()
    if not saved and not as_json:
        say('No matches are saved yet. Try "dealerless play fps".')
    for match in saved:
        standing = match.summary.standing
        if as_json:
            emit(
                match=standing and standing.match.hex(),
                log=str(match.path),
                game=standing and standing.header.game,
                started=standing and standing.header.started,
                seats=seat_fields(standing.header) if standing else [],
                status=match.summary.status,
                winners=match.summary.winners,
            )
        else:
            say(_describe(match, store.disk.exists(store.secret_path(match.short_id))))


def _describe(match: SavedMatch, can_resume: bool) -> str:
    summary, standing = match.summary, match.summary.standing
    if standing is None:
        return f"{match.short_id[:8]}  {summary.status}"
    names = seat_names([seat.name for seat in standing.header.seats])
    winners = [names[seat] for seat in summary.winners]
    outcome = f"{listed(winners)} won" if winners else summary.status
    if summary.status == "unfinished" and not can_resume:
        outcome = "you left before the end"
    date, players = local_time(match.started), listed(names.values())
    return f"{match.short_id[:8]}  {date}  {standing.header.game}  {players}: {outcome}"


def show_record(as_json: bool) -> None:
    store = open_store()
    record = read_record(store, saved_key(store))
    games = sorted(record.games.items())
    opponents = sorted(record.opponents.items(), key=lambda each: -each[1].played)
    if as_json:
        for game, score in games:
            emit(type="game", game=game, **asdict(score))
        for key, score in opponents:
            emit(type="opponent", name=record.names[key], fingerprint=key, **asdict(score))
        return
    say("By game" if games else 'You have no record yet. Try "dealerless play fps".')
    for game, score in games:
        say(f"  {game}: {_spell(score)}")
    if opponents:
        say("By opponent or partner")
    for key, score in opponents:
        say(f"  {record.names[key]} ({key}): {_spell(score)}")
    if record.unsound:
        say(f"Left out, for failing the audit: {counted(record.unsound, 'log')}.")


def _spell(score: Score) -> str:
    unfinished = f", {score.unfinished} unfinished" if score.unfinished else ""
    return f"{score.played} played, {score.won} won, {score.lost} lost{unfinished}"
