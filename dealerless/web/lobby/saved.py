"""What is saved on this machine, as the lobby lists it. All of it reads the disk."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from dealerless.commands.saved import newest_first
from dealerless.reports import players_of
from dealerless.store.careers import sheet_lines, up_to_date
from dealerless.store.folder import Store
from dealerless.store.heroes import Hero, HeroStore
from dealerless.store.record import read_record
from engine.registry import current_games
from engine.words import listed
from replays.listing import Listing


def title_of(game: str) -> str:
    known = current_games().get(game)
    return known.title if known else game


def saved_matches(store: Store, key: bytes) -> list[dict[str, Any]]:
    def row(path: Path, listing: Listing) -> dict[str, Any]:
        agreement = listing.agreement
        names = players_of(agreement) if agreement else {}
        winners = [names[seat] for seat in listing.winners if seat in names]
        outcome = f"{listed(winners)} won" if winners else listing.status.capitalize()
        return {
            "log": path.stem,
            "title": agreement and agreement.game.title,
            "started": agreement and agreement.header.started,
            "players": list(names.values()),
            "outcome": "You won"
            if agreement and agreement.seat_of(key) in listing.winners
            else outcome,
            "isLocal": agreement and agreement.header.local,
            "canResume": listing.status == "unfinished"
            and store.disk.exists(store.resume_state_path(path)),
        }

    return [row(*each) for each in newest_first(store)]


def saved_heroes(store: Store) -> dict[str, Any]:
    def row(hero: Hero) -> dict[str, Any]:
        state = ["Retired"] * hero.retired + ["In an unfinished match"] * bool(hero.pending)
        return {"name": hero.name, "title": title_of(hero.game), "lines": sheet_lines(hero) + state}

    heroes = HeroStore(store)
    saved, faults = heroes.survey()
    return {
        "heroes": [row(up_to_date(heroes, each)) for each in saved],
        "faults": [*map(str, faults)],
    }


def scores(store: Store, key: bytes) -> dict[str, Any]:
    record = read_record(store, key)
    opponents = sorted(record.opponents.items(), key=lambda each: -each[1].played)
    return {
        "games": [
            {"name": title_of(game)} | asdict(score)
            for game, score in sorted(record.games.items())
            if score.played
        ],
        "opponents": [
            {"name": record.names[who], "fingerprint": who} | asdict(score)
            for who, score in opponents
            if score.played
        ],
    }
