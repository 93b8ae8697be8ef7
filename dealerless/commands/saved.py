"""`matches` and `record`."""

from dataclasses import asdict
from pathlib import Path

from dealerless.output import emit, say
from dealerless.reports import players_of, seat_fields, when
from dealerless.store.folder import Store
from dealerless.store.home import load_identity, open_store
from dealerless.store.record import Score, read_record
from engine.words import counted, listed
from replays.listing import Listing, glance


def newest_first(store: Store) -> list[tuple[Path, Listing]]:
    def age(item: tuple[Path, Listing]) -> tuple[int, float]:
        path, listing = item
        return (listing.agreement.header.started if listing.agreement else 0, path.stat().st_mtime)

    return sorted(
        ((path, glance(store.read(path))) for path in store.logs()), key=age, reverse=True
    )


def list_matches(as_json: bool) -> None:
    store = open_store()
    saved = newest_first(store)
    if not saved and not as_json:
        say('No matches are saved yet. Try "dealerless play fps".')
    for path, listing in saved:
        agreement = listing.agreement
        if as_json:
            emit(
                match=agreement and agreement.match.hex(),
                log=str(path),
                game=agreement and agreement.game.name,
                started=agreement and agreement.header.started,
                seats=seat_fields(agreement.header) if agreement else [],
                status=listing.status,
                winners=listing.winners,
            )
        else:
            say(_describe(path, listing, store.disk.exists(store.resume_state_path(path))))


def _describe(path: Path, listing: Listing, can_resume: bool) -> str:
    agreement = listing.agreement
    if agreement is None:
        return f"{path.stem[:8]}  {listing.status}"
    names = players_of(agreement)
    winners = [names[seat] for seat in listing.winners if seat in names]
    outcome = f"{listed(winners)} won" if winners else listing.status
    if listing.status == "unfinished" and not can_resume:
        outcome = "you left before the end"
    players = listed(names.values())
    return f"{path.stem[:8]}  {when(agreement)}  {agreement.game.name}  {players}: {outcome}"


def show_record(as_json: bool) -> None:
    store = open_store()
    record = read_record(store, load_identity(store).key)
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
