"""What is saved on this machine, as the lobby lists it. All of it reads the disk."""

from dataclasses import asdict
from typing import Any

from dealerless.store.folder import Store
from dealerless.store.match_list import ListedMatch, list_matches
from dealerless.store.record import read_record
from engine.registry import current_games


def title_of(game: str) -> str:
    known = current_games().get(game)
    return known.title if known else game


def saved_matches(store: Store, key: bytes) -> list[dict[str, Any]]:
    def row(match: ListedMatch) -> dict[str, Any]:
        standing, text, names = match.saved.summary.standing, match.text, (*match.names.values(),)
        return {
            "log": match.saved.short_id,
            "game": standing and standing.header.game,
            "title": standing and title_of(standing.header.game),
            "started": standing and match.saved.started,
            "players": names,
            "outcome": text if text.startswith(names) else text[0].upper() + text[1:],
            "isLocal": standing and standing.header.local,
            "canResume": match.can_resume,
        }

    return [row(each) for each in list_matches(store, key)]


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
